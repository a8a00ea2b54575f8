// Keeps the cells near the camera loaded, and proxies for the rest, as a game would.
import { Box3, Group, Raycaster, Vector3 } from "three";

import type { Asset, Catalogue } from "../data/catalogue";
import type { CellFields, Key, Point } from "../data/fields";
import { overlap } from "../data/geometry";
import { addTo, memoised } from "../data/signal";
import { hasAttachment } from "../data/source";
import { featuresOf } from "../map/features";
import { release } from "../models/loading";
import { CellFile } from "./cell";

const mostLoading = 3;
const mostNearCells = 36;
const mostUnshownFiles = 48;

type Cell = Asset & { cell: CellFields };

const treeOf = memoised((all: Catalogue) => {
  const members = new Map<string, Cell[]>();
  for (const cell of featuresOf(all).cells as Cell[])
    addTo(members, all.assets.get(cell.cell.group ?? "")?.cell ? (cell.cell.group as string) : "", cell);
  return { members, distances: new Map(featuresOf(all).placements.map((own) => [own.mesh, own.distances])) };
});

function distanceTo({ square, heights }: CellFields, eye: Vector3): number {
  return new Box3(
    new Vector3(square[0], heights[0], square[1]),
    new Vector3(square[2], heights[1], square[3]),
  ).distanceToPoint(eye);
}

interface Shown {
  cell: Cell;
  file: CellFile;
}

export class Streamer {
  readonly root = new Group();
  failure?: string;
  /** A saved page lacks some of what a game would show from here. */
  lacksDetail = false;
  /** The one that was used last comes last. */
  private files = new Map<Key, CellFile>();
  /** What the present view calls for, even if it is loaded and waits for its neighbours. */
  private needed = new Set<Key>();
  private loading = new Set<Key>();
  private failed = new Set<Key>();
  private shown = new Map<string, Shown>();
  private wanted: { key: Key; cell: CellFields; distanceM: number }[] = [];

  constructor(public onLoaded: () => void) {}

  get isLoading(): boolean {
    return this.loading.size > 0;
  }

  update(all: Catalogue, eye: Vector3): void {
    const { members, distances } = treeOf(all);
    const cells = featuresOf(all).cells.filter((own) => own.cell?.file);
    const nearM =
      cells
        .map((own) => distanceTo(own.cell as CellFields, eye))
        .sort((a, b) => a - b)
        .at(mostNearCells) ?? Infinity;
    this.wanted = [];
    this.needed.clear();
    this.lacksDetail = false;

    /** What can stand for it now. Nothing if that is still on its way. */
    const choose = (cell: Cell): Shown[] | undefined => {
      const distanceM = distanceTo(cell.cell, eye);
      const isNear = distanceM < Math.min(cell.cell.proxy_from, cell.cell.file ? nearM : Infinity);
      const inner = (isNear ? (members.get(cell.id) ?? []) : []).map((member) => ({ member, shown: choose(member) }));
      const finer = inner.flatMap(({ shown }) => shown ?? []);
      if (inner.length > 0 && inner.every(({ shown }) => shown)) return finer;
      const wantsFile = isNear && cell.cell.file !== undefined;
      // After an edit, the old one stays until the new one is here.
      const old = this.shown.get(cell.id)?.file;
      let file = wantsFile ? this.want(cell.cell.file, cell.cell, distanceM) : undefined;
      if (wantsFile && this.isOnItsWay(cell.cell.file)) file ??= old;
      file ??= this.want(cell.cell.proxy, cell.cell, distanceM) ?? old;
      file?.holes.set(inner.flatMap(({ member, shown }) => (shown ? [member.cell.square] : [])));
      return file && [...finer, { cell, file }];
    };
    const chosen = (members.get("") ?? []).flatMap((cell) => choose(cell) ?? []);
    this.shown = new Map(chosen.map((own) => [own.cell.id, own]));
    this.root.clear();
    for (const { cell, file } of chosen) {
      file.showFrom(distanceTo(cell.cell, eye), (chain, isProp) =>
        isProp ? distances.get(chain) : cell.cell.levels?.[chain],
      );
      this.root.add(file.root);
    }
    this.loadNearest();
    this.forgetOldest();
  }

  private want(key: Key | undefined, cell: CellFields, distanceM: number): CellFile | undefined {
    if (!hasAttachment(key)) return void (this.lacksDetail = true);
    this.needed.add(key);
    const file = this.files.get(key);
    if (file) this.files.delete(key);
    if (file) this.files.set(key, file);
    // The far shape of everything comes before any detail.
    else if (!this.failed.has(key))
      this.wanted.push({ key, cell, distanceM: key === cell.proxy && !cell.group ? -1 : distanceM });
    return file;
  }

  private isOnItsWay(key: Key | undefined): boolean {
    return hasAttachment(key) && !this.failed.has(key);
  }

  private loadNearest(): void {
    for (const { key, cell } of this.wanted.sort((a, b) => a.distanceM - b.distanceM)) {
      if (this.loading.size >= mostLoading) return;
      if (this.loading.has(key)) continue;
      this.loading.add(key);
      const fail = (error: unknown) => {
        this.failed.add(key);
        this.failure = error instanceof Error ? error.message : String(error);
      };
      void CellFile.load(key, cell)
        .then((file) => void this.files.set(key, file), fail)
        .then(() => {
          this.loading.delete(key);
          this.onLoaded();
        });
    }
  }

  private forgetOldest(): void {
    const inUse = new Set([...this.shown.values()].map((own) => own.file));
    const most = this.needed.size + mostUnshownFiles;
    for (const [key, file] of this.files) {
      if (this.files.size <= most) return;
      if (inUse.has(file) || this.needed.has(key)) continue;
      release(file.root);
      this.files.delete(key);
    }
  }

  /** Forgets what has failed, as an edit may have mended it. */
  retry(): void {
    this.failed.clear();
    this.failure = undefined;
  }

  /** The finest file that is shown at a place. */
  fileAt([x, y]: Point): CellFile | undefined {
    for (const { cell, file } of this.shown.values()) if (overlap(cell.cell.square, [x, y, x, y])) return file;
    return undefined;
  }

  /** Of the topmost surface. */
  heightAt(at: Point): number | undefined {
    const aboveAllM = 20_000;
    const ray = new Raycaster(new Vector3(at[0], aboveAllM, at[1]), new Vector3(0, -1, 0));
    return ray.intersectObjects(this.fileAt(at)?.ground ?? [], false).at(0)?.point.y;
  }
}

/** The middle of the heights that the finest cell there has, or the nearest. It needs nothing to be loaded. */
export function roughHeightAt(all: Catalogue, [x, y]: Point): number {
  const cells = (featuresOf(all).cells as Cell[]).filter(({ cell }) => cell.file);
  const gapM = ({ cell }: Cell) => distanceTo(cell, new Vector3(x, cell.heights[0], y));
  const nearest = cells.reduce<Cell | undefined>(
    (best, cell) => (!best || gapM(cell) < gapM(best) ? cell : best),
    undefined,
  );
  return nearest ? (nearest.cell.heights[0] + nearest.cell.heights[1]) / 2 : 0;
}
