// How the page says things to someone who is not a programmer.
import type { Asset, Finding, Weight } from "./catalogue";
import type { Point } from "./fields";

export function counted(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : nouns}`;
}

function rounded(figure: number): string {
  return figure.toLocaleString(
    "en",
    Math.abs(figure) < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 },
  );
}

export function metres(lengthM: number): string {
  const size = Math.abs(lengthM);
  if (size >= 10_000) return `${rounded(lengthM / 1000)} km`;
  if (size >= 1 || size === 0) return `${rounded(lengthM)} m`;
  return size >= 0.01 ? `${rounded(lengthM * 100)} cm` : `${rounded(lengthM * 1000)} mm`;
}

export function bytes(count: number): string {
  if (count < 1024) return counted(count, "byte");
  const power = Math.min(3, Math.floor(Math.log2(count) / 10));
  return `${rounded(count / 1024 ** power)} ${["", "KB", "MB", "GB"][power]}`;
}

export function seconds(timeS: number): string {
  return timeS > 0 && timeS < 0.1 ? `${rounded(timeS * 1000)} ms` : `${rounded(timeS)} s`;
}

export function percent(share: number): string {
  return `${(100 * share).toLocaleString("en", { maximumFractionDigits: 1 })}%`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function ruleTitle(rule: string): string {
  return capitalised(rule.replaceAll("-", " ").replace(/\b(lod|uv|ik|guid|lfs)\b/g, (word) => word.toUpperCase()));
}

export function weightCount(weight: Weight, count: number): string {
  return counted(count, weight, weight === "accepted" ? weight : undefined);
}

/** Files that lie in no folder have this for theirs, in the address. */
export const topFolder = "/";

export function folderOf(file: string): string {
  const end = file.lastIndexOf("/");
  return end > 0 ? file.slice(0, end) : topFolder;
}

export function folderTitle(folder: string): string {
  return folder === topFolder ? "The project's own folder" : folder;
}

const kindTitles: Record<string, string> = {
  mesh: "Model",
  package: "Game file",
  tile: "Terrain tile",
  network: "Road network",
  proxy: "Group of cells",
  graph: "Lane graph",
};

export function kindTitle(kind: string): string {
  return Object.hasOwn(kindTitles, kind) ? kindTitles[kind] : capitalised(kind);
}

/** Its id less its kind. */
export function nameOf(id: string): string {
  return id.slice(id.indexOf("/") + 1);
}

/** One that is named by its path goes by the end of that. */
export function titleOf(asset: Asset | undefined, id: string): string {
  const parts = nameOf(id).split("/");
  if (id.startsWith("clip/")) return parts.slice(-2).join("/");
  return asset?.alias ?? parts.slice(/^(mesh|texture|package|source)\//.test(id) ? -1 : 0).join("/");
}

export function lineOf(finding: Finding): string {
  return finding.line > 0 ? `${finding.file}, line ${finding.line}` : finding.file;
}

export function placeWords([x, y]: Point): string {
  const along = (lengthM: number, plus: string, minus: string) =>
    `${Math.abs(lengthM).toLocaleString("en", { maximumFractionDigits: 1 })} m ${lengthM < 0 ? minus : plus}`;
  return `${along(x, "east", "west")}, ${along(y, "south", "north")}`;
}

/** `rules/art.yaml:4` becomes "rules/art.yaml, line 4", and a place gets its units. */
export function plain(text: string): string {
  return text
    .replace(/(\.[a-z]{2,8}):(\d+)\b/g, (_, ending: string, line: string) =>
      line === "0" ? ending : `${ending}, line ${line}`,
    )
    .replace(/\((-?\d+\.\d), (-?\d+\.\d)\)/g, (_, x: string, y: string) => `(${placeWords([Number(x), Number(y)])})`);
}

/** Each with its unit. */
export function figuresOf(asset: Asset): string[] {
  const figures = [];
  if (asset.class) figures.push(asset.class);
  if (asset.triangles !== undefined) figures.push(counted(asset.triangles, "triangle"));
  if (asset.outfits) figures.push(counted(asset.outfits, "outfit"));
  if (asset.levels !== undefined) figures.push(counted(asset.levels, "level"));
  if (asset.size !== undefined) figures.push(`${metres(asset.size)} across`);
  if (asset.pixels) figures.push(`${asset.pixels[0]} × ${asset.pixels[1]} pixels`);
  if (asset.duration !== undefined) figures.push(`${seconds(asset.duration)} long`);
  if (asset.length !== undefined) figures.push(`${metres(asset.length)} long`);
  if (asset.steepest !== undefined) figures.push(`${asset.steepest}% at its steepest`);
  if (asset.props !== undefined) figures.push(counted(asset.props, "prop"));
  if (asset.refused) figures.push("not built");
  return figures;
}
