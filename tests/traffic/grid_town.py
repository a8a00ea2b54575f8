"""A project with a mapped town on flat ground that has one junction of each sort."""

from __future__ import annotations

import json
import math
import struct
import zlib
from pathlib import Path
from xml.etree import ElementTree

from sumo_network import add

Place = tuple[float, float]  # Metres east and south of the world's corner.

LONGITUDE_DEG = 9
LATITUDE_DEG = 47
M_PER_DEG = 111_200
SIDE_M = 800
SPACING_M = 2
ROUNDABOUT_RADIUS_M = 18
# The dual carriageway's two halves, with too little room between them for a car to wait.
UPPER_M, LOWER_M = 392, 408


class Map:
    """Ways meet where they name the same place."""

    def __init__(self) -> None:
        self.root = ElementTree.Element("osm", version="0.6")
        self.nodes: dict[Place, ElementTree.Element] = {}

    def add_tagged(self, kind: str, tags: dict[str, str]) -> ElementTree.Element:
        element = add(self.root, kind, id=len(self.root) + 1)
        for key, value in tags.items():
            add(element, "tag", k=key, v=value)
        return element

    def node(self, place: Place, **tags: str) -> str:
        """Tags go with the first mention."""
        if place not in self.nodes:
            east_deg = (place[0] - SIDE_M / 2) / M_PER_DEG / math.cos(math.radians(LATITUDE_DEG))
            south_deg = (place[1] - SIDE_M / 2) / M_PER_DEG
            node = self.nodes[place] = self.add_tagged("node", tags)
            node.attrib.update(lat=f"{LATITUDE_DEG - south_deg:.7f}", lon=f"{LONGITUDE_DEG + east_deg:.7f}")
        return self.nodes[place].attrib["id"]

    def way(self, places: list[Place], **tags: str) -> str:
        nodes = [self.node(place) for place in places]
        way = self.add_tagged("way", tags)
        for node in nodes:
            add(way, "nd", ref=node)
        return way.attrib["id"]

    def restrict(self, restriction: str, from_way: str, via: Place, to_way: str) -> None:
        relation = self.add_tagged("relation", {"type": "restriction", "restriction": restriction})
        add(relation, "member", type="way", ref=from_way, role="from")
        add(relation, "member", type="node", ref=self.node(via), role="via")
        add(relation, "member", type="way", ref=to_way, role="to")

    def write(self, file: Path) -> None:
        self.root[:] = sorted(self.root, key=lambda element: ("node", "way", "relation").index(element.tag))
        ElementTree.indent(self.root)
        ElementTree.ElementTree(self.root).write(file, encoding="UTF-8", xml_declaration=True)


def draw_map(drive_on: str) -> Map:
    """Drawn for driving on the right. For the left its one-way roads are reversed."""
    town = Map()
    flow = 1 if drive_on == "right" else -1
    for place in (400, 250), (400, UPPER_M), (400, LOWER_M):
        town.node(place, highway="traffic_signals")
    town.node((200, 238), highway="stop", direction="forward")
    town.node((200, 262), highway="stop", direction="backward")
    town.node((400, 112), highway="give_way", direction="backward")
    town.node((300, 550), barrier="bollard")
    for x in 200, 400, 600:
        town.node((x, 630), railway="level_crossing")

    ring = [
        (round(600 + ROUNDABOUT_RADIUS_M * math.cos(rad), 2), round(250 - ROUNDABOUT_RADIUS_M * math.sin(rad), 2))
        for rad in (math.tau * step / 16 for step in range(17))
    ]
    east, north, west, south = ring[:16:4]
    town.way(ring[::flow], highway="secondary", junction="roundabout")

    dual = {"highway": "primary", "oneway": "yes", "lanes": "2"}
    arrows = {"turn:lanes": "left;through|through;right"}
    eastward: list[Place] = [(80, 400), *((x, LOWER_M) for x in (130, 200, 400, 600, 670)), (720, 400)]
    for places in eastward[::flow], [(x, UPPER_M + LOWER_M - y) for x, y in eastward][::-flow]:
        town.way(places[:4], **dual, **arrows)
        town.way(places[3:], **dual)
    town.way([(20, 400), (80, 400)], highway="primary")
    town.way([(720, 400), (780, 400)], highway="primary")

    town.way([(200, 100), (400, 100), (600, 100), (720, 100)], highway="residential")
    town.way([(80, 250), (200, 250), (400, 250), west], highway="secondary")
    town.way([east, (720, 250)], highway="secondary")
    town.way([(200, 550), (300, 550), (400, 550)], highway="residential")
    side_street = town.way([(400, 550), (600, 550)], highway="residential")
    town.way([(200, 710), (400, 710), (600, 710)], highway="residential")

    town.way([(200, y) for y in (100, 238, 250, 262, UPPER_M, LOWER_M, 550, 630, 710)], highway="residential")
    main_street = town.way([(400, y) for y in (30, 100, 112, 250, UPPER_M, LOWER_M, 550)], highway="tertiary")
    town.way([(400, y) for y in (550, 630, 710)], highway="tertiary")
    town.way([(600, 30), (600, 100), north], highway="residential")
    town.way([south, *((600, y) for y in (UPPER_M, LOWER_M, 550, 630, 710))], highway="residential")
    town.restrict("no_left_turn", main_street, (400, 550), side_street)
    town.way([(x, 630) for x in (20, 200, 400, 600, 780)], railway="rail")
    return town


def flat_png(side: int) -> bytes:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = struct.pack(">IIBBBBB", side, side, 16, 0, 0, 0, 0)
    rows = zlib.compress((b"\0" + b"\x80\0" * side) * side)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + header) + chunk(b"IDAT" + rows) + chunk(b"IEND")


def write_grid_town(project: Path, drive_on: str) -> None:
    manifest = {
        "world": {"centre": [LONGITUDE_DEG, LATITUDE_DEG], "size": [SIDE_M, SIDE_M]},
        "landscapes": {"land": {"heightmap": "ground.png", "spacing": SPACING_M, "height": [0, 200]}},
        "networks": {"town": {"source": "map.osm", "preset": "osm"}},
        "engine": {"graph": True},
    }
    for folder in "manifests", "rules":
        (project / folder).mkdir(parents=True)
    (project / "pipeline.yaml").write_text("version: 1\n")
    (project / "manifests/town.yaml").write_text(json.dumps(manifest))
    (project / "rules/traffic.yaml").write_text(f"drive_on: {drive_on}\n")
    (project / "ground.png").write_bytes(flat_png(SIDE_M // SPACING_M + 1))
    draw_map(drive_on).write(project / "map.osm")
