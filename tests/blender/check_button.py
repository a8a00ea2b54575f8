"""Runs in Blender, in a project's folder: spoils a crate, presses Check, and looks at what is listed and selected."""

import os
import sys
from pathlib import Path
from types import SimpleNamespace

import bmesh
import bpy

sys.dont_write_bytecode = True
sys.path.append(str(Path(__file__).parents[2] / "integrations/blender"))
NAME = "$(crate) &amp; 'co' {0} é"


class Layout:
    """Blender draws no panel without a window, so this takes down what one says."""

    def __init__(self):
        self.lines = []
        self.buttons = []

    def label(self, text, **_):
        self.lines.append(text)

    def operator(self, name):
        self.buttons.append(SimpleNamespace(name=name))
        return self.buttons[-1]

    def prop(self, owner, name):
        getattr(owner, name)

    def box(self):
        return self

    def column(self, **_):
        return self


def panel(add_on):
    layout = Layout()
    preferences = SimpleNamespace(system=SimpleNamespace(ui_scale=1))
    context = SimpleNamespace(scene=bpy.context.scene, region=SimpleNamespace(width=300), preferences=preferences)
    add_on.CheckPanel.draw(SimpleNamespace(layout=layout), context)
    return " ".join(layout.lines), layout.buttons


def selected_faces(item):
    assert item.mode == "EDIT"
    return {face.index for face in bmesh.from_edit_mesh(item.data).faces if face.select}


def refusal():
    try:
        bpy.ops.object.bakewell_check()
    except RuntimeError as error:
        return str(error)
    raise AssertionError("it was checked")


def spoilt_crate():
    """Face 2 is flipped, and face 6, which stands apart, has no area. It is moved, turned and mirrored."""
    bpy.ops.mesh.primitive_cube_add(location=(3, -20, 5), rotation=(0.3, 0.2, 1))
    crate = bpy.context.active_object
    crate.name = NAME
    crate.scale = (-1, 2, 1)
    mesh = bmesh.new()
    mesh.from_mesh(crate.data)
    mesh.faces.ensure_lookup_table()
    mesh.faces[2].normal_flip()
    mesh.faces.new([mesh.verts.new(place) for place in ((4, 0, 0), (4, 0, 0), (5, 0, 0))])
    mesh.to_mesh(crate.data)
    return crate


def main():
    import bakewell_roads as add_on

    add_on.register()
    # The factory's cube stays, sound and not selected.
    crate = spoilt_crate()
    assert "Choose the project's folder" in refusal()
    bpy.context.scene.bakewell_folder = os.path.abspath("props")
    assert "Cannot start bakewell" in refusal()
    os.environ["PATH"] += os.pathsep + os.path.dirname(sys.argv[-1])

    assert bpy.ops.object.bakewell_check() == {"FINISHED"}
    words, buttons = panel(add_on)
    assert f"{NAME}: 4 findings" in words, words
    assert "its name should be 'SM_', then one or more letters." in words, words
    for fault in ("flipped edges", "1 degenerate triangle", "Its pivot is"):
        assert fault in words, words
    assert selected_faces(crate) == {2, 6}, selected_faces(crate)
    each = []
    for button in buttons[1:]:
        bpy.ops.object.bakewell_select_faces(finding=button.finding)
        each.append(selected_faces(crate))
    assert sorted(each, key=min) == [{2}, {6}], each

    # Mended in Edit Mode, and checked from there.
    mesh = bmesh.from_edit_mesh(crate.data)
    mesh.faces.ensure_lookup_table()
    mesh.faces[2].normal_flip()
    bmesh.ops.delete(mesh, geom=[mesh.faces[6]], context="FACES")
    crate.location, crate.rotation_euler = (0, 0, 1), (0, 0, 0)
    bpy.context.scene.bakewell_name = "SM_Crate"
    bpy.ops.object.bakewell_check()
    assert panel(add_on)[0] == "SM_Crate: nothing to mend", panel(add_on)[0]

    mesh = bmesh.new()
    mesh.from_mesh(crate.data)
    bmesh.ops.duplicate(mesh, geom=list(mesh.faces)[:1])
    mesh.to_mesh(crate.data)
    bpy.ops.object.bakewell_check()
    assert "doubled faces" in panel(add_on)[0] and selected_faces(crate) == {6}, selected_faces(crate)

    # Another folder has other conventions, and one has no manifest.
    bpy.context.scene.bakewell_folder = os.path.abspath("props/tiny")
    bpy.ops.object.bakewell_check()
    assert "over the budget of 10" in panel(add_on)[0]
    bpy.context.scene.bakewell_folder = os.path.abspath("rules")
    assert "no manifest would take" in refusal()
    assert panel(add_on)[0] == "It was not checked."
    add_on.unregister()
    print("The button is sound")


main()
