import type { Box, Point } from "./fields";

/** East, south and up. */
export type Place = [number, number, number];

export function pairsOf(numbers: number[]): Point[] {
  return Array.from({ length: numbers.length / 2 }, (_, i) => [numbers[2 * i], numbers[2 * i + 1]]);
}

export function placesOf(numbers: number[]): Place[] {
  return Array.from({ length: numbers.length / 3 }, (_, i) => [numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]]);
}

/** Nothing for no points. */
export function boxRound(points: Iterable<Point | Place>): Box | undefined {
  let box: Box | undefined;
  for (const [x, y] of points)
    box = box ? [Math.min(box[0], x), Math.min(box[1], y), Math.max(box[2], x), Math.max(box[3], y)] : [x, y, x, y];
  return box;
}

export function cornersOf([west, north, east, south]: Box): Point[] {
  return [
    [west, north],
    [east, north],
    [east, south],
    [west, south],
  ];
}

export function centreOf(box: Box): Point {
  return [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2];
}

export function longestSide(box: Box): number {
  return Math.max(box[2] - box[0], box[3] - box[1]);
}

export function around([x, y]: Point, radiusM: number): Box {
  return [x - radiusM, y - radiusM, x + radiusM, y + radiusM];
}

export function overlap(a: Box, b: Box): boolean {
  return a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3];
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}

/** In as many dimensions as the point has. */
export function distanceToSegment(point: number[], from: number[], to: number[]): number {
  let along = 0;
  let squared = 0;
  for (let k = 0; k < point.length; k++) {
    along += (point[k] - from[k]) * (to[k] - from[k]);
    squared += (to[k] - from[k]) ** 2;
  }
  const share = squared > 0 ? clamp(along / squared, 0, 1) : 0;
  return Math.hypot(...point.map((value, k) => from[k] + share * (to[k] - from[k]) - value));
}

/** In plan, from the first point to each. */
export function chainagesOf(line: Place[]): number[] {
  let sum = 0;
  return line.map(([x, y], i) => (sum += i > 0 ? Math.hypot(x - line[i - 1][0], y - line[i - 1][1]) : 0));
}
