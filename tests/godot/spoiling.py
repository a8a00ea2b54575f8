"""Gives a built world the faults that the trials are there to find."""

from __future__ import annotations

import hashlib
import json
import struct
from collections.abc import Callable
from pathlib import Path
from typing import Any

Json = dict[str, Any]
Spoiler = Callable[[Json], None]

GLB_JSON_START = 20


def edited_glb(glb: bytes, edit: Spoiler) -> bytes:
    (size,) = struct.unpack_from("<I", glb, 12)
    document = json.loads(glb[GLB_JSON_START:GLB_JSON_START + size])
    edit(document)
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + glb[GLB_JSON_START + size:]
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def spoilt_world(world_file: Path, source: str, edit: Spoiler) -> Path:
    """A second world.json, in which each cell's collision is an edited copy of its file `source`."""
    world = json.loads(world_file.read_text())
    for cell in world["cells"]:
        glb = edited_glb((world_file.parent / cell[source]).read_bytes(), edit)
        cell["collision"] += ".spoilt"
        cell["hashes"]["collision"] = hashlib.sha256(glb).hexdigest()
        (world_file.parent / cell["collision"]).write_bytes(glb)
    spoilt = world_file.with_name("spoilt.json")
    spoilt.write_text(json.dumps(world))
    return spoilt


def sink(name: str, depth_m: float) -> Spoiler:
    def edit(document: Json) -> None:
        for node in document["nodes"]:
            if node["name"] == f"{name}-colonly":
                node["translation"] = [0, -depth_m, 0]

    return edit


def take_for_terrain(proxy: Json) -> None:
    """A proxy's ground has no holes."""
    root = proxy["nodes"][0]
    root["children"] = [1]
    proxy["nodes"].append({"name": "terrain-colonly", "mesh": root.pop("mesh")})
