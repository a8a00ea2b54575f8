// Who uses an asset, and what it costs with all that it loads.
import { type Asset, type Catalogue, listedAssets, shownId, twins } from "./catalogue";
import { addTo, memoised } from "./signal";

const texturesByFile = memoised((all: Catalogue) => {
  const byFile = new Map<string | undefined, string>();
  for (const asset of listedAssets(all)) {
    if (asset.kind === "texture" && !asset.embedded && !byFile.has(asset.file)) byFile.set(asset.file, asset.id);
  }
  return byFile;
});

function imagesOf(all: Catalogue, asset: Asset): string[] {
  return (asset.images ?? []).map((file) => texturesByFile(all).get(file) ?? `package/${file}`);
}

function targetsOf(all: Catalogue, asset: Asset): string[] {
  return [...(asset.uses ?? []), ...(asset.loads ?? []), ...(asset.may_load ?? []), ...imagesOf(all, asset)];
}

/** By id, each once. */
export function usedBy(all: Catalogue, asset: Asset): string[] {
  const file = twins(all).fileOfAsset.get(asset.id);
  const targets = [...targetsOf(all, asset), ...(file ? targetsOf(all, file) : [])];
  if (targets.length === 0) return targets;
  return [...new Set(targets.map((id) => shownId(all, id)))].filter((id) => id !== asset.id && all.assets.has(id));
}

const usersByAsset = memoised((all: Catalogue) => {
  const users = new Map<string, string[]>();
  for (const asset of listedAssets(all)) {
    for (const id of usedBy(all, asset)) addTo(users, id, asset.id);
  }
  return users;
});

export function usersOf(all: Catalogue, id: string): string[] {
  return usersByAsset(all).get(id) ?? [];
}

const knownCosts = memoised<Catalogue, Map<string, number>>(() => new Map());

/** In bytes, with all that it loads, each thing once. A game's own figure wins, as it knows how a file is imported. */
export function costOf(all: Catalogue, asset: Asset): number {
  const top = twins(all).fileOfAsset.get(asset.id) ?? asset;
  if (!top.loads?.length && !top.images?.length) return top.memory ?? 0;
  let bytes = knownCosts(all).get(top.id);
  if (bytes !== undefined) return bytes;
  bytes = 0;
  // A breadth-first search, as a set's loop also visits what is added to it.
  const loaded = new Set([top.id]);
  for (const id of loaded) {
    const part = twins(all).fileOfAsset.get(id) ?? all.assets.get(id);
    bytes += part?.memory ?? 0;
    for (const other of part?.loads ?? []) loaded.add(other);
    if (part?.kind === "package") for (const file of part.images ?? []) loaded.add(`package/${file}`);
  }
  knownCosts(all).set(top.id, bytes);
  return bytes;
}
