// Pins and lines over the world. They are drawn flat, so that no hill or bridge hides them.
import { type PerspectiveCamera, Vector3 } from "three";

import type { Catalogue } from "../data/catalogue";
import type { Point } from "../data/fields";
import { cornersOf, type Place } from "../data/geometry";
import type { Edit } from "../data/last_edit";
import type { Pin } from "../map/pins";
import type { CellFile } from "./cell";
import { roughHeightAt, type Streamer } from "./streamer";

const castingMsAFrame = 12;
const mostPlacesKept = 50_000;

/** The heights of places, which get better as finer ground is loaded. Only so many rays are cast in one frame. */
export class GroundHeights {
  isUnfinished = false;
  private known = new Map<string, { z: number; file?: CellFile }>();
  private deadlineMs = 0;

  constructor(private streamer: Streamer) {}

  startFrame(): void {
    this.deadlineMs = performance.now() + castingMsAFrame;
    this.isUnfinished = false;
    if (this.known.size > mostPlacesKept) this.known.clear();
  }

  placeAt(all: Catalogue, at: Point): Place {
    const known = this.known.get(at.join()) ?? { z: roughHeightAt(all, at) };
    this.known.set(at.join(), known);
    const file = this.streamer.fileAt(at);
    if (file && file !== known.file) {
      if (performance.now() > this.deadlineMs) this.isUnfinished = true;
      else Object.assign(known, { file, z: this.streamer.heightAt(at) ?? known.z });
    }
    return [...at, known.z];
  }
}

export class Overlay {
  constructor(
    readonly pen: CanvasRenderingContext2D,
    private camera: PerspectiveCamera,
    private width: number,
    private height: number,
  ) {}

  /** Nothing for a place behind the camera. */
  toPixels([x, y, z]: Place): Point | undefined {
    const seen = new Vector3(x, z, y).applyMatrix4(this.camera.matrixWorldInverse);
    if (seen.z > -this.camera.near) return undefined;
    seen.applyMatrix4(this.camera.projectionMatrix);
    return [((1 + seen.x) * this.width) / 2, ((1 - seen.y) * this.height) / 2];
  }

  isInView(pin: Pin): boolean {
    return pin.at[0] >= 0 && pin.at[1] >= 0 && pin.at[0] <= this.width && pin.at[1] <= this.height;
  }

  line(places: Place[], colour: string, dashes: number[] = []): void {
    const { pen } = this;
    pen.beginPath();
    let isDown = false;
    for (const pixel of places.map((place) => this.toPixels(place))) {
      if (pixel && isDown) pen.lineTo(...pixel);
      else if (pixel) pen.moveTo(...pixel);
      isDown = pixel !== undefined;
    }
    Object.assign(pen, { strokeStyle: colour, lineWidth: 2.5 });
    pen.setLineDash(dashes);
    pen.stroke();
    pen.setLineDash([]);
  }

  dots(places: Place[], colour: string): void {
    this.pen.fillStyle = colour;
    for (const pixel of places.map((place) => this.toPixels(place)))
      if (pixel) this.pen.fillRect(pixel[0] - 2, pixel[1] - 2, 4, 4);
  }

  edit({ changes }: Edit, onGround: (at: Point) => Place): void {
    for (const block of changes.flatMap((change) => change.reshaped)) {
      const corners = cornersOf(block).map(onGround);
      this.line([...corners, corners[0]], "#ffe14d99");
    }
    for (const change of changes) this.dots(change.from, "#ff5ec4");
    for (const change of changes) this.dots(change.to, "#19e6ff");
  }
}
