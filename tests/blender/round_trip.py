"""Runs in Blender, in a project's folder: draws a T, exports it, builds it, and looks at what comes back."""

import json
import math
import subprocess
import sys
from pathlib import Path

import bpy
import numpy
from mathutils import Vector
from mathutils.geometry import interpolate_bezier

sys.dont_write_bytecode = True
sys.path.append(str(Path(__file__).parents[2] / "integrations/blender"))
# Debian 12 pairs Blender's glTF importer with a NumPy that has dropped this name.
numpy.bool = bool


def draw(name, road_type, knots, location):
    curve = bpy.data.curves.new(name, "CURVE")
    curve.dimensions = "3D"
    curve.bevel_depth = 2
    spline = curve.splines.new("BEZIER")
    spline.bezier_points.add(len(knots) - 1)
    for point, (x, y) in zip(spline.bezier_points, knots):
        point.co = (x, y, 0)
        point.handle_left_type = point.handle_right_type = "AUTO"
    item = bpy.data.objects.new(name, curve)
    item["type"] = road_type
    item.location = location
    bpy.context.scene.collection.objects.link(item)
    return item


def places_on(item):
    knots = item.data.splines[0].bezier_points
    for a, b in zip(knots, knots[1:]):
        for place in interpolate_bezier(a.co, a.handle_right, b.handle_left, b.co, 30)[1:-1]:
            yield item.matrix_world @ place


def height_on(item, place):
    start = item.matrix_world.inverted() @ Vector((place.x, place.y, 500))
    hit, at, normal, _ = item.ray_cast(start, (0, 0, -1))
    assert not hit or normal.z > 0, f"{item.name} faces down"
    return (item.matrix_world @ at).z if hit else None


def heights_on(items, place):
    return [z for z in (height_on(item, place) for item in items) if z is not None]


def bakewell(*arguments):
    subprocess.run([sys.argv[-1], *arguments], check=True)


def main():
    import bakewell_roads

    bakewell_roads.register()
    for item in list(bpy.data.objects):
        bpy.data.objects.remove(item)
    curves = [
        draw("bar", "street", [(30, -70), (130, -90), (270, -60)], (0, 0, 0)),
        draw("stem", "lane", [(0, 0), (10, -80), (50, -160)], (130, -90, 0)),
    ]
    assert bpy.ops.export_scene.bakewell_network(filepath=str(Path("roads.geojson").resolve())) == {"FINISHED"}
    assert set(bpy.data.objects) == set(curves)
    bakewell("build")
    assert json.loads(Path("out/roads/drawn/stem.json").read_text())["type"] == "lane"
    assert len(list(Path("out/junctions").rglob("*.glb"))) == 1

    bakewell("preview", "--around", "150", "150")
    for _ in range(2):
        bpy.ops.import_scene.bakewell_preview(filepath=str(Path(".bakewell/preview.glb").resolve()))
    preview = list(bpy.data.collections["Bakewell preview"].objects)
    (terrain,) = [item for item in preview if item.name.startswith("landscape")]
    preview.remove(terrain)
    for path in [*Path("out/engine/roads").rglob("*.glb"), *Path("out/engine/junctions").rglob("*.glb")]:
        bpy.ops.import_scene.gltf(filepath=str(path.resolve()))
    bpy.context.view_layer.update()
    levels = [[item for item in bpy.data.objects if item.name.endswith(f"_LOD{level}")] for level in range(3)]

    for place in (place for curve in curves for place in places_on(curve)):
        ground_z = height_on(terrain, place)
        road_z = max(heights_on(preview, place))
        assert 0.15 < road_z - ground_z < 0.3, f"not clear of the ground at {place}"
        # How far the manual lets each level stray, with the height of the paint.
        for roads, leeway in zip([preview, *levels], (0.001, 0.001, 0.03, 0.06)):
            for aside in (Vector((0, 0, 0)), Vector((1.2, 1.2, 0)), Vector((-1.2, -1.2, 0))):
                assert heights_on(roads, place + aside), f"no road at {place + aside}"
            assert abs(max(heights_on(roads, place)) - road_z) <= leeway, f"a level strays at {place}"
    # The hills of the test's landscape, in Blender's axes.
    far = Vector((40, -250, 0))
    assert abs(height_on(terrain, far) - (10 + 2 * math.sin(far.x / 40) - 0.02 * far.y)) < 0.01
    assert not heights_on(preview, far)
    bakewell_roads.unregister()
    print("The round trip is sound.")


main()
