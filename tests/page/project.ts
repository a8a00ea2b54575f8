// The sample town with faults of every kind, and with markup in every name that can have it.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";

export const program = process.env.BAKEWELL ?? "bakewell";
export const markup = `<img src=x onerror="injected=1">&amp;'`;
export const street = `Rua São João ${markup}`;
/** Its path has `</script>` in it. */
const crate = `props/<marquee><!--</script>${markup}`;

const sides = [
  [1, 3, 4, 2],
  [5, 6, 8, 7],
  [1, 2, 6, 5],
  [3, 7, 8, 4],
  [1, 5, 7, 3],
  [2, 4, 8, 6],
];

/** An OBJ file of a box of 1 m, in the green of its texture. The side that is flipped is its front. */
export function crateObj({ isFlipped = false, liftM = 0 }): string {
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((k) => `v ${(k & 1) - 0.5} ${((k >> 1) & 1) + liftM} ${(k >> 2) - 0.5}`);
  const faces = sides.map((side, k) =>
    (isFlipped && k === 1 ? side.toReversed() : side).map((corner) => `${corner}/1`),
  );
  return [
    "mtllib paint.mtl",
    `o ${markup}`,
    "usemtl paint",
    ...corners,
    "vt 0.5 0.5",
    ...faces.map((face) => `f ${face.join(" ")}`),
  ].join("\n");
}

interface Gltf {
  nodes: { name: string }[];
  buffers: object[];
  bufferViews: object[];
  accessors: object[];
  animations?: object[];
}

/** The sample's body as a glTF file, with a clip in which it bends to one side and stays so. */
function bodyWithClip(glb: Buffer): string {
  const textBytes = glb.readUInt32LE(12);
  const gltf = JSON.parse(glb.subarray(20, 20 + textBytes).toString()) as Gltf;
  const turn = (angle: number) => [0, 0, Math.sin(angle / 2), Math.cos(angle / 2)];
  const keys = Buffer.from(new Float32Array([0, 0.2, 600, ...turn(0), ...turn(1.2), ...turn(1.2)]).buffer);
  gltf.buffers = [glb.subarray(28 + textBytes), keys].map((bytes) => ({
    byteLength: bytes.length,
    uri: `data:application/octet-stream;base64,${bytes.toString("base64")}`,
  }));
  const bufferView = gltf.bufferViews.push({ buffer: 1, byteLength: keys.length }) - 1;
  const floats = { bufferView, componentType: 5126, count: 3 };
  const input = gltf.accessors.push({ ...floats, type: "SCALAR", min: [0], max: [600] }) - 1;
  const output = gltf.accessors.push({ ...floats, type: "VEC4", byteOffset: 12 }) - 1;
  const target = { node: gltf.nodes.findIndex(({ name }) => name === "spine"), path: "rotation" };
  gltf.animations = [{ name: `Bend ${markup}`, samplers: [{ input, output }], channels: [{ sampler: 0, target }] }];
  return JSON.stringify(gltf);
}

export function streets(southM: number): string {
  const feature = (id: string, name: string, type: string, coordinates: number[][]) => ({
    type: "Feature",
    id,
    properties: { street: name, type },
    geometry: { type: "LineString", coordinates },
  });
  const features = [
    feature("joao", street, "street", [
      [700, southM],
      [800, southM],
      [900, southM],
    ]),
    // It runs off the edge of the ground.
    feature("lost", "Lost Way", "street", [
      [600, 940],
      [600, 1100],
    ]),
  ];
  return JSON.stringify({ type: "FeatureCollection", features });
}

export class Project {
  private scratch = mkdtempSync(join(tmpdir(), "bakewell-page-"));
  readonly folder = join(this.scratch, "<marquee>town & co");

  constructor() {
    for (const name of ["pipeline.yaml", "manifests", "content"])
      cpSync(join(process.env.BAKEWELL_SOURCE_DIR ?? ".", name), this.path(name), { recursive: true });
    this.write("content/people/body.gltf", bodyWithClip(readFileSync(this.path("content/people/body.glb"))));
    rmSync(this.path("content/people/body.glb"));
    this.replace("manifests/people.yaml", "body.glb\n", "body.gltf\n    animations: keep\n");
    this.replace("manifests/people.yaml", "drop_bones: {2: [finger_*]}", "");
    this.replace("manifests/people.yaml", "lods: {match: body}", "ratios: [1, 0.5, 0.25, 0.02]");
    this.write(`${crate}.obj`, crateObj({ isFlipped: true }));
    this.write("props/SM_Good.obj", crateObj({}));
    for (const folder of ["props", dirname(crate)])
      this.write(`${folder}/paint.mtl`, "newmtl paint\nKd 1 1 1\nmap_Kd green.tga\n");
    for (const folder of ["props", dirname(crate)])
      this.write(
        `${folder}/green.tga`,
        Buffer.from([0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 0, 200, folder.length]),
      );
    this.write("broken.obj", "");
    this.write("streets.geojson", streets(330));
    this.write(
      "manifests/more.yaml",
      JSON.stringify({
        meshes: {
          props: { source: "props/*.obj", publish: false },
          "props/crate &amp; 'co'": { source: `${crate}.obj` },
          broken: { source: "broken.obj" },
        },
        networks: { streets: { source: "streets.geojson" } },
      }),
    );
    const conventions = [
      { for: "mesh/props/**", name: "SM_[A-Z][a-z]*", geometry: "sound", pivot: "base", reason: markup },
      { for: "cell/town/x1_y1", triangles: 1000, severity: "warning" },
    ];
    this.write(
      "rules/art.yaml",
      JSON.stringify({ conventions, waivers: [{ rule: "cell-budget", asset: "cell/**", reason: markup }] }),
    );
    // Otherwise each test would wait in vain.
    const check = spawnSync(program, ["-C", this.folder, "check"], { encoding: "utf8" });
    assert.equal(check.status, 1, check.stdout + check.stderr);
  }

  path(name: string): string {
    return join(this.folder, name);
  }

  write(name: string, content: string | Buffer): void {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), content);
  }

  private replace(name: string, old: string, fresh: string): void {
    this.write(name, readFileSync(this.path(name), "utf8").replace(old, fresh));
  }

  /** Gives the address of a saved page, outside the project. `edit` may change its text. */
  report(name: string, edit = (html: string) => html): string {
    const path = join(this.scratch, name);
    execFileSync(program, ["-C", this.folder, "report", "--output", path]);
    writeFileSync(path, edit(readFileSync(path, "utf8")));
    return pathToFileURL(path).href;
  }

  remove(): void {
    rmSync(this.scratch, { recursive: true });
  }
}
