// One file of a cell, or of a proxy, ready to draw.
import { type BufferGeometry, Group, InstancedMesh, type Material, type Mesh, type Object3D, Vector3 } from "three";

import type { CellFields, Key } from "../data/fields";
import { addTo } from "../data/signal";
import { loadGlb, materialsOf, meshesUnder, nodeName } from "../models/loading";
import { Holes } from "./holes";

interface Part {
  mesh: Mesh;
  /** `terrain`, `roads` or `structures`, or else the name of a prop's mesh. */
  chain: string;
  isProp: boolean;
  level: number;
}

function partOf(mesh: Mesh): Part {
  const part = { mesh, chain: "", isProp: false, level: 0 };
  for (let node: Object3D | null = mesh; node && !part.isProp; node = node.parent) {
    const named = /^(.*)_LOD(\d+)$/.exec(nodeName(node));
    if (named) Object.assign(part, { chain: named[1], level: Number(named[2]) });
    if (typeof node.userData.mesh === "string") Object.assign(part, { chain: node.userData.mesh, isProp: true });
  }
  return part;
}

/** A forest is then one draw for each level and material. */
function instanced(props: Part[], origin: Vector3): Part[] {
  const byShape = new Map<BufferGeometry, Part[]>();
  for (const prop of props) addTo(byShape, prop.mesh.geometry, prop);
  return [...byShape.values()].flatMap((sameShape) => {
    const byUse = new Map<string, Part[]>();
    for (const prop of sameShape) addTo(byUse, `${prop.level} ${(prop.mesh.material as Material).uuid}`, prop);
    return [...byUse.values()].map((same) => {
      const mesh = new InstancedMesh(same[0].mesh.geometry, same[0].mesh.material, same.length);
      // An instance's place is a float, so it is kept small.
      mesh.position.copy(origin);
      same.forEach(({ mesh: { matrixWorld } }, i) =>
        mesh.setMatrixAt(
          i,
          matrixWorld.clone().setPosition(new Vector3().setFromMatrixPosition(matrixWorld).sub(origin)),
        ),
      );
      return { ...same[0], mesh };
    });
  });
}

export class CellFile {
  readonly root = new Group();
  /** The coarsest level of all but props, which is quick to cast a ray at. */
  readonly ground: Mesh[];
  readonly holes = new Holes();
  private parts: Part[];
  private lastLevels = new Map<string, number>();

  static async load(key: Key, cell: CellFields): Promise<CellFile> {
    return new CellFile((await loadGlb(key)).scene, cell);
  }

  private constructor(scene: Object3D, { shift, square, file }: CellFields) {
    scene.position.set(-shift[0], 0, -shift[1]);
    scene.updateMatrixWorld(true);
    const all = meshesUnder(scene).map(partOf);
    if (!file) for (const material of all.flatMap((part) => materialsOf(part.mesh))) this.holes.cutFrom(material);
    const props = all.filter((part) => part.isProp);
    const instances = instanced(props, new Vector3(square[0], 0, square[1]));
    for (const node of scene.getObjectsByProperty("type", "Object3D"))
      if ("mesh" in node.userData) node.removeFromParent();
    for (const prop of props) prop.mesh.removeFromParent();
    this.parts = [...all.filter((part) => !part.isProp), ...instances];
    this.root.add(scene, ...instances.map((part) => part.mesh));
    for (const { chain, level, mesh } of this.parts) {
      this.lastLevels.set(chain, Math.max(level, this.lastLevels.get(chain) ?? 0));
      // Paint lies only millimetres over its road.
      for (const material of materialsOf(mesh).filter(({ name }) => name === "marking"))
        Object.assign(material, { polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -2 });
    }
    const isGround = (part: Part) => !part.isProp && part.level === this.lastLevels.get(part.chain);
    this.ground = this.parts.filter(isGround).map((part) => part.mesh);
  }

  /** `distancesOf` gives those from which each level of a chain is shown. */
  showFrom(distanceM: number, distancesOf: (chain: string, isProp: boolean) => number[] | undefined): void {
    for (const { mesh, chain, isProp, level } of this.parts) {
      const reached = (distancesOf(chain, isProp) ?? [0]).findLastIndex((fromM) => fromM <= distanceM);
      mesh.visible = level === Math.min(Math.max(0, reached), this.lastLevels.get(chain) ?? 0);
    }
  }
}
