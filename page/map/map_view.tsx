import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { adjust, choice, go, numbersIn, numbersText } from "../data/address";
import { type Asset, type Catalogue, type Finding, findingsOf } from "../data/catalogue";
import type { Box, Measure, Point } from "../data/fields";
import { around, boxRound, centreOf, clamp, cornersOf } from "../data/geometry";
import { bytes, counted, metres, plain, titleOf } from "../data/words";
import { usePage, useSignal, useSize, wheelZooms } from "../ui/hooks";
import { assetAt, drawMap, Frame, groundPictureCount, pinsOnMap } from "./drawing";
import { areaOfChosen, areaOfFiltered, wholeArea } from "./features";
import { drawPins, penOf, pinAt } from "./pins";

const leastSpanM = 10;
const leastFittedM = 60;
const mostClickPx = 4;
const restMs = 200;
const snippetPx = 88;
const snippetSpanM = 100;

export const measures: Measure[] = ["triangles", "draws", "memory"];

export function loadWords(measure: Measure, figure: number): string {
  return measure === "memory" ? bytes(figure) : counted(figure, measure.slice(0, -1));
}

/** It never shows less of the world than all of it would take, nor leaves it. */
function keptInWorld(frame: Frame, whole: Box): Frame {
  const spanM = clamp(frame.spanM, leastSpanM, Frame.round(whole, frame.width, frame.height).spanM);
  const centre: Point = [clamp(frame.centre[0], whole[0], whole[2]), clamp(frame.centre[1], whole[1], whole[3])];
  return new Frame(centre, spanM, frame.width, frame.height);
}

/** `from` stays under the pointer, which moves to `to`. */
function moved(frame: Frame, from: Point, to: Point, factor: number, whole: Box): Frame {
  const { spanM } = keptInWorld(new Frame(frame.centre, frame.spanM * factor, frame.width, frame.height), whole);
  const [x, y] = frame.toWorld(from);
  const [nowX, nowY] = new Frame(frame.centre, spanM, frame.width, frame.height).toWorld(to);
  const centre: Point = [frame.centre[0] + x - nowX, frame.centre[1] + y - nowY];
  return keptInWorld(new Frame(centre, spanM, frame.width, frame.height), whole);
}

function wordsOfAsset(asset: Asset, heat?: Measure): string {
  const load = heat && asset.load?.[heat];
  if (heat && load)
    return loadWords(heat, load.figure) + (load.budget ? `, against a budget of ${loadWords(heat, load.budget)}` : "");
  if (asset.orphan) return `${titleOf(asset, asset.id)} is left over`;
  return titleOf(asset, asset.id) + (asset.refused ? " is not built" : "");
}

/** Its worst finding, or else itself. */
function choiceOfAsset(all: Catalogue, asset: Asset) {
  const finding = findingsOf(all, asset.owner ?? asset.id).at(0);
  return choice(finding && !finding.accepted_by ? { finding: finding.key } : { asset: asset.id });
}

function ScaleBar({ frame }: { frame: Frame }) {
  const lengthM = 10 ** Math.floor(Math.log10(200 / frame.pixelsAMetre));
  return (
    <span class="scale" style={{ width: `${lengthM * frame.pixelsAMetre}px` }}>
      {metres(lengthM)}
    </span>
  );
}

export function MapView() {
  const { all, place, shown } = usePage();
  useSignal(groundPictureCount);
  const box = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const { width, height } = useSize(box);
  // While it moves, and until the address has caught up.
  const [moving, setMoving] = useState<Frame>();
  const [hint, setHint] = useState("");
  const gesture = useRef({ pointers: new Map<number, Point>(), travelPx: 0, timer: 0 }).current;

  const whole = wholeArea(all);
  const finding = all.findings.get(place.finding);
  const heat = measures.find((measure) => measure === place.heat);
  const given = numbersIn(place.map, 3);
  const focus = areaOfChosen(all, finding, place.asset) ?? areaOfFiltered(shown) ?? whole;
  const fitted = boxRound([...cornersOf(focus), ...cornersOf(around(centreOf(focus), leastFittedM))]) as Box;
  const still = given ? new Frame([given[0], given[1]], given[2], width, height) : Frame.round(fitted, width, height);
  const frame = moving ?? keptInWorld(still, whole);
  const latest = useRef(frame);
  latest.current = frame;
  const textOf = (own: Frame) => numbersText([...own.centre, own.spanM], 1);

  useLayoutEffect(() => {
    if (!canvas.current || width === 0 || height === 0) return;
    const pen = penOf(canvas.current, width, height);
    drawMap(pen, frame, all, { ids: shown.ids, chosen: finding?.asset ?? place.asset, heat });
    drawPins(pen, pinsOnMap(frame, all), shown, place.finding);
  }, [all, shown, place, textOf(frame), width, height, groundPictureCount.value]);
  useLayoutEffect(() => () => clearTimeout(gesture.timer), []);

  const settle = (map: string) => {
    clearTimeout(gesture.timer);
    adjust({ map });
    setMoving(undefined);
  };
  const move = (from: Point, to: Point, factor: number) => {
    setMoving((latest.current = moved(latest.current, from, to, factor, whole)));
    clearTimeout(gesture.timer);
    gesture.timer = window.setTimeout(() => settle(textOf(latest.current)), restMs);
  };
  const pixelOf = (event: MouseEvent): Point => [event.offsetX, event.offsetY];
  const zoom = (factor: number) => move([width / 2, height / 2], [width / 2, height / 2], factor);

  const point = (pixel: Point) => {
    const pinned = pinAt(pinsOnMap(frame, all), pixel);
    const asset = pinned ? undefined : assetAt(frame, all, pixel, heat !== undefined);
    return { pinned, asset, words: pinned ? plain(pinned.message) : asset && wordsOfAsset(asset, heat) };
  };
  const onPointerMove = (event: PointerEvent) => {
    const from = gesture.pointers.get(event.pointerId);
    const to = pixelOf(event);
    if (!from) return setHint(point(to).words ?? "");
    gesture.pointers.set(event.pointerId, to);
    gesture.travelPx += Math.hypot(to[0] - from[0], to[1] - from[1]);
    const other = [...gesture.pointers.values()].find((own) => own !== to);
    // With two fingers, it stretches about the other.
    if (other)
      move(
        other,
        other,
        Math.hypot(from[0] - other[0], from[1] - other[1]) / Math.hypot(to[0] - other[0], to[1] - other[1]) || 1,
      );
    else if (gesture.travelPx > mostClickPx) move(from, to, 1);
  };
  const onPointerDown = (event: PointerEvent) => {
    canvas.current?.setPointerCapture(event.pointerId);
    gesture.pointers.set(event.pointerId, pixelOf(event));
    gesture.travelPx = 0;
  };
  const onClick = (event: MouseEvent) => {
    if (gesture.travelPx > mostClickPx) return;
    const { pinned, asset } = point(pixelOf(event));
    if (pinned) go({ ...choice({ finding: pinned.key }), map: textOf(frame) });
    else if (asset) go({ ...choiceOfAsset(all, asset), map: textOf(frame) });
  };
  const onWheel = (event: WheelEvent) => {
    if (!wheelZooms(event)) return setHint("Hold Ctrl to zoom with the wheel.");
    event.preventDefault();
    move(pixelOf(event), pixelOf(event), event.deltaY > 0 ? 1.25 : 0.8);
  };
  const release = (event: PointerEvent) => gesture.pointers.delete(event.pointerId);

  return (
    <div ref={box} class="map" data-view={textOf(frame)}>
      <canvas
        ref={canvas}
        role="img"
        aria-label="Map"
        style={{ cursor: hint ? "pointer" : "grab" }}
        onPointerUp={release}
        onPointerCancel={release}
        onPointerLeave={() => setHint("")}
        {...{ onPointerDown, onPointerMove, onClick, onWheel }}
      />
      <div class="tools">
        <button aria-label="Zoom in" onClick={() => zoom(0.5)}>
          +
        </button>
        <button aria-label="Zoom out" onClick={() => zoom(2)}>
          −
        </button>
        <button onClick={() => settle(textOf(Frame.round(whole, width, height)))}>Whole map</button>
      </div>
      {width > 0 && <ScaleBar frame={frame} />}
      {hint && <p class="hint">{hint}</p>}
    </div>
  );
}

/** A small plan of a finding's place. */
export function MapSnippet({ finding }: { finding: Finding }) {
  const { all, shown } = usePage();
  const pictureCount = useSignal(groundPictureCount);
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const frame = new Frame(finding.at as Point, snippetSpanM, snippetPx, snippetPx);
    const pen = penOf(canvas.current as HTMLCanvasElement, snippetPx, snippetPx);
    drawMap(pen, frame, all, {});
    drawPins(pen, [{ finding, at: [snippetPx / 2, snippetPx / 2] }], shown, "");
  }, [all, finding, pictureCount]);
  return <canvas ref={canvas} class="picture" role="img" aria-label={`${metres(snippetSpanM)} round it, from above`} />;
}
