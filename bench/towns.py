"""Copies of a town, side by side, and edits of its roads."""

from __future__ import annotations

import json
import random
import re
import shutil
import struct
from collections import Counter
from pathlib import Path
from typing import Any


def tile_town(town: Path, project: Path, count: int) -> None:
    """`town` holds height.png at 1 m, roads.geojson in its metres, and a manifest that gives the range of heights."""
    (project / "manifests").mkdir(parents=True)
    (project / "pipeline.yaml").write_text("version: 1\n")
    shutil.copyfile(town / "height.png", project / "height.png")
    (side,) = struct.unpack(">I", (town / "height.png").read_bytes()[16:20])
    (heights,) = re.findall(r"height: (\[.*?\])", next((town / "manifests").glob("*.yaml")).read_text())
    landscapes, features = {}, []
    for number in range(count * count):
        origin = [number % count * side, number // count * side]
        landscapes[f"land{number}"] = {
            "heightmap": "height.png",
            "tile_size": 253,
            "height": json.loads(heights),
            "origin": origin,
        }
        for feature in json.loads((town / "roads.geojson").read_text())["features"]:
            line = feature["geometry"]["coordinates"]
            feature["geometry"]["coordinates"] = [[point[0] + origin[0], point[1] + origin[1]] for point in line]
            feature["id"] = f"{feature['id']}_{number}"
            features.append(feature)
    write_roads(project, features)
    manifest = {"landscapes": landscapes, "networks": {"roads": {"source": "roads.geojson", "preset": "osm"}}}
    (project / "manifests/town.yaml").write_text(json.dumps(manifest))


def read_roads(project: Path) -> list[Any]:
    return list(json.loads((project / "roads.geojson").read_text())["features"])


def write_roads(project: Path, features: list[Any]) -> None:
    (project / "roads.geojson").write_text(json.dumps({"type": "FeatureCollection", "features": features}))


def move_road_point(project: Path, number: int) -> None:
    """By half a metre. Each number picks a residential street in another part of the first copy."""
    features = read_roads(project)
    uses = Counter(tuple(point) for feature in features for point in feature["geometry"]["coordinates"])
    own_points = [
        point
        for feature in features
        if feature["id"].endswith("_0") and feature["properties"].get("highway") == "residential"
        for point in feature["geometry"]["coordinates"][1:-1]
        if uses[tuple(point)] == 1
    ]
    own_points[number * 97 % len(own_points)][0] += 0.5
    write_roads(project, features)


def drag_node(project: Path, dice: random.Random) -> None:
    """With every road that shares it."""
    features = read_roads(project)
    node = list(dice.choice(dice.choice(features)["geometry"]["coordinates"]))
    moved = [round(value + dice.uniform(-12, 12), 2) for value in node]
    for feature in features:
        line = feature["geometry"]["coordinates"]
        feature["geometry"]["coordinates"] = [moved if point == node else point for point in line]
    write_roads(project, features)


def delete_roads(project: Path, dice: random.Random) -> None:
    features = read_roads(project)
    write_roads(project, dice.sample(features, len(features) - 3))


def retag_roads(project: Path, dice: random.Random) -> None:
    features = read_roads(project)
    for tags in ({"highway": "motorway"}, {"highway": "service"}, {"bridge": "yes", "layer": "1"}):
        dice.choice(features)["properties"].update(tags)
    write_roads(project, features)


RANDOM_EDITS = (drag_node, delete_roads, retag_roads)
