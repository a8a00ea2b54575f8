// All that the page knows of the project.
import type { AssetFields, Changes, FindingFields, Status, Summary } from "./fields";
import { addTo, memoised, Signal } from "./signal";

export interface Asset extends AssetFields {
  id: string;
  kind: string;
}

export interface Finding extends FindingFields {
  key: string;
}

/** A new one is made for each revision. The assets and findings that have not changed are the same objects. */
export interface Catalogue {
  summary?: Summary;
  assets: Map<string, Asset>;
  findings: Map<string, Finding>;
  /** What the last edit changed, as it was. Null is for one that it added. */
  before: Map<string, Asset | null>;
}

export const catalogue = new Signal<Catalogue>({ assets: new Map(), findings: new Map(), before: new Map() });
export const status = new Signal<Status>({ is_checking: true });

export function kindOf(id: string): string {
  return id.split("/", 1)[0];
}

function assetOf(id: string, fields: AssetFields): Asset {
  return Object.assign(fields, { id, kind: kindOf(id) });
}

function applyTo<Fields, Item>(
  items: Map<string, Item>,
  changes: Record<string, Fields | null>,
  make: (key: string, fields: Fields) => Item,
): void {
  for (const [key, fields] of Object.entries(changes)) {
    if (fields === null) items.delete(key);
    else items.set(key, make(key, fields));
  }
}

export function takeChanges(changes: Changes | undefined, newStatus: Status): void {
  if (changes?.summary) {
    const { assets, findings } = catalogue.value;
    applyTo(assets, changes.assets ?? {}, assetOf);
    applyTo(findings, changes.findings ?? {}, (key, fields) => Object.assign(fields, { key }));
    const before = changes.before
      ? new Map(Object.entries(changes.before).map(([id, fields]) => [id, fields && assetOf(id, fields)]))
      : catalogue.value.before;
    catalogue.set({ summary: changes.summary, assets, findings, before });
  }
  if (JSON.stringify(newStatus) !== JSON.stringify(status.value)) status.set(newStatus);
}

export type Weight = FindingFields["severity"] | "accepted";
export const weights: Weight[] = ["error", "warning", "note", "accepted"];

export function weightOf(finding: Finding): Weight {
  return finding.accepted_by ? "accepted" : finding.severity;
}

export function compareTexts(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** The worst first. */
export const sortedFindings = memoised((all: Catalogue): Finding[] => {
  const sorted = [...all.findings.values()].sort(
    (a, b) => compareTexts(a.asset, b.asset) || compareTexts(a.rule, b.rule) || compareTexts(a.key, b.key),
  );
  return weights.flatMap((weight) => sorted.filter((finding) => weightOf(finding) === weight));
});

/** By the ids under which they are shown. A character's finding is also about the meshes that it names. */
export function assetsOfFinding(all: Catalogue, finding: Finding): string[] {
  const names = finding.asset.startsWith("character/") ? (finding.names ?? []) : [];
  const meshes = new Set(names.map((name) => `mesh/${name}`).filter((id) => all.assets.has(id)));
  return [finding.asset, ...(finding.others ?? []), ...meshes].map((id) => shownId(all, id));
}

/**
 * In a game, a model or an image is both an asset of its own kind and one of the game's files. The page shows the two
 * as one. This gives each such file's asset, and each such asset's file.
 */
export const twins = memoised((all: Catalogue) => {
  const assetOfFile = new Map<string, Asset>();
  const fileOfAsset = new Map<string, Asset>();
  for (const asset of all.assets.values()) {
    const isOwnFile = (asset.kind === "mesh" || asset.kind === "texture") && !asset.embedded;
    const file = isOwnFile ? all.assets.get(`package/${asset.file}`) : undefined;
    if (!file || assetOfFile.has(file.id)) continue;
    assetOfFile.set(file.id, asset);
    fileOfAsset.set(asset.id, file);
  }
  return { assetOfFile, fileOfAsset };
});

/** The id under which the page shows it. */
export function shownId(all: Catalogue, id: string): string {
  return twins(all).assetOfFile.get(id)?.id ?? id;
}

const findingsByAsset = memoised((all: Catalogue) => {
  const byAsset = new Map<string, Finding[]>();
  for (const finding of sortedFindings(all)) {
    for (const id of assetsOfFinding(all, finding)) addTo(byAsset, id, finding);
  }
  return byAsset;
});

/** The worst first, with those that are accepted last. */
export function findingsOf(all: Catalogue, id: string): Finding[] {
  return findingsByAsset(all).get(id) ?? [];
}

/** Those that the table has, in order of id. */
export const listedAssets = memoised((all: Catalogue): Asset[] =>
  [...all.assets.values()]
    .filter((asset) => asset.file !== undefined && !twins(all).assetOfFile.has(asset.id))
    .sort((a, b) => compareTexts(a.id, b.id)),
);
