import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import { adjust, choice, go } from "../data/address";
import type { Key, Point, Points } from "../data/fields";
import { placesOf } from "../data/geometry";
import { hasAttachment, jsonAttachment } from "../data/source";
import { metres, plain } from "../data/words";
import { areaOfChosen, areaOfFiltered, featuresOf, wholeArea } from "../map/features";
import { noWebGl, sharedRenderer } from "../models/screen";
import { keepWheelForScrolling, useLoaded, usePage, useSignal } from "../ui/hooks";
import { lastEdit } from "../ui/last_edit";
import { Link, Tick, Trouble } from "../ui/parts";
import { Flight, type FlightState } from "./flight";
import { Ride } from "./ride";

const mostClickPx = 4;

function usePoints(key: Key | undefined) {
  return useLoaded(async () => (hasAttachment(key) ? placesOf((await jsonAttachment<Points>(key)).points) : []), [key]);
}

export function WorldView() {
  const { all, place, shown } = usePage();
  const edit = useSignal(lastEdit);
  const element = useRef<HTMLDivElement>(null);
  const overlay = useRef<HTMLCanvasElement>(null);
  const flight = useRef<Flight>();
  const pressedAt = useRef<Point>([0, 0]);
  const renderer = sharedRenderer();
  const [state, setState] = useState<FlightState>({ isLoading: true, lacksDetail: false, alongM: 0 });
  const [hint, setHint] = useState("");
  const isDriver = place.seat === "driver";

  const finding = all.findings.get(place.finding);
  const asset = all.assets.get(finding?.asset ?? place.asset);
  const points = usePoints(asset?.line ?? asset?.seats);
  const route = all.assets.get(place.ride);
  const waypoints = usePoints(route?.line).value;
  const ride = useMemo(() => (waypoints?.length ? new Ride(waypoints, route?.vehicle ?? "") : undefined), [waypoints]);
  // The address has the distance only while it stands.
  const isMoving = place.along === "";
  const moved = finding ? undefined : edit.changes.find((change) => change.id === place.asset)?.area;
  const focus = moved ?? areaOfChosen(all, finding, place.asset) ?? areaOfFiltered(shown) ?? wholeArea(all);

  useLayoutEffect(() => {
    if (renderer && element.current && overlay.current)
      flight.current = new Flight(renderer, element.current, overlay.current, setState);
    return () => flight.current?.dispose();
  }, []);
  useLayoutEffect(() => {
    if (flight.current && !isMoving) flight.current.alongM = Number(place.along) || 0;
    const sights = { all, shown, edit, finding, asset, focus, ride, isDriver, isMoving };
    flight.current?.show({ ...sights, points: points.value ?? [], eye: place.eye });
  }, [all, place, edit, points.value, ride]);

  const pixelOf = (event: MouseEvent): Point => {
    const { left, top } = (element.current as HTMLElement).getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  const onClick = (event: MouseEvent) => {
    const [x, y] = pixelOf(event);
    const pinned = flight.current?.findingAt([x, y]);
    if (pinned && Math.hypot(x - pressedAt.current[0], y - pressedAt.current[1]) <= mostClickPx)
      go(choice({ finding: pinned.key }));
  };
  if (!renderer) return <Trouble text={noWebGl} />;
  const hasCells = featuresOf(all).cells.length > 0;
  return (
    <section class="viewer world" aria-busy={state.isLoading || points.isLoading}>
      <div class="sight" onWheelCapture={keepWheelForScrolling}>
        <div
          ref={element}
          class="screen"
          style={{ cursor: hint ? "pointer" : "grab" }}
          onClick={onClick}
          onPointerDown={(event) => (pressedAt.current = pixelOf(event))}
          onPointerMove={(event) => setHint(plain(flight.current?.findingAt(pixelOf(event))?.message ?? ""))}
        />
        <canvas ref={overlay} class="overlay" />
        <div class="labels">
          {state.isLoading && <span>Loading…</span>}
          {state.lacksDetail && <span>This saved page has only a rough form of some of this.</span>}
          {!hasCells && <span>The ground has errors, so none of it can be shown.</span>}
        </div>
        {hint && <p class="hint">{hint}</p>}
      </div>
      <Trouble text={state.failure} />
      {ride ? (
        <p class="buttons ride">
          <button onClick={() => adjust({ along: isMoving ? String(Math.round(state.alongM)) : "" })}>
            {isMoving ? "Stop" : "Go"}
          </button>
          <input
            type="range"
            aria-label="Distance along the route"
            max={Math.floor(ride.lengthM)}
            value={state.alongM}
            onInput={(event) => adjust({ along: event.currentTarget.value })}
          />
          <output>
            {metres(Math.round(state.alongM))} of {metres(Math.round(ride.lengthM))}
          </output>
          <Tick isOn={isDriver} set={(isOn) => adjust({ seat: isOn ? "driver" : "" })}>
            From the driver's seat
          </Tick>
          <Link to={{ ride: "", along: "" }}>Get off</Link>
        </p>
      ) : (
        <small>Drag to move, drag with the right button to turn, and hold Ctrl to zoom with the wheel.</small>
      )}
    </section>
  );
}
