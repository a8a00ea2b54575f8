// Which assets have a place in the world, and where.
import { type Asset, type Catalogue, type Finding, shownId } from "../data/catalogue";
import type { Box, Point } from "../data/fields";
import type { Filtered } from "../data/filter";
import { around, boxRound, cornersOf, pairsOf } from "../data/geometry";
import { memoised } from "../data/signal";
import { nameOf } from "../data/words";

const roundFindingM = 40;

/** As the map draws them. */
export const linesOf = memoised((asset: Asset): Point[][] => {
  const lines = asset.runs?.map(([, line]) => line) ?? [asset.refused ?? asset.path ?? asset.spot ?? []];
  return lines.filter((line) => line.length > 0).map(pairsOf);
});

export const areaOf = memoised(
  (asset: Asset): Box | undefined =>
    boxRound(linesOf(asset).flat()) ?? asset.ground ?? asset.orphan ?? asset.cell?.square ?? asset.bounds,
);

export const featuresOf = memoised((all: Catalogue) => {
  const assets = [...all.assets.values()];
  const tiles = assets.filter((asset) => asset.ground);
  return {
    tiles,
    orphans: assets.filter((asset) => asset.orphan),
    cells: assets.filter((asset) => asset.cell),
    roads: assets.filter((asset) => asset.runs),
    junctions: assets.filter((asset) => asset.spot),
    refused: assets.filter((asset) => asset.refused),
    routes: assets.filter((asset) => asset.path),
    placements: assets.filter((asset) => asset.distances),
    pins: [...all.findings.values()].filter((finding) => finding.at),
    ground: boxRound(tiles.flatMap((tile) => cornersOf(tile.ground as Box))),
  };
});

export function hasGround(all: Catalogue): boolean {
  return featuresOf(all).ground !== undefined;
}

/** The ground, with whatever lies off it. */
export const wholeArea = memoised((all: Catalogue): Box => {
  const { tiles, orphans, refused, pins } = featuresOf(all);
  const corners = [...tiles, ...orphans, ...refused].flatMap((asset) =>
    areaOf(asset) ? cornersOf(areaOf(asset) as Box) : [],
  );
  return boxRound([...corners, ...pins.map((pin) => pin.at as Point)]) ?? [0, 0, 1, 1];
});

export function areaOfChosen(all: Catalogue, finding: Finding | undefined, id: string): Box | undefined {
  const orphans = featuresOf(all).orphans.filter((orphan) => finding?.names?.includes(nameOf(orphan.id)));
  if (orphans.length > 0) return boxRound(orphans.flatMap((orphan) => cornersOf(orphan.orphan as Box)));
  if (finding?.at) return around(finding.at, roundFindingM);
  const asset = all.assets.get(shownId(all, finding?.asset ?? id));
  return asset && areaOf(asset);
}

/** Of the roads, routes and pins that pass a filter. Nothing if none does. */
export const areaOfFiltered = memoised((shown: Filtered): Box | undefined => {
  if (!shown.isSet) return undefined;
  const pins = shown.findings.flatMap((finding) => (finding.at ? [finding.at] : []));
  return boxRound([...shown.assets.flatMap((asset) => linesOf(asset).flat()), ...pins]);
});
