"""Runs in Blender, in a project's folder: makes random scenes, exports each as FBX and glTF, builds them, and
compares every vertex with Blender's own."""

import json
import random
import subprocess
import sys
from pathlib import Path

import bpy
import numpy
from mathutils import Vector

sys.dont_write_bytecode = True
sys.path.append(str(Path(__file__).parent))
# Debian 12 pairs Blender's glTF exporter with a NumPy that has dropped this name.
numpy.bool = bool

FRAMES_A_SECOND = 24
LAST_FRAME = 12
POSED_FRAMES = (5, LAST_FRAME)
SHARE_OF_DIAGONAL = 1e-4
TO_GLTF_AXES = numpy.array([[1, 0, 0], [0, 0, 1], [0, -1, 0]])


def random_vector(dice, reach):
    return Vector([dice.uniform(-reach, reach) for _ in range(3)])


def move_randomly(dice, item, signs):
    item.location = random_vector(dice, 2)
    item.rotation_euler = random_vector(dice, 3)
    item.scale = [sign * dice.uniform(0.5, 2) for sign in signs]


def animate(dice, item, signs=(1, 1, 1)):
    for frame in (LAST_FRAME, 0):
        move_randomly(dice, item, signs)
        for path in ("location", "rotation_euler", "scale"):
            item.keyframe_insert(path, frame=frame)


def add_object(dice, name, data, parent):
    item = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(item)
    item.parent = parent
    item.rotation_mode = dice.choice(["XYZ", "ZXY", "YXZ"])
    signs = [dice.choice([1, 1, 1, -1]) for _ in range(3)]
    move_randomly(dice, item, signs)
    if dice.random() < 0.5:
        animate(dice, item, signs)
    return item


def random_mesh(dice, name):
    """A crumpled sheet of quads."""
    side = 4
    mesh = bpy.data.meshes.new(name)
    points = [Vector((x, y, 0)) / 2 + random_vector(dice, 0.1) for y in range(side) for x in range(side)]
    corners = [y * side + x for y in range(side - 1) for x in range(side - 1)]
    mesh.from_pydata(points, [], [(at, at + 1, at + side + 1, at + side) for at in corners])
    return mesh


def add_morph(dice, item):
    item.shape_key_add(name="Basis")
    key = item.shape_key_add(name="Bulge")
    for point in key.data:
        point.co += random_vector(dice, 0.3)
    for frame in (LAST_FRAME, 0):
        key.value = dice.random()
        key.keyframe_insert("value", frame=frame)


def add_figure(dice, parent):
    rig = add_object(dice, "Rig", bpy.data.armatures.new("Rig"), parent)
    bpy.context.view_layer.objects.active = rig
    bpy.ops.object.mode_set(mode="EDIT")
    names = [f"bone{number}" for number in range(7)]
    for name in names:
        earlier = list(rig.data.edit_bones)
        bone = rig.data.edit_bones.new(name)
        bone.head, bone.tail, bone.roll = random_vector(dice, 1), random_vector(dice, 1), dice.uniform(-3, 3)
        bone.parent = dice.choice(earlier) if earlier else None
    bpy.ops.object.mode_set(mode="OBJECT")
    for bone in rig.pose.bones:
        bone.rotation_mode = "XYZ"
        animate(dice, bone)
    skin = bpy.data.objects.new("Skin", random_mesh(dice, "Skin"))
    bpy.context.scene.collection.objects.link(skin)
    skin.parent = rig
    skin.modifiers.new("Armature", "ARMATURE").object = rig
    groups = [skin.vertex_groups.new(name=name) for name in names]
    for vertex in skin.data.vertices:
        chosen = dice.sample(groups, dice.randint(1, 6))
        weights = [dice.uniform(0.1, 1) for _ in chosen]
        for group, weight in zip(chosen, weights):
            group.add([vertex.index], weight / sum(weights), "REPLACE")
    add_morph(dice, skin)


def make_scene(seed):
    dice = random.Random(seed)
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.fps, scene.frame_start, scene.frame_end = FRAMES_A_SECOND, 0, LAST_FRAME
    shared = random_mesh(dice, "Shared")
    items = [None]
    for number in range(8):
        data = shared if number < 2 else dice.choice([None, shared, random_mesh(dice, f"Own{number}")])
        items.append(add_object(dice, f"Node{number}", data, dice.choice(items[-3:])))
        if data not in (None, shared):
            add_morph(dice, items[-1])
    add_figure(dice, dice.choice(items))
    for name, data in (("Lamp", bpy.data.lights.new("Lamp", "SPOT")), ("Eye", bpy.data.cameras.new("Eye"))):
        item = add_object(dice, name, data, None)
        item.animation_data_clear()
        item.scale = (1, 1, 1)


def blender_vertices(frame):
    """By the name of each mesh's object, in glTF's axes."""
    bpy.context.scene.frame_set(frame)
    graph = bpy.context.evaluated_depsgraph_get()
    posed = [item.evaluated_get(graph) for item in bpy.data.objects if item.type == "MESH"]
    return {
        item.name: numpy.array([item.matrix_world @ vertex.co for vertex in item.data.vertices]) @ TO_GLTF_AXES.T
        for item in posed
    }


def export(seed):
    """Gives where Blender has the vertices at each frame, each object's parent, and where two of them aim."""
    make_scene(seed)
    truth = {frame: blender_vertices(frame) for frame in (*POSED_FRAMES, 0)}
    up, forward, scaling = random.Random(seed).choice([("Y", "-Z", "FBX_SCALE_NONE"), ("Z", "Y", "FBX_SCALE_ALL")])
    bpy.ops.export_scene.fbx(
        filepath=f"s{seed}.fbx", axis_up=up, axis_forward=forward, apply_scale_options=scaling,
        use_mesh_modifiers=False, bake_anim_use_all_actions=False, bake_anim_use_nla_strips=False,
        bake_anim_simplify_factor=0)
    bpy.ops.export_scene.gltf(
        filepath=f"s{seed}.glb", export_all_influences=True, export_nla_strips=False, export_current_frame=True,
        export_lights=True, export_cameras=True)
    aims = {name: TO_GLTF_AXES @ -bpy.data.objects[name].matrix_world.col[2].xyz for name in ("Lamp", "Eye")}
    # Its FBX exporter takes a skinned mesh off its armature.
    parents = {item.name: item.parent.name for item in bpy.data.objects if item.parent and item.name != "Skin"}
    return truth, parents, aims


def compare(scene, wanted, ending, label):
    diagonal = numpy.linalg.norm(numpy.ptp(numpy.concatenate(list(wanted.values())), axis=0))
    for name, points in wanted.items():
        gaps = numpy.linalg.norm(scene.vertices(scene.numbers[name + ending])[:, None] - points, axis=2)
        share = max(gaps.min(0).max(), gaps.min(1).max()) / diagonal
        assert share < SHARE_OF_DIAGONAL, f"{label}: {name} is out by {share:.2g} of the diagonal"


def check_aims(scene, aims, label):
    for number, node in enumerate(scene.nodes):
        if "camera" in node or "KHR_lights_punctual" in node.get("extensions", {}):
            wanted = aims["Eye" if "camera" in node else "Lamp"]
            aim = -scene.world(number)[:3, 2]
            assert aim @ wanted > 0.9999 * numpy.linalg.norm(aim) * numpy.linalg.norm(wanted), f"{label}: {node}"
    assert len(scene.json["cameras"]) == len(scene.json["extensions"]["KHR_lights_punctual"]["lights"]) == 1


def check(name, truth, parents, aims):
    from glb_scene import GlbScene

    for mesh, ending in ((f"{name}_one", ""), (f"{name}_two", "_LOD0")):
        scene = GlbScene(Path(f"out/meshes/{mesh}.glb"))
        for child, parent in parents.items():
            assert scene.parents[scene.numbers[child]] == scene.numbers[parent], f"{mesh}: {child} has moved"
        instances = [scene.nodes[scene.numbers[node + ending]]["mesh"] for node in ("Node0", "Node1")]
        assert instances[0] == instances[1], f"{mesh}: an instance is stored again"
        check_aims(scene, aims, mesh)
        clip = scene if ending == "" else GlbScene(Path(f"out/clips/{name}.glb"))
        # Blender's glTF has its bones at their bind pose, and not at the first frame.
        at_rest = {item: points for item, points in truth[0].items() if item != "Skin" or name.endswith("fbx")}
        compare(scene, at_rest, ending, f"{mesh} at rest")
        for frame, wanted in truth.items():
            scene.play(clip, frame / FRAMES_A_SECOND)
            compare(scene, wanted, ending, f"{mesh} at frame {frame}")


def main():
    program, count = sys.argv[-2:]
    scenes = {seed: export(seed) for seed in range(int(count))}
    manifest = {"meshes": {}, "clips": {}}
    for name, source in ((f"s{seed}{kind}", f"s{seed}.{kind}") for seed in scenes for kind in ("fbx", "glb")):
        manifest["meshes"][f"{name}_one"] = {"source": source, "influences": 8, "animations": "keep"}
        manifest["meshes"][f"{name}_two"] = {"source": source, "influences": 8, "lods": 2}
        manifest["clips"][name] = {"source": source, "root_yaw": "keep"}
    Path("manifests/test.yaml").write_text(json.dumps(manifest))
    built = subprocess.run([program, "build"], capture_output=True, text=True)
    assert built.returncode == 0 and "source-lossy" not in built.stdout, built.stdout
    for seed, facts in scenes.items():
        for kind in ("fbx", "glb"):
            check(f"s{seed}{kind}", *facts)
    print("Every vertex is in its place.")


main()
