// Draws the map, and says what is under a point of it.
import type { Asset, Catalogue } from "../data/catalogue";
import type { Box, Key, Measure, Point } from "../data/fields";
import { centreOf, distanceToSegment, overlap } from "../data/geometry";
import { bitmapOf, knownBitmap } from "../data/pictures";
import { Signal } from "../data/signal";
import { hasAttachment } from "../data/source";
import { areaOf, featuresOf, linesOf } from "./features";
import { type Pin, reachPx } from "./pins";

const gradientColours = ["#33404c", "#2c8a5b", "#d9a400", "#d1242f"];
const fadedAlpha = 0.18;
const leastJunctionPx = 2.5;

/** Which part of the world a canvas shows. */
export class Frame {
  readonly pixelsAMetre: number;

  /** `spanM` is across its shorter side. */
  constructor(
    readonly centre: Point,
    readonly spanM: number,
    readonly width: number,
    readonly height: number,
  ) {
    this.pixelsAMetre = Math.min(width, height) / spanM;
  }

  static round(box: Box, width: number, height: number): Frame {
    const pixelsAMetre = Math.min(width / (box[2] - box[0]), height / (box[3] - box[1]));
    return new Frame(centreOf(box), (1.04 * Math.min(width, height)) / pixelsAMetre, width, height);
  }

  toPixels([x, y]: Point): Point {
    const scale = this.pixelsAMetre;
    return [(x - this.centre[0]) * scale + this.width / 2, (y - this.centre[1]) * scale + this.height / 2];
  }

  toWorld([x, y]: Point): Point {
    const scale = this.pixelsAMetre;
    return [(x - this.width / 2) / scale + this.centre[0], (y - this.height / 2) / scale + this.centre[1]];
  }

  /** Left, top, width and height, on whole pixels so that neighbours leave no seam. */
  rectangle(box: Box): [number, number, number, number] {
    const [left, top] = this.toPixels([box[0], box[1]]).map(Math.round);
    const [right, bottom] = this.toPixels([box[2], box[3]]).map(Math.round);
    return [left, top, right - left, bottom - top];
  }

  within(assets: Asset[]): Asset[] {
    const margin = 2 * reachPx;
    const seen: Box = [
      ...this.toWorld([-margin, -margin]),
      ...this.toWorld([this.width + margin, this.height + margin]),
    ];
    return assets.filter((asset) => areaOf(asset) && overlap(areaOf(asset) as Box, seen));
  }
}

/** It rises whenever a picture of the ground has come. */
export const groundPictureCount = new Signal(0);
const awaited = new Set<Key>();
// They come in dozens, and the map is drawn once for all.
const quietMs = 60;
let redrawTimer = 0;

function groundPicture(key: Key | undefined): ImageBitmap | undefined {
  if (!hasAttachment(key) || awaited.has(key)) return undefined;
  if (knownBitmap(key)) return knownBitmap(key);
  awaited.add(key);
  const show = () => {
    awaited.delete(key);
    clearTimeout(redrawTimer);
    redrawTimer = window.setTimeout(() => groundPictureCount.set(groundPictureCount.value + 1), quietMs);
  };
  // One that fails stays awaited, and its tile is left plain.
  bitmapOf(key).then(show, () => undefined);
  return undefined;
}

export interface MapStyle {
  /** The ids of what passes the filter. Nothing for all. */
  ids?: Set<string>;
  chosen?: string;
  heat?: Measure;
}

/** Gathers lines by their look, as one stroke of many is far quicker than many strokes. */
class Strokes {
  private paths = new Map<string, { colour: string; widthPx: number; alpha: number; path: Path2D }>();

  constructor(private frame: Frame) {}

  add(line: Point[], colour: string, widthPx: number, alpha: number): void {
    const look = `${colour} ${Math.round(2 * widthPx)} ${alpha}`;
    const own = this.paths.get(look) ?? { colour, widthPx, alpha, path: new Path2D() };
    this.paths.set(look, own);
    // A line of one point is a dot.
    own.path.moveTo(...this.frame.toPixels(line[0]));
    for (const point of line) own.path.lineTo(...this.frame.toPixels(point));
  }

  draw(pen: CanvasRenderingContext2D): void {
    for (const { colour, widthPx, alpha, path } of this.paths.values())
      Object.assign(pen, { strokeStyle: colour, lineWidth: widthPx, globalAlpha: alpha }).stroke(path);
    pen.globalAlpha = 1;
  }
}

function drawGround(pen: CanvasRenderingContext2D, frame: Frame, all: Catalogue): void {
  for (const tile of frame.within(featuresOf(all).tiles)) {
    const rectangle = frame.rectangle(tile.ground as Box);
    const picture = groundPicture(tile.picture);
    // A tile with no picture is a hole.
    pen.fillStyle = tile.picture ? "#ccc" : "#555";
    if (picture) pen.drawImage(picture, ...rectangle);
    else pen.fillRect(...rectangle);
    pen.strokeStyle = "#0002";
    pen.lineWidth = 1;
    pen.strokeRect(...rectangle);
  }
  pen.strokeStyle = "#7b2fd1";
  pen.fillStyle = "#7b2fd122";
  for (const orphan of frame.within(featuresOf(all).orphans)) {
    pen.fillRect(...frame.rectangle(orphan.orphan as Box));
    pen.strokeRect(...frame.rectangle(orphan.orphan as Box));
  }
}

export function heatRange(all: Catalogue, measure: Measure): { least: number; most: number; overCount: number } {
  const loads = featuresOf(all).cells.flatMap((cell) => cell.load?.[measure] ?? []);
  return {
    least: loads.reduce((least, load) => Math.min(least, load.figure), Infinity),
    most: loads.reduce((most, load) => Math.max(most, load.figure), 0),
    overCount: loads.filter((load) => load.figure > (load.budget ?? Infinity)).length,
  };
}

function drawHeat(pen: CanvasRenderingContext2D, frame: Frame, all: Catalogue, measure: Measure): void {
  const { least, most } = heatRange(all, measure);
  for (const { cell, load } of frame.within(featuresOf(all).cells)) {
    if (!cell || !load) continue;
    const { figure, budget = Infinity } = load[measure];
    pen.globalAlpha = 0.1 + (0.7 * (figure - least)) / Math.max(1, most - least);
    pen.fillStyle = figure > budget ? "#d1242f" : "#0b4f9c";
    if (figure > budget) pen.globalAlpha = Math.max(0.5, pen.globalAlpha);
    pen.fillRect(...frame.rectangle(cell.square));
  }
  pen.globalAlpha = 1;
}

export function drawMap(pen: CanvasRenderingContext2D, frame: Frame, all: Catalogue, style: MapStyle): void {
  const features = featuresOf(all);
  const each = (assets: Asset[], look: (asset: Asset, run: number) => [colour: string, widthPx: number]) => {
    const strokes = new Strokes(frame);
    for (const asset of frame.within(assets)) {
      const alpha = (style.ids?.has(asset.id) ?? true) || asset.id === style.chosen ? 1 : fadedAlpha;
      linesOf(asset).forEach((line, run) => strokes.add(line, ...look(asset, run), alpha));
    }
    strokes.draw(pen);
  };
  const widthPx = (road: Asset) => Math.max(style.ids?.has(road.id) ? 2 : 1, (road.width ?? 0) * frame.pixelsAMetre);
  drawGround(pen, frame, all);
  if (style.heat) drawHeat(pen, frame, all, style.heat);
  const chosen = all.assets.get(style.chosen ?? "");
  if (chosen) each([chosen], (asset) => ["#00c8ff", widthPx(asset) + 9]);
  each(features.roads, (road, run) => [gradientColours[road.runs?.[run][0] ?? 0], widthPx(road)]);
  const junctionPx = 3 * frame.pixelsAMetre;
  if (junctionPx >= leastJunctionPx) each(features.junctions, () => ["#fff", junctionPx]);
  each(features.routes, () => ["#e214a4", 1.5]);
  pen.setLineDash([6, 6]);
  each(features.refused, () => ["#8b0000", 3]);
  pen.setLineDash([]);
}

export function pinsOnMap(frame: Frame, all: Catalogue): Pin[] {
  return featuresOf(all)
    .pins.map((finding) => ({ finding, at: frame.toPixels(finding.at as Point) }))
    .filter(
      ({ at: [x, y] }) => x > -reachPx && y > -reachPx && x < frame.width + reachPx && y < frame.height + reachPx,
    );
}

/** A refused road before one that is built, and a line before an area. */
export function assetAt(frame: Frame, all: Catalogue, pixel: Point, hasHeat: boolean): Asset | undefined {
  const point = frame.toWorld(pixel);
  const gapPx = (asset: Asset) => {
    let leastM = Infinity;
    for (const line of linesOf(asset)) {
      line.forEach((end, i) => (leastM = Math.min(leastM, distanceToSegment(point, line[i - 1] ?? end, end))));
    }
    return (leastM - (asset.width ?? 0) / 2) * frame.pixelsAMetre;
  };
  const near = new Frame(point, 1 / frame.pixelsAMetre, 1, 1);
  const { refused, roads, routes, orphans, cells } = featuresOf(all);
  for (const assets of hasHeat ? [] : [refused, roads, routes]) {
    const gaps = near.within(assets).map((asset) => ({ asset, gap: gapPx(asset) }));
    const nearest = gaps.sort((a, b) => a.gap - b.gap).at(0);
    if (nearest && nearest.gap <= reachPx / 2) return nearest.asset;
  }
  const areas = hasHeat ? cells.filter((cell) => cell.load) : orphans;
  return areas.find((asset) => overlap(areaOf(asset) as Box, [...point, ...point]));
}
