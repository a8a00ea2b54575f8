import { Loader, LoadingManager, type Material, Mesh, type Object3D, Texture } from "three";
import { type GLTF, GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

import type { Key } from "../data/fields";
import { bitmapOf } from "../data/pictures";
import { attachment } from "../data/source";

/** The URI of an image ends in the key of its attachment. */
class AttachedTextures extends Loader<Texture> {
  failure?: unknown;

  load(uri: string, onLoad: (texture: Texture) => void, _progress: unknown, onError?: (error: unknown) => void): void {
    const make = (bitmap: ImageBitmap) => onLoad(Object.assign(new Texture(bitmap), { needsUpdate: true }));
    bitmapOf(uri.slice(uri.lastIndexOf("/") + 1)).then(make, (error: unknown) => onError?.((this.failure = error)));
  }
}

export async function loadGlb(key: Key): Promise<GLTF> {
  const textures = new AttachedTextures();
  const bytes = await (await attachment(key)).arrayBuffer();
  const glb = await new GLTFLoader(new LoadingManager().addHandler(/./, textures)).parseAsync(bytes, "");
  // The loader would go on without it, and the model would seem to have lost its paint.
  if (textures.failure instanceof Error) throw textures.failure;
  return glb;
}

/** As its file has it. The loader changes `name`. */
export function nodeName(node: Object3D): string {
  return typeof node.userData.name === "string" ? node.userData.name : "";
}

export function meshesUnder(root: Object3D): Mesh[] {
  const meshes: Mesh[] = [];
  root.traverse((node) => node instanceof Mesh && meshes.push(node as Mesh));
  return meshes;
}

export function materialsOf(mesh: Mesh): Material[] {
  return [mesh.material].flat();
}

/** Frees what the graphics card holds of it. */
export function release(root: Object3D): void {
  root.traverse((node) => {
    if (!("geometry" in node)) return;
    const drawn = node as Mesh;
    drawn.geometry.dispose();
    for (const material of materialsOf(drawn)) {
      for (const value of Object.values(material)) if (value instanceof Texture) value.dispose();
      material.dispose();
    }
  });
}
