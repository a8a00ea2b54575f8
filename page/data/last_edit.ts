// What the last edit changed, from the assets as they were and as they are.
import { type Asset, type Catalogue, kindOf } from "./catalogue";
import type { Blocks, Box, Points } from "./fields";
import { boxRound, cornersOf, distanceToSegment, type Place, placesOf } from "./geometry";
import { addTo } from "./signal";
import { jsonAttachment } from "./source";
import { counted, figuresOf, metres } from "./words";

const leastMoveM = 0.02;
// A line has new points after any edit of it, and those cut its corners by a little.
const leastSidewaysM = 0.2;
const mostStretch = 0.1;
const mostAssetsCompared = 300;
// No point is compared with those that are over a square away, unless there are none that near.
const squareM = 32;
// These are made of the others, and change with them.
const kindsLeftOut = ["cell", "proxy", "world", "graph", "export", "junction", "network", "landscape", "orphan"];

export interface Change {
  id: string;
  asset: Asset;
  words: string;
  farthestM: number;
  /** The points that moved, where they were and where they are. */
  from: Place[];
  to: Place[];
  /** Ground that has other heights. */
  reshaped: Box[];
  area?: Box;
}

/** The distance of each point from a line, or from some separate points. */
function distancesFrom(points: Place[], others: Place[], isLine: boolean): number[] {
  const squares = new Map<string, number[]>();
  const squareOf = (x: number, y: number) => `${Math.floor(x / squareM)} ${Math.floor(y / squareM)}`;
  others.forEach(([x, y], i) => addTo(squares, squareOf(x, y), i));
  const steps = [-squareM, 0, squareM];
  return points.map((point) => {
    const near = steps.flatMap((dx) =>
      steps.flatMap((dy) => squares.get(squareOf(point[0] + dx, point[1] + dy)) ?? []),
    );
    let least = Infinity;
    for (const i of near.length > 0 ? near : others.keys()) {
      const ends = isLine ? [others[i - 1] ?? others[i], others[i + 1] ?? others[i]] : [others[i]];
      for (const end of ends) least = Math.min(least, distanceToSegment(point, others[i], end));
    }
    return least;
  });
}

function movedPoints(points: Place[], others: Place[], isLine: boolean): Place[] {
  const leastM = isLine ? leastSidewaysM : leastMoveM;
  const stretched = (places: Place[]) => places.map(([x, y, z]): Place => [x, y, (z * leastM) / leastMoveM]);
  const distances = distancesFrom(stretched(points), stretched(others), isLine);
  return points.filter((_, i) => distances[i] > leastM);
}

async function pointsOf(asset: Asset | null | undefined): Promise<Place[]> {
  const key = asset?.line ?? asset?.seats;
  return key ? placesOf((await jsonAttachment<Points>(key)).points) : [];
}

async function reshapedBlocks(before: Asset | null, after: Asset | undefined): Promise<Box[]> {
  if (!before?.blocks || !after?.blocks || !after.ground || before.blocks === after.blocks) return [];
  const [old, now] = await Promise.all([jsonAttachment<Blocks>(before.blocks), jsonAttachment<Blocks>(after.blocks)]);
  const [west, north, east, south] = after.ground;
  return now.hashes.flatMap((hash, i): Box[] => {
    const x = west + (i % now.count) * now.side;
    const y = north + Math.floor(i / now.count) * now.side;
    const isReshaped = hash !== old.hashes[i] && x < east && y < south;
    return isReshaped ? [[x, y, Math.min(east, x + now.side), Math.min(south, y + now.side)]] : [];
  });
}

function wordsFor(before: Asset | null, after: Asset | undefined, change: Change): string {
  if (!before) return "is new";
  // A model's own textures are assets only while it uses them.
  if (!after) return before.kind === "texture" ? "is gone, or no longer used" : "is gone";
  if (before.details && !after.details) return "can no longer be read";
  if (before.blocks && !after.blocks) return "has no ground now";
  if (before.path && before.line && !after.line) return "can no longer be driven";
  if (after.refused) return before.refused ? "changed, and is still not built" : "is no longer built";
  if (before.refused) return "is built again";
  if (change.reshaped.length > 0) return "has other heights";
  // The distance to what is left would be no move.
  if (before.props !== after.props)
    return `now has ${counted(after.props ?? 0, "prop")}, and had ${counted(before.props ?? 0, "prop")}`;
  if (before.length && after.length && Math.abs(after.length / before.length - 1) > mostStretch)
    return `is now ${metres(after.length)} long, and was ${metres(before.length)}`;
  if (change.farthestM > 0 && Number.isFinite(change.farthestM)) {
    const props = after.seats ? `had ${counted(Math.max(change.to.length, change.from.length), "prop")} ` : "";
    return `${props}moved by up to ${metres(change.farthestM)}`;
  }
  const old = figuresOf(before);
  const fresh = figuresOf(after).filter((figure) => !old.includes(figure));
  if (fresh.length > 0) return `is now: ${fresh.join(", ")}`;
  // Only the ground beside it has changed.
  return (after.line ?? after.seats ?? after.ground) ? "" : "changed";
}

async function compare(id: string, before: Asset | null, after: Asset | undefined): Promise<Change> {
  const [old, now, reshaped] = await Promise.all([pointsOf(before), pointsOf(after), reshapedBlocks(before, after)]);
  const isLine = (after ?? before)?.seats === undefined;
  const [from, to] = [movedPoints(old, now, isLine), movedPoints(now, old, isLine)];
  const movesM = [...distancesFrom(from, now, isLine), ...distancesFrom(to, old, isLine)];
  const farthestM = movesM.reduce((most, one) => Math.max(most, one), 0);
  const area = boxRound([...from, ...to, ...reshaped.flatMap(cornersOf)]);
  const change = { id, asset: (after ?? before) as Asset, words: "", farthestM, from, to, reshaped, area };
  return { ...change, words: wordsFor(before, after, change) };
}

export interface Edit {
  /** What moved farthest comes first. */
  changes: Change[];
  /** How many more assets changed. */
  uncompared: number;
}

export async function lastEditOf(all: Catalogue): Promise<Edit> {
  const changed = [...all.before].filter(([id]) => !kindsLeftOut.includes(kindOf(id)));
  const compared = changed.slice(0, mostAssetsCompared);
  const changes = await Promise.all(compared.map(([id, before]) => compare(id, before, all.assets.get(id))));
  const rank = (change: Change) => Math.min(change.farthestM, Number.MAX_VALUE);
  return {
    changes: changes.filter((change) => change.words).sort((a, b) => rank(b) - rank(a)),
    uncompared: changed.length - compared.length,
  };
}
