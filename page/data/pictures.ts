// Images, decoded once while they are in use.
import type { Key } from "./fields";
import { attachment } from "./source";

const mostPixelsKept = 64e6;
const kept = new Map<Key, ImageBitmap>();
let keptPixels = 0;

export function knownBitmap(key: Key): ImageBitmap | undefined {
  return kept.get(key);
}

/** With its numbers as they are stored, as a normal map needs them. */
export async function bitmapOf(key: Key, signal?: AbortSignal): Promise<ImageBitmap> {
  const known = kept.get(key);
  if (known) return known;
  const blob = await (await attachment(key, signal)).blob();
  const bitmap = await createImageBitmap(blob, { premultiplyAlpha: "none", colorSpaceConversion: "none" });
  if (kept.has(key)) return bitmap;
  // The oldest go first.
  for (const [oldKey, old] of kept) {
    if (keptPixels < mostPixelsKept) break;
    keptPixels -= old.width * old.height;
    kept.delete(oldKey);
  }
  keptPixels += bitmap.width * bitmap.height;
  kept.set(key, bitmap);
  return bitmap;
}
