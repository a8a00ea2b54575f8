"""Checks models by a project's conventions, exports curves as a road network, and loads Bakewell's previews.

It is one file, as that is what Blender installs.

Blender's Y runs north and Bakewell's runs south, so the export negates it, as Blender's glTF importer does on the way
back. The network's manifest entry needs no `flip_y`.
"""

from __future__ import annotations

import dataclasses
import json
import math
import os
import subprocess
import tempfile
import textwrap
from typing import Any, Iterator

import bpy
import numpy
from bpy.props import BoolProperty, IntProperty, StringProperty
from bpy_extras.io_utils import ExportHelper, ImportHelper
from mathutils import Vector, kdtree

bl_info = {
    "name": "Bakewell",
    "description": "Check models, export curves as a road network, and load previews",
    "version": (0, 2, 0),
    "blender": (3, 4, 0),
    "location": "3D Viewport > Sidebar > Bakewell, File > Export, File > Import",
    "category": "Import-Export",
}

ROAD_KEYS = ("type", "one_way", "bridge", "roundabout", "speed_mph", "speed_kph", "priority", "max_gradient")
POINT_SPACING_M = 2.0
MOST_POINTS_A_SEGMENT = 1024
PREVIEW_COLLECTION = "Bakewell preview"
SEVERITY_ICONS = {"error": "CANCEL", "warning": "ERROR", "note": "INFO"}
# Of a place's distance from the origin, plus a metre. The exported file has only a float's precision.
MATCH_TOLERANCE = 1e-5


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


class CheckError(Exception):
    """Why a check could not be made, in words for the artist."""


@dataclasses.dataclass
class Finding:
    severity: str
    message: str
    fix: str
    faces: dict[str, set[int]]  # The numbers of those at fault, by the name of their object.
    unmatched: int  # Triangles at fault that only a modifier makes.


@dataclasses.dataclass
class Verdict:
    title: str = ""
    findings: list[Finding] = dataclasses.field(default_factory=list)


last_verdict = Verdict()


def selected_meshes(context: bpy.types.Context) -> list[bpy.types.Object]:
    return [item for item in context.selected_objects if item.type == "MESH"]


def model_name(context: bpy.types.Context) -> str:
    """The name of the file that the selection would be exported to, less its extension."""
    meshes = selected_meshes(context)
    is_whole_scene = len(meshes) == sum(item.type == "MESH" for item in context.visible_objects)
    name = str(context.scene.bakewell_name)
    if not name and is_whole_scene and bpy.data.filepath:
        name = os.path.splitext(os.path.basename(bpy.data.filepath))[0]
    if not name and meshes:
        name = (context.active_object if context.active_object in meshes else meshes[0]).name
    return name.replace("/", "_").replace("\\", "_")


def export_selection(context: bpy.types.Context, path: str) -> None:
    """With the skeletons that it is bound to."""
    # Debian 12 pairs Blender's glTF exporter with a NumPy that has dropped this name.
    vars(numpy).setdefault("bool", bool)
    skeletons = {item.find_armature() for item in selected_meshes(context)} - {None, *context.selected_objects}
    for skeleton in skeletons:
        skeleton.select_set(True)
    try:
        bpy.ops.export_scene.gltf(
            filepath=path, export_format="GLB", use_selection=True, export_apply=True, export_animations=False
        )
    except RuntimeError as error:
        raise CheckError(f"Blender could not export the selection: {error}") from error
    finally:
        for skeleton in skeletons:
            skeleton.select_set(False)


def ask_bakewell(context: bpy.types.Context, path: str, folder: str) -> list[dict[str, Any]]:
    add_on = context.preferences.addons.get(__name__)
    program = bpy.path.abspath(add_on.preferences.program) if add_on and add_on.preferences.program else "bakewell"
    try:
        command = [program, "-C", folder, "check", path, "--in", ".", "--format", "json"]
        # On Windows a console would otherwise flash up.
        flags = getattr(subprocess, "CREATE_NO_WINDOW", 0)
        answer = subprocess.run(
            command, capture_output=True, encoding="utf-8", errors="replace", check=False, creationflags=flags
        )
    except OSError as error:
        raise CheckError(f"Cannot start {program}. Say where it is under Preferences, Add-ons, Bakewell") from error
    if not answer.stdout:
        raise CheckError(answer.stderr.strip() or "Bakewell stopped with no answer")
    return list(json.loads(answer.stdout)["findings"])


class FaceFinder:
    """Finds the faces that exported triangles came from, by their centres."""

    def __init__(self, objects: list[bpy.types.Object]) -> None:
        self.owners: list[tuple[str, int]] = []
        self.collapsed: list[tuple[str, int]] = []
        for item in objects:
            item.data.calc_loop_triangles()
        self.tree = kdtree.KDTree(sum(len(item.data.loop_triangles) for item in objects))
        for item in objects:
            for triangle in item.data.loop_triangles:
                self.tree.insert(item.matrix_world @ triangle.center, len(self.owners))
                self.owners.append((item.name, triangle.polygon_index))
                if triangle.area == 0:
                    self.collapsed.append(self.owners[-1])
        self.tree.balance()

    def finding_of(self, told: dict[str, Any]) -> Finding:
        # A mistake in the project's settings belongs to no model.
        place = f"{told['file']}, line {told['line']}: " if told["rule"] == "manifest-invalid" else ""
        finding = Finding(told["severity"], place + told["message"], told["fix"], {}, 0)
        names = told.get("names", [])
        # Bakewell drops a triangle with two corners in one as it reads it, and so can only count those.
        owners = list(self.collapsed) if "degenerate triangle" in names else []
        for x, up, south in numpy.reshape(told.get("faces", []), (-1, 3, 3)).mean(axis=1):
            centre = Vector((x, -south, up))
            found = self.tree.find_range(centre, MATCH_TOLERANCE * (1 + centre.length))
            finding.unmatched += not found
            # Of the copies of a face, one is to stay.
            owners += sorted(self.owners[number] for _, number, _ in found)[names.count("doubled face"):]
        for name, face in owners:
            finding.faces.setdefault(name, set()).add(face)
        return finding


def select_faces(context: bpy.types.Context, findings: list[Finding]) -> None:
    """Leaves them selected in Edit Mode, with no others."""
    names = {name for finding in findings for name in finding.faces}
    owners = [item for item in context.visible_objects if item.name in names and item.data.library is None]
    if not owners:
        return
    if context.mode != "OBJECT":
        bpy.ops.object.mode_set(mode="OBJECT")
    for item in owners:
        item.select_set(True)
    context.view_layer.objects.active = owners[0]
    context.tool_settings.mesh_select_mode = (False, False, True)
    # Objects may share a mesh.
    wanted: dict[bpy.types.Mesh, set[int]] = {item.data: set() for item in selected_meshes(context)}
    for item in owners:
        wanted[item.data].update(*(finding.faces.get(item.name, ()) for finding in findings))
    for mesh, faces in wanted.items():
        for elements in (mesh.vertices, mesh.edges):
            elements.foreach_set("select", [False] * len(elements))
        mesh.polygons.foreach_set("select", [number in faces for number in range(len(mesh.polygons))])
    bpy.ops.object.mode_set(mode="EDIT")


class CheckSelection(bpy.types.Operator):
    """Check what is selected by the project's conventions, and select the faces at fault"""

    bl_idname = "object.bakewell_check"
    bl_label = "Check"
    bl_options = {"UNDO"}

    def execute(self, context: bpy.types.Context) -> set[str]:
        name = model_name(context)
        try:
            last_verdict.findings = self.check(context, name)
        except CheckError as error:
            last_verdict.title, last_verdict.findings = "It was not checked.", []
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        count = len(last_verdict.findings)
        last_verdict.title = f"{name}: " + {0: "nothing to mend", 1: "1 finding"}.get(count, f"{count} findings")
        select_faces(context, last_verdict.findings)
        self.report({"WARNING" if count else "INFO"}, last_verdict.title)
        return {"FINISHED"}

    @staticmethod
    def check(context: bpy.types.Context, name: str) -> list[Finding]:
        if not selected_meshes(context):
            raise CheckError("Select the objects to check")
        folder = bpy.path.abspath(context.scene.bakewell_folder or "//")
        if not os.path.isdir(folder):
            raise CheckError("Choose the project's folder that this model is exported to")
        if context.mode != "OBJECT":
            bpy.ops.object.mode_set(mode="OBJECT")
        with tempfile.TemporaryDirectory() as scratch:
            path = os.path.join(scratch, name + ".glb")
            export_selection(context, path)
            told = ask_bakewell(context, path, folder)
        finder = FaceFinder(selected_meshes(context) if any(own["rule"] == "mesh-geometry" for own in told) else [])
        return [finder.finding_of(own) for own in told]


class SelectFaultyFaces(bpy.types.Operator):
    """Select only the faces of this finding. Check again once you have added or deleted any"""

    bl_idname = "object.bakewell_select_faces"
    bl_label = "Select Its Faces"
    bl_options = {"UNDO", "INTERNAL"}

    __annotations__ = {"finding": IntProperty()}

    def execute(self, context: bpy.types.Context) -> set[str]:
        select_faces(context, [last_verdict.findings[self.finding]])
        return {"FINISHED"}


class CheckPanel(bpy.types.Panel):
    bl_idname = "VIEW3D_PT_bakewell"
    bl_label = bl_category = "Bakewell"
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"

    def draw(self, context: bpy.types.Context) -> None:
        self.layout.prop(context.scene, "bakewell_folder")
        self.layout.prop(context.scene, "bakewell_name")
        self.layout.operator(CheckSelection.bl_idname)
        self.layout.label(text=last_verdict.title, translate=False)
        # Blender does not wrap a label, and a letter is about this wide.
        letters = max(20, int(context.region.width / context.preferences.system.ui_scale / 6.5) - 8)
        for number, finding in enumerate(last_verdict.findings):
            column = self.layout.box().column(align=True)
            column.label(text=finding.severity.capitalize(), icon=SEVERITY_ICONS[finding.severity])
            sentences = [finding.message, "To mend it: " + finding.fix]
            if finding.unmatched:
                sentences.append("Some of the faces come from a modifier, and cannot be selected.")
            for line in (line for sentence in sentences for line in textwrap.wrap(sentence, letters)):
                column.label(text=line, translate=False)
            if finding.faces:
                column.operator(SelectFaultyFaces.bl_idname).finding = number


class Preferences(bpy.types.AddonPreferences):
    bl_idname = __name__

    __annotations__ = {
        "program": StringProperty(name="Bakewell", description="Only if it is not on the PATH", subtype="FILE_PATH")
    }

    def draw(self, _context: bpy.types.Context) -> None:
        self.layout.prop(self, "program")


CLASSES = (ExportNetwork, LoadPreview, CheckSelection, SelectFaultyFaces, CheckPanel, Preferences)


def draw_export_entry(menu: bpy.types.Menu, _context: bpy.types.Context) -> None:
    menu.layout.operator(ExportNetwork.bl_idname, text="Bakewell Network (.geojson)")


def draw_import_entry(menu: bpy.types.Menu, _context: bpy.types.Context) -> None:
    menu.layout.operator(LoadPreview.bl_idname, text="Bakewell Preview (.glb)")


def register() -> None:
    for own in CLASSES:
        bpy.utils.register_class(own)
    bpy.types.Scene.bakewell_folder = StringProperty(
        name="Folder", description="Where in the project it is exported to. Default: this file's", subtype="DIR_PATH"
    )
    bpy.types.Scene.bakewell_name = StringProperty(
        name="Name", description="Of the exported file. Default: this file's, or for part of it, the active object's"
    )
    bpy.types.TOPBAR_MT_file_export.append(draw_export_entry)
    bpy.types.TOPBAR_MT_file_import.append(draw_import_entry)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_import.remove(draw_import_entry)
    bpy.types.TOPBAR_MT_file_export.remove(draw_export_entry)
    del bpy.types.Scene.bakewell_folder, bpy.types.Scene.bakewell_name
    for own in reversed(CLASSES):
        bpy.utils.unregister_class(own)
