import {
  AnimationClip,
  DoubleSide,
  Group,
  Matrix4,
  type Mesh,
  MeshStandardMaterial,
  type Object3D,
  PropertyBinding,
  SkinnedMesh,
} from "three";

import type { Key } from "../data/fields";
import { loadGlb, materialsOf, meshesUnder, nodeName } from "./loading";

export interface Clip {
  name: string;
  animation: AnimationClip;
  /** The names that its file gives to the nodes that it moves, by the loader's names for them. */
  targets: Map<string, string>;
}

/** FBX files call a clip `Armature|Walk`. */
export function clipNameOf(take: string): string {
  return take.replace(/^.*\|/, "");
}

export async function loadClips(key: Key): Promise<Clip[]> {
  const glb = await loadGlb(key);
  const targets = new Map<string, string>();
  glb.scene.traverse((node) => targets.set(node.name, nodeName(node)));
  return glb.animations.map((animation) => ({ name: clipNameOf(animation.name), animation, targets }));
}

interface Piece {
  mesh: Mesh;
  level: number;
  name: string;
  material: Mesh["material"];
}

/** The nodes that can be bones, by name. */
function bonesUnder(root: Object3D): Map<string, Object3D> {
  const bones = new Map<string, Object3D>();
  root.traverse((node) => {
    const name = nodeName(node);
    if (name && (node.type === "Bone" || (!("level" in node.userData) && !bones.has(name)))) bones.set(name, node);
  });
  return bones;
}

/** Gives each node that `frameOf` knows that place in the model. The rest keep their places on their parents. */
function place(node: Object3D, parent: Matrix4, frameOf: (node: Object3D) => Matrix4 | undefined): void {
  const wanted = frameOf(node);
  if (wanted) parent.clone().invert().multiply(wanted).decompose(node.position, node.quaternion, node.scale);
  node.updateMatrix();
  const frame = parent.clone().multiply(node.matrix);
  for (const child of node.children) place(child, frame, frameOf);
}

/** A mesh with all its levels, and its skeleton. Where each level is a file, the first one's skeleton leads. */
export class Figure {
  readonly root = new Group();
  private pieces: Piece[] = [];
  private bones: Map<string, Object3D>;
  private saved = new Map<Object3D, Matrix4>();
  private bindFrames = new Map<Object3D, Matrix4>();

  static async load(files: Key[]): Promise<Figure> {
    return new Figure((await Promise.all(files.map(loadGlb))).map((glb) => glb.scene));
  }

  private constructor(private files: Object3D[]) {
    this.root.add(...files);
    this.bones = bonesUnder(files[0]);
    this.root.traverse((node) =>
      this.saved.set(node, node.matrix.compose(node.position, node.quaternion, node.scale).clone()),
    );
    for (const mesh of meshesUnder(this.root)) {
      // A node with several materials is a group of meshes.
      const { level, piece } = ("level" in mesh.userData ? mesh : (mesh.parent as Object3D)).userData;
      this.pieces.push({ mesh, level: Number(level), name: String(piece), material: mesh.material });
      mesh.frustumCulled = false;
      if (!(mesh instanceof SkinnedMesh)) continue;
      const { bones, boneInverses } = mesh.skeleton;
      bones.forEach((bone, i) => this.bindFrames.set(bone, boneInverses[i].clone().invert()));
    }
    this.pose();
  }

  /** A layer hides only its own node, where `visible` would hide the children too. */
  showLevel(level: number, isHidden: (piece: string) => boolean = () => false): void {
    for (const piece of this.pieces) piece.mesh.layers.set(piece.level === level && !isHidden(piece.name) ? 0 : 1);
  }

  /** A piece that is given no colour has its own material. */
  tint(colourOf: (piece: string) => number | undefined): void {
    for (const { mesh, name, material } of this.pieces) {
      const color = colourOf(name);
      if (mesh.material !== material) materialsOf(mesh)[0].dispose();
      mesh.material = color === undefined ? material : new MeshStandardMaterial({ color, side: DoubleSide });
    }
  }

  /** The bind pose, but for the bones that have a matrix here. */
  pose(frames: Record<string, number[]> = {}): void {
    for (const [node, local] of this.saved) local.decompose(node.position, node.quaternion, node.scale);
    place(this.root, new Matrix4(), (node) => {
      const isGiven = this.bones.get(nodeName(node)) === node && Object.hasOwn(frames, nodeName(node));
      return isGiven ? new Matrix4().fromArray(frames[nodeName(node)]) : this.bindFrames.get(node);
    });
    this.follow(this);
  }

  /** Puts its bones on those of the same names in a body, as an engine does with an outfit. */
  follow(body: Figure): void {
    body.root.updateWorldMatrix(true, true);
    const toModel = body.root.matrixWorld.clone().invert();
    for (const file of this.files.slice(body === this ? 1 : 0)) {
      place(file, new Matrix4(), (node) => {
        const twin = "level" in node.userData && node.type !== "Bone" ? undefined : body.bones.get(nodeName(node));
        return twin && toModel.clone().multiply(twin.matrixWorld);
      });
    }
  }

  /** With only the tracks whose nodes it has. */
  ownCopyOf(clip: Clip): AnimationClip {
    const named = new Map<string, Object3D>();
    this.files[0].traverse((node) => named.set(nodeName(node).replace(/_LOD0$/, ""), node));
    const tracks = clip.animation.tracks.flatMap((track) => {
      const { nodeName: target, propertyName } = PropertyBinding.parseTrackName(track.name);
      const name = clip.targets.get(target) ?? "";
      const node = this.bones.get(name) ?? named.get(name);
      return node && name ? [Object.assign(track.clone(), { name: `${node.uuid}.${propertyName}` })] : [];
    });
    return new AnimationClip(clip.name, clip.animation.duration, tracks);
  }

  /** Those that its skin is bound to. */
  joints(): Object3D[] {
    return [...this.bindFrames.keys()];
  }
}
