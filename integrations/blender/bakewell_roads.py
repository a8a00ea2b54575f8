"""Exports curves as a Bakewell road network, and loads Bakewell's previews.

Blender's Y runs north and Bakewell's runs south, so the export negates it, as Blender's glTF importer does on the way
back. The network's manifest entry needs no `flip_y`.
"""

from __future__ import annotations

import json
import math
import os
from typing import Any, Iterator

import bpy
from bpy.props import BoolProperty, StringProperty
from bpy_extras.io_utils import ExportHelper, ImportHelper

bl_info = {
    "name": "Bakewell roads",
    "description": "Export curves as a road network, and load previews",
    "version": (0, 1, 0),
    "blender": (3, 4, 0),
    "location": "File > Export, File > Import",
    "category": "Import-Export",
}

ROAD_KEYS = ("type", "one_way", "bridge", "roundabout", "speed_mph", "speed_kph", "priority", "max_gradient")
POINT_SPACING_M = 2.0
MOST_POINTS_A_SEGMENT = 1024
PREVIEW_COLLECTION = "Bakewell preview"


def sample_spline(source: bpy.types.Object, index: int, unit_m: float) -> list[list[float]]:
    """One spline's centreline in Bakewell's metres, whatever its bevel or extrusion."""
    curve = source.data.copy()
    holder = bpy.data.objects.new("Bakewell sample", curve)
    try:
        curve.dimensions = "3D"
        curve.bevel_object = None
        curve.bevel_depth = curve.extrude = curve.offset = 0
        for other in [spline for number, spline in enumerate(curve.splines) if number != index]:
            curve.splines.remove(other)
        spline = curve.splines[0]
        segments = max(1, len(spline.bezier_points) + len(spline.points) - 1)
        length_m = spline.calc_length() * max(source.matrix_world.to_scale(), key=abs) * unit_m
        spline.resolution_u = min(MOST_POINTS_A_SEGMENT, max(4, math.ceil(abs(length_m) / segments / POINT_SPACING_M)))
        places = [(source.matrix_world @ vertex.co) * unit_m for vertex in holder.to_mesh().vertices]
        points = [[round(place.x, 3), round(-place.y, 3) + 0.0, round(place.z, 3)] for place in places]
        return points + points[:1] if spline.use_cyclic_u else points
    finally:
        bpy.data.objects.remove(holder)
        bpy.data.curves.remove(curve)


def features_of(source: bpy.types.Object, default_type: str, unit_m: float) -> Iterator[dict[str, Any]]:
    properties: dict[str, Any] = {"type": default_type}
    for owner in (source.data, source):
        properties.update({key: owner[key] for key in ROAD_KEYS if isinstance(owner.get(key), (str, int, float))})
    count = len(source.data.splines)
    for index in range(count):
        points = sample_spline(source, index, unit_m)
        if len(points) >= 2:
            yield {
                "type": "Feature",
                "id": source.name if index == 0 else f"{source.name}-{index + 1}",
                "properties": properties,
                "geometry": {"type": "LineString", "coordinates": points},
            }


def write_network(path: str, features: list[dict[str, Any]]) -> None:
    """A road to a line, for diffs. The file appears whole, as `bakewell watch` may be reading."""
    lines = ",\n".join(json.dumps(feature, ensure_ascii=False) for feature in features)
    with open(path + ".part", "w", encoding="utf-8") as file:
        file.write('{"type": "FeatureCollection", "features": [\n' + lines + "\n]}\n")
    os.replace(path + ".part", path)


class ExportNetwork(bpy.types.Operator, ExportHelper):
    """Write the visible curves as roads. A custom property called `type` gives each one's type"""

    bl_idname = "export_scene.bakewell_network"
    bl_label = "Export Bakewell Network"
    filename_ext = ".geojson"

    # Blender reads an operator's settings from annotations that are values, not types.
    __annotations__ = {
        "filter_glob": StringProperty(default="*.geojson", options={"HIDDEN"}),
        "selected_only": BoolProperty(name="Selected Only"),
        "default_type": StringProperty(name="Default Type", default="street"),
    }

    def execute(self, context: bpy.types.Context) -> set[str]:
        context.view_layer.update()
        objects = context.selected_objects if self.selected_only else context.visible_objects
        curves = sorted((item for item in objects if item.type == "CURVE"), key=lambda item: str(item.name))
        for curve in curves:
            curve.update_from_editmode()
        unit_m = context.scene.unit_settings.scale_length
        features = [feature for curve in curves for feature in features_of(curve, self.default_type, unit_m)]
        if not features:
            self.report({"ERROR"}, "There is no curve to export. Draw one, or show or select those that you have")
            return {"CANCELLED"}
        try:
            write_network(self.filepath, features)
        except OSError as error:
            self.report({"ERROR"}, f"Cannot write {self.filepath}: {error.strerror}")
            return {"CANCELLED"}
        self.report({"INFO"}, f"Exported {len(features)} roads")
        return {"FINISHED"}


class LoadPreview(bpy.types.Operator, ImportHelper):
    """Load a scene from `bakewell preview`, in place of the last one"""

    bl_idname = "import_scene.bakewell_preview"
    bl_label = "Load Bakewell Preview"
    bl_options = {"UNDO"}
    filename_ext = ".glb"

    __annotations__ = {"filter_glob": StringProperty(default="*.glb", options={"HIDDEN"})}

    def execute(self, context: bpy.types.Context) -> set[str]:
        before = set(bpy.data.objects)
        if bpy.ops.import_scene.gltf(filepath=self.filepath) != {"FINISHED"}:
            return {"CANCELLED"}
        loaded = set(bpy.data.objects) - before
        # Only what an earlier preview brought, wherever it has been moved to.
        for old in [item for item in before if item.get("bakewell_preview")]:
            bpy.data.objects.remove(old)
        collection = bpy.data.collections.get(PREVIEW_COLLECTION) or bpy.data.collections.new(PREVIEW_COLLECTION)
        if collection.name not in context.scene.collection.children:
            context.scene.collection.children.link(collection)
        for item in loaded:
            item["bakewell_preview"] = True
            for other in item.users_collection:
                other.objects.unlink(item)
            collection.objects.link(item)
        return {"FINISHED"}


def draw_export_entry(menu: bpy.types.Menu, _context: bpy.types.Context) -> None:
    menu.layout.operator(ExportNetwork.bl_idname, text="Bakewell Network (.geojson)")


def draw_import_entry(menu: bpy.types.Menu, _context: bpy.types.Context) -> None:
    menu.layout.operator(LoadPreview.bl_idname, text="Bakewell Preview (.glb)")


def register() -> None:
    bpy.utils.register_class(ExportNetwork)
    bpy.utils.register_class(LoadPreview)
    bpy.types.TOPBAR_MT_file_export.append(draw_export_entry)
    bpy.types.TOPBAR_MT_file_import.append(draw_import_entry)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_import.remove(draw_import_entry)
    bpy.types.TOPBAR_MT_file_export.remove(draw_export_entry)
    bpy.utils.unregister_class(LoadPreview)
    bpy.utils.unregister_class(ExportNetwork)
