"""Projects that grow in one way each, to show that ten times the input costs about ten times as much."""

import base64
import json
import struct
from collections.abc import Callable
from pathlib import Path

TRIANGLE_OBJ = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"


def write(project: Path, name: str, text: str) -> None:
    (project / name).parent.mkdir(parents=True, exist_ok=True)
    (project / name).write_text(text)


def declare_model(project: Path, name: str, text: str) -> None:
    write(project, name, text)
    write(project, "manifests/all.yaml", f"meshes: {{scene: {{source: {name}}}}}\n")


def fbx_objects(project: Path, count: int) -> None:
    objects = "".join(
        f'Geometry: {10**6 + i}, "Geometry::g", "Mesh" {{\nVertices: *9 {{\na: {i},0,0,{i + 100},0,0,{i},100,0\n}}\n'
        f'PolygonVertexIndex: *3 {{\na: 0,1,-3\n}}\n}}\nModel: {10 + i}, "Model::n{i}", "Mesh" {{\n}}\n'
        f'Material: {2 * 10**6 + i}, "Material::m{i}", "" {{\n}}\n' for i in range(count))
    links = "".join(
        f'C: "OO",{10 + i},0\nC: "OO",{10**6 + i},{10 + i}\nC: "OO",{2 * 10**6 + i},{10 + i}\n' for i in range(count))
    header = "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
    declare_model(project, "scene.fbx", f"{header}Objects: {{\n{objects}}}\nConnections: {{\n{links}}}\n")


def gltf_nodes(project: Path, count: int) -> None:
    corners = base64.b64encode(struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 1, 0)).decode()
    declare_model(project, "scene.gltf", json.dumps({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": list(range(count))}],
        "nodes": [{"name": f"n{i}", "mesh": i, "translation": [i, 0, 0]} for i in range(count)],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": i}]} for i in range(count)],
        "materials": [{"name": f"m{i}"} for i in range(count)],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64," + corners}]}))


def obj_objects(project: Path, count: int) -> None:
    declare_model(project, "scene.obj", "".join(
        f"o n{i}\nv {i} 0 0\nv {i + 1} 0 0\nv {i} 1 0\nf -3 -2 -1\n" for i in range(count)))


def declare_absent_meshes(project: Path, count: int) -> None:
    """They have findings and cost no import, which would hide the growth of the rest."""
    write(project, "manifests/all.yaml", "meshes:\n" + "".join(f"  m{i}: {{source: a.obj}}\n" for i in range(count)))


def waivers(project: Path, count: int) -> None:
    declare_absent_meshes(project, count)
    write(project, "rules/ours.yaml", "waivers:\n" + "".join(
        f"  - {{rule: source-missing, asset: mesh/m{i}, reason: old}}\n" for i in range(count)))


def conventions(project: Path, count: int) -> None:
    declare_absent_meshes(project, count)
    write(project, "rules/ours.yaml", "conventions:\n" + "".join(
        f"  - {{for: mesh/m{i}, name: SM_.*}}\n" for i in range(count)))


def baseline_entries(project: Path, count: int) -> None:
    for i in range(count):
        write(project, f"art/m{i}.obj", TRIANGLE_OBJ)
    accepted = {f"source-unclaimed file/art/m{i}.obj": 1 for i in range(count)}
    write(project, "bakewell-baseline.json", json.dumps({"version": 2, "accepted": accepted}))


def mistyped_names(project: Path, count: int) -> None:
    write(project, "manifests/all.yaml", "meshes:\n" + "".join(
        f"  body{i}: {{source: a.obj, lods: {{match: bdoy{i}}}}}\n" for i in range(count)))


def route_stops(project: Path, count: int) -> None:
    """A stop every 10 m of a route that winds to and fro."""
    side = 1025
    (project / "land.r16").write_bytes(struct.pack("<H", 30000) * side * side)
    places = [[10 + 10 * (i % 100 if i // 100 % 2 == 0 else 99 - i % 100), 10 + 10 * (i // 100)] for i in range(count)]
    stops = [{"name": f"s{i}", "at": place} for i, place in enumerate(places)]
    write(project, "manifests/all.yaml", json.dumps({
        "landscapes": {"land": {"heightmap": "land.r16", "height": [0, 100]}},
        "routes": {"bus": {"points": places, "stops": stops}}}))


def textures_of_one_name(project: Path, count: int) -> None:
    """Each model stores another machine's path, so that its texture has to be searched for."""
    for i in range(count):
        write(project, f"art/m{i}/a.obj", "mtllib a.mtl\nusemtl m\n" + TRIANGLE_OBJ)
        write(project, f"art/m{i}/a.mtl", "newmtl m\nmap_Kd C:/work/diffuse.tga\n")
        (project / f"art/m{i}/maps").mkdir()
        pixel = struct.pack("<3B9x2H2B", 0, 0, 2, 1, 1, 24, 0) + i.to_bytes(3, "little")
        (project / f"art/m{i}/maps/diffuse.tga").write_bytes(pixel)
    write(project, "manifests/all.yaml", "meshes: {art: {source: 'art/**/*.obj'}}\n")


# What grows, the smaller count, and what writes the project.
WORKLOADS: tuple[tuple[str, int, Callable[[Path, int], None]], ...] = (
    ("FBX objects", 3000, fbx_objects),
    ("glTF nodes", 3000, gltf_nodes),
    ("OBJ objects", 3000, obj_objects),
    ("waivers", 3000, waivers),
    ("conventions", 3000, conventions),
    ("baseline entries", 3000, baseline_entries),
    ("mistyped names", 1000, mistyped_names),
    ("textures of one name", 200, textures_of_one_name),
    ("stops of a route", 800, route_stops),
)
