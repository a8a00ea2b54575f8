// The one filter that every list, count and map follows.
import { type Address, filterTermsOf, isFiltered } from "./address";
import {
  type Asset,
  assetsOfFinding,
  type Catalogue,
  type Finding,
  listedAssets,
  sortedFindings,
  weightOf,
} from "./catalogue";
import { memoised } from "./signal";
import { folderOf, kindTitle, plain, ruleTitle } from "./words";

// Unicode does not take these apart into a letter and a mark.
const plainLetters: Record<string, string> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  þ: "th",
  ı: "i",
};

/** In lower case, and with no accents. */
export function folded(text: string): string {
  const lower = text.toLowerCase();
  if (/^[ -~]*$/.test(lower)) return lower;
  return lower
    .normalize("NFKD")
    .replace(/\p{Mark}/gu, "")
    .replace(/[ßæœøłđðþı]/g, (letter) => plainLetters[letter]);
}

export function wordsOf(search: string): string[] {
  return folded(search).split(/\s+/).filter(Boolean);
}

const ownText = memoised((asset: Asset) =>
  folded([asset.id, asset.alias, asset.file, kindTitle(asset.kind)].join(" ")),
);

/** A junction is known by its streets. */
function textOfAsset(all: Catalogue, asset: Asset): string {
  if (asset.kind !== "junction") return ownText(asset);
  return ownText(asset) + folded((asset.uses ?? []).map((id) => ` ${all.assets.get(id)?.alias ?? ""}`).join(""));
}

const textOfFinding = memoised((finding: Finding) => {
  const { rule, source, message, others = [], names = [] } = finding;
  return folded([rule, ruleTitle(rule), finding.asset, ...others, ...names, source, plain(message)].join(" "));
});

export function folderOfFinding(finding: Finding): string {
  return folderOf(finding.source ?? finding.file);
}

export interface Filtered {
  isSet: boolean;
  findings: Finding[];
  /** Those that would be listed too, if accepted ones were. */
  accepted: Finding[];
  assets: Asset[];
  /** The ids of those assets. Nothing where no filter is set. */
  ids?: Set<string>;
}

function applyFilter(all: Catalogue, place: Address): Filtered {
  const words = wordsOf(place.q);
  const hasWords = (text: () => string) => words.every((word) => text().includes(word));
  const isInFolder = (folder: string) => folder === place.folder || folder.startsWith(`${place.folder}/`);
  const isOfKindAndFolder = (asset: Asset) =>
    (!place.kind || asset.kind === place.kind) && (!place.folder || isInFolder(folderOf(asset.file ?? "")));
  const passes = (finding: Finding) => {
    if (place.rule && finding.rule !== place.rule) return false;
    if (words.length === 0 && !place.kind && !place.folder) return true;
    const assets = assetsOfFinding(all, finding).flatMap((id) => all.assets.get(id) ?? []);
    if (!hasWords(() => [textOfFinding(finding), ...assets.map(ownText)].join(" "))) return false;
    // Some name files that are no assets, such as leftover tiles.
    const folders = [
      folderOfFinding(finding),
      ...(finding.names ?? []).filter((name) => /\/.*\.\w+$/.test(name)).map(folderOf),
    ];
    return (!place.kind && (!place.folder || folders.some(isInFolder))) || assets.some(isOfKindAndFolder);
  };
  const passing = sortedFindings(all).filter(passes);
  const findings = passing.filter((finding) =>
    place.severity ? weightOf(finding) === place.severity : !finding.accepted_by,
  );
  const accepted = passing.filter((finding) => finding.accepted_by);
  if (!isFiltered(place)) return { isSet: false, findings, accepted, assets: listedAssets(all) };

  const found = new Set(findings.flatMap((finding) => assetsOfFinding(all, finding)));
  const needsFinding = place.rule !== "" || place.severity !== "";
  const assets = listedAssets(all).filter(
    (asset) =>
      isOfKindAndFolder(asset) && (found.has(asset.id) || (!needsFinding && hasWords(() => textOfAsset(all, asset)))),
  );
  return { isSet: true, findings, accepted, assets, ids: new Set(assets.map((asset) => asset.id)) };
}

let last: { all: Catalogue; terms: string; result: Filtered } | undefined;

/** The same object for as long as the catalogue and the filter stay. */
export function filtered(all: Catalogue, place: Address): Filtered {
  const terms = JSON.stringify(filterTermsOf(place));
  if (last?.all !== all || last.terms !== terms) last = { all, terms, result: applyFilter(all, place) };
  return last.result;
}
