// What the views of a mesh and of a character share.
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Box3, Vector3 } from "three";

import { adjust, type Address } from "../data/address";
import type { Finding } from "../data/catalogue";
import type { Key, Level, MeshDetails } from "../data/fields";
import { jsonAttachment } from "../data/source";
import { counted, metres } from "../data/words";
import { keepWheelForScrolling, type Loaded, usePage } from "../ui/hooks";
import { Link, Picture, Tick, Trouble } from "../ui/parts";
import { Figure } from "./figure";
import { release } from "./loading";
import { noWebGl, sharedRenderer } from "./screen";
import { distanceAtScreenSize, gridStepM, screenLines, type Showing, Turntable } from "./turntable";

export interface LoadedMesh {
  details: MeshDetails;
  figure: Figure;
  box: Box3;
}

export async function loadMesh(key: Key): Promise<LoadedMesh> {
  const details = await jsonAttachment<MeshDetails>(key);
  const box = new Box3(new Vector3(...details.box[0]), new Vector3(...details.box[1]));
  return { details, figure: await Figure.load(details.files), box };
}

/** The first that a finding speaks of. */
export function levelOfFinding(finding: Finding | undefined): number {
  return Number(/\blevels? (\d+)/i.exec(finding?.message ?? "")?.[1] ?? 0);
}

/** The level that the address asks for, or else `usual`. */
export function levelIn(place: Address, count: number, usual = 0): number {
  const level = place.level === "" ? usual : Number(place.level);
  return Number.isInteger(level) && level > 0 && level < count ? level : 0;
}

interface ViewerProps {
  loaded: Loaded<unknown>;
  /** All but what the viewer's own controls choose. */
  showing?: Omit<Showing, "distanceM" | "isWire">;
  levels: Pick<Level, "triangles" | "screen_size">[];
  /** The longest side of the body. */
  sizeM: number;
  /** It is a close-up unless the address says otherwise. */
  wantsCloseUp?: boolean;
  /** It is shown where there is no 3D. */
  picture?: Key;
  children?: ComponentChildren;
}

export function ModelViewer({ loaded, showing, levels, sizeM, wantsCloseUp = false, picture, children }: ViewerProps) {
  const { place } = usePage();
  const element = useRef<HTMLDivElement>(null);
  const turntable = useRef<Turntable>();
  const renderer = sharedRenderer();
  const level = showing?.level ?? 0;
  const isCloseUp = place.close === "" ? wantsCloseUp : place.close === "yes";
  const screenSize = level > 0 ? levels[level].screen_size : 0;
  const distanceM = screenSize > 0 ? distanceAtScreenSize(sizeM, screenSize) : undefined;
  const whole = useMemo(
    () => showing && { ...showing, isWire: place.wire === "yes", distanceM: isCloseUp ? undefined : distanceM },
    [showing, place.wire, isCloseUp],
  );

  useLayoutEffect(() => {
    if (renderer && element.current) turntable.current = new Turntable(renderer, element.current);
    return () => turntable.current?.dispose();
  }, []);
  useLayoutEffect(() => void (whole && turntable.current?.show(whole, place.orbit)), [whole, place.orbit]);
  useEffect(() => () => showing && release(showing.body.root), [showing?.body]);

  const trouble = renderer ? loaded.failure : noWebGl;
  const label = (own: number) => (
    <span>
      Level {own}: {counted(levels[own].triangles, "triangle")}
    </span>
  );
  return (
    <section class="viewer" aria-busy={loaded.isLoading}>
      <Trouble text={trouble} />
      {trouble && <Picture of={picture} label="Its picture" />}
      <div class="sight" hidden={Boolean(trouble)} onWheelCapture={keepWheelForScrolling}>
        <div ref={element} class="screen" style={{ visibility: showing ? "visible" : "hidden" }} />
        <div class="labels">
          {showing ? label(0) : <span>Loading…</span>}
          {level > 0 && label(level)}
        </div>
      </div>
      {showing && !trouble && (
        <>
          <p class="buttons">
            {levels.length > 1 &&
              levels.map((_, own) => (
                <Link key={own} to={{ level: String(own) }} isCurrent={own === level}>
                  Level {own}
                </Link>
              ))}
            {distanceM !== undefined && (
              <Tick isOn={isCloseUp} set={(isOn) => adjust({ close: isOn ? "yes" : "no" })}>
                Close up
              </Tick>
            )}
            <Tick isOn={place.wire === "yes"} set={(isOn) => adjust({ wire: isOn ? "yes" : "" })}>
              Wireframe
            </Tick>
            {children}
          </p>
          <small>
            {distanceM !== undefined &&
              `Level ${level} takes over ${metres(distanceM)} away, where it is ` +
                `${counted(Math.round(screenSize * screenLines), "pixel")} across on a screen of ${screenLines} lines. ` +
                (isCloseUp ? "" : "Both are shown at that size. ")}
            Drag to turn it.{" "}
            {whole?.distanceM === undefined &&
              `Hold Ctrl to zoom with the wheel. A square of the floor is ${metres(gridStepM(showing.box.getSize(new Vector3()).length() || 2))}.`}
          </small>
        </>
      )}
    </section>
  );
}
