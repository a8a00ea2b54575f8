#!/usr/bin/env python3
"""Compares the car turns and signals of a project's lane graph with those that SUMO's netconvert makes of its map.

Junctions are matched by OSM node. Turns are from way to way, whatever their lanes, and U-turns are left out.
netconvert 1.15 leaves roads open whatever their access tags, so turns are also compared on the arms open in both.
"""

from __future__ import annotations

import argparse
import json
import math
import re
import resource
import subprocess
import tempfile
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple
from xml.etree import ElementTree

Place = tuple[float, float]
Causes = dict[str, list[str]]

EQUATOR_RADIUS_M = 6_378_137
ECCENTRICITY_SQUARED = 0.00669438
NETCONVERT_MEMORY_BYTES = 4 << 30
# From the middle of a hub's turns to its node. A slip road's lanes end well short of it.
NODE_REACH_M = 150
SIGNAL_REACH_M = 40
HAIRPIN_DEG = 115
ACCESS_KEYS = ("motorcar", "motor_vehicle", "vehicle", "access")
# Signals are mapped at stop lines, and one set may serve several nodes.
SIGNAL_OPTIONS = ["--junctions.join", "--max-join-ids", "1000", "--tls.guess-signals", "--tls.discard-simple"]
SIGNAL_OPTIONS += ["--tls.guess-signals.dist", str(SIGNAL_REACH_M)]
# It guesses signals only where every approach has one, and would count footways and tramlines among those.
ROADS_ONLY = ["--keep-edges.by-vclass", "passenger,delivery,bus"]


class Stream(NamedTuple):
    """One direction of an OSM way."""

    way: str
    forward: bool

    def __str__(self) -> str:
        return f"w{self.way}{'+' if self.forward else '-'}"


Turn = tuple[Stream, Stream]


@dataclass
class Junction:
    nodes: set[str]
    turns: set[Turn] = field(default_factory=set)
    signalled: bool = False


def tags_of(element: ElementTree.Element) -> dict[str, str]:
    return {tag.attrib["k"]: tag.attrib["v"] for tag in element.iter("tag")}


def project(longitude_deg: float, latitude_deg: float, centre_deg: Place) -> Place:
    """Metres east and south of the centre. The first terms of a transverse Mercator are ample for a city."""
    latitude = math.radians(latitude_deg)
    east, north = math.radians(longitude_deg - centre_deg[0]), math.radians(latitude_deg - centre_deg[1])
    squeeze = 1 - ECCENTRICITY_SQUARED * math.sin(latitude) ** 2
    x = EQUATOR_RADIUS_M / math.sqrt(squeeze) * math.cos(latitude) * east
    return x, -EQUATOR_RADIUS_M * (1 - ECCENTRICITY_SQUARED) / squeeze**1.5 * north - x * east * math.sin(latitude) / 2


class Map:
    def __init__(self, file: Path, centre_deg: Place, size_m: Place) -> None:
        root = ElementTree.parse(file).getroot()
        self.size_m = size_m
        self.places: dict[str, Place] = {}
        self.node_tags = {node.attrib["id"]: tags_of(node) for node in root.iter("node")}
        for node in root.iter("node"):
            x, y = project(float(node.attrib["lon"]), float(node.attrib["lat"]), centre_deg)
            self.places[node.attrib["id"]] = (x + size_m[0] / 2, y + size_m[1] / 2)
        self.way_tags = {way.attrib["id"]: tags_of(way) for way in root.iter("way")}
        self.way_nodes = {
            way.attrib["id"]: [nd.attrib["ref"] for nd in way.iter("nd") if nd.attrib["ref"] in self.places]
            for way in root.iter("way")
        }
        self.signals = [node for node, tags in self.node_tags.items() if tags.get("highway") == "traffic_signals"]
        self.restricted_from = {
            member.attrib["ref"]
            for relation in root.iter("relation")
            for member in relation.iter("member")
            if tags_of(relation).get("type") == "restriction" and member.attrib["role"] == "from"
        }

    def is_in_world(self, node: str) -> bool:
        return all(0 <= at_m <= side_m for at_m, side_m in zip(self.places[node], self.size_m))

    def heading_rad(self, stream: Stream, nodes: set[str], arriving: bool) -> float:
        steps = pairwise(self.way_nodes[stream.way][:: 1 if stream.forward else -1])
        at_junction = ([self.places[node] for node in step] for step in steps if step[arriving] in nodes)
        start, end = next(at_junction, [(0, 0)] * 2)
        return math.atan2(end[1] - start[1], end[0] - start[0])


def run_netconvert(osm: Path, options: list[str]) -> ElementTree.Element:
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder) / "net.xml"
        subprocess.run(
            ["netconvert", "--xml-validation", "never", "--no-warnings", "--osm-files", osm, "-o", output, *options],
            check=True,
            stdout=subprocess.DEVNULL,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (NETCONVERT_MEMORY_BYTES,) * 2),
        )
        return ElementTree.parse(output).getroot()


def takes_cars(edge: ElementTree.Element, lane: ElementTree.Element) -> bool:
    # netconvert gives all service roads to delivery vans alone.
    vehicle = "delivery" if edge.get("type") == "highway.service" else "passenger"
    allowed, barred = lane.get("allow", "all").split(), lane.get("disallow", "").split()
    return bool({vehicle, "all"} & set(allowed)) and not {vehicle, "all"} & set(barred)


class PeerNetwork:
    """netconvert's network with no nodes joined, so that its junctions have the names of OSM nodes."""

    def __init__(self, root: ElementTree.Element) -> None:
        edges = [edge for edge in root.iter("edge") if "from" in edge.attrib]
        lanes = {lane.attrib["id"] for edge in edges for lane in edge.iter("lane") if takes_cars(edge, lane)}
        self.ends = {edge.attrib["id"]: (edge.attrib["from"], edge.attrib["to"]) for edge in edges}
        self.nodes = {node for ends in self.ends.values() for node in ends}
        self.arriving: dict[str, set[str]] = defaultdict(set)
        self.neighbours: dict[str, set[str]] = defaultdict(set)
        self.streams = set()
        for edge in {lane.rpartition("_")[0] for lane in lanes}:
            start, end = self.ends[edge]
            self.arriving[end].add(edge)
            self.neighbours[start].add(end)
            self.neighbours[end].add(start)
            self.streams.add(self.stream_of(edge))
        self.onward: dict[str, set[str]] = defaultdict(set)
        self.u_turns: set[Turn] = set()
        for link in (connection.attrib for connection in root.iter("connection")):
            if {f"{link['from']}_{link['fromLane']}", f"{link['to']}_{link['toLane']}"} <= lanes:
                if link["dir"] == "t":
                    self.u_turns.add((self.stream_of(link["from"]), self.stream_of(link["to"])))
                else:
                    self.onward[link["from"]].add(link["to"])

    @staticmethod
    def stream_of(edge: str) -> Stream:
        return Stream(edge.lstrip("-").partition("#")[0], not edge.startswith("-"))

    def turns_through(self, nodes: set[str]) -> set[Turn]:
        turns = set()
        for entry in (edge for node in nodes for edge in self.arriving[node] if self.ends[edge][0] not in nodes):
            reached = list(self.onward[entry])
            for edge in reached:
                if self.ends[edge][1] in nodes:
                    reached += self.onward[edge] - set(reached)
                else:
                    turns.add((self.stream_of(entry), self.stream_of(edge)))
        return turns


def read_signalled(root: ElementTree.Element) -> dict[str, tuple[str, bool]]:
    """For each OSM node, the joined junction that holds it, and whether that has signals."""
    return {
        node: (junction.attrib["id"], junction.attrib["type"].startswith("traffic_light"))
        for junction in root.iter("junction")
        if junction.attrib["type"] != "internal"
        for node in re.findall(r"-?\d+", junction.attrib["id"])
    }


def links_of(turn: dict[str, Any]) -> list[str]:
    return [end.rpartition(":")[0] for end in turn["id"].split(">")]


def stream_of_link(link: str, osm: Map) -> Stream:
    ((way, direction),) = re.findall(r"/w(\d+)[-.\d]*:([fb])\d+$", link)
    # A road runs with its traffic.
    return Stream(way, (direction == "f") != (osm.way_tags[way].get("oneway") == "-1"))


def group_by_hub(turns: list[dict[str, Any]]) -> list[list[dict[str, Any]]]:
    """Turns are at one hub if they share the end of a link, in either direction."""
    hubs: dict[tuple[str, bool], list[dict[str, Any]]] = {}

    def ends_of(turn: dict[str, Any]) -> list[tuple[str, bool]]:
        return [
            (re.sub(r":[fb](\d+)$", r":\1", link), link.rpartition(":")[2].startswith("f") == arriving)
            for link, arriving in zip(links_of(turn), (True, False))
        ]

    for turn in turns:
        first, second = (hubs.get(end, []) for end in ends_of(turn))
        joined = [turn, *first, *([] if second is first else second)]
        hubs.update((end, joined) for member in joined for end in ends_of(member))
    return list({id(hub): hub for hub in hubs.values()}.values())


def nodes_of_hub(turns: list[dict[str, Any]], osm: Map, peer: PeerNetwork) -> set[str]:
    """For each of its ways, the node that most of the others share, and of those the nearest."""
    middle = [fmean(point[axis] for turn in turns for point in turn["points"]) for axis in (0, 1)]
    links = [link for turn in turns for link in (*links_of(turn), *(f"{road}:f0" for road in turn.get("by", [])))]
    ways = [osm.way_nodes[way] for way in {stream_of_link(link, osm).way for link in links}]
    nodes = set()
    for way in ways:
        ranked = [
            (-sum(node in other for other in ways), distance_m, node)
            for node in peer.nodes.intersection(way)
            if (distance_m := math.dist(osm.places[node], middle)) < NODE_REACH_M
        ]
        nodes |= {min(ranked)[2]} if ranked else set()
    return nodes


def ways_through(turns: list[dict[str, Any]]) -> set[tuple[str, str]]:
    """For cars, from each link in to each link out. Like netconvert's, they run on over any link that lies within."""
    starts, ends = ({links_of(turn)[end] for turn in turns} for end in (0, 1))
    onward: dict[str, set[str]] = defaultdict(set)
    for start, end in (links_of(turn) for turn in turns if "car" in turn["modes"]):
        onward[start].add(end)
    ways = set()
    for entry in starts - ends:
        reached = list(onward[entry])
        for link in reached:
            reached += onward[link] - set(reached)
        ways |= {(entry, link) for link in reached if link not in starts}
    return ways


def read_our_junctions(graph: Path, osm: Map, peer: PeerNetwork) -> tuple[list[Junction], dict[Stream, bool]]:
    """With each stream that was built, and whether cars may use it."""
    edges = [edge for edge in json.loads(graph.read_text())["edges"] if re.search(r"/w\d+[-.\d]*$", edge["road"])]
    streams = {
        stream_of_link(edge["id"].rpartition(":")[0], osm): "car" in edge["modes"]
        for edge in edges
        if edge["kind"] == "lane"
    }
    junctions = []
    for turns in group_by_hub([edge for edge in edges if edge["kind"] == "turn" and "rail" not in edge["modes"]]):
        junction = Junction(nodes_of_hub(turns, osm, peer))
        junction.signalled = any(turn.get("control") == "signal" for turn in turns)
        junction.turns = {(stream_of_link(start, osm), stream_of_link(end, osm)) for start, end in ways_through(turns)}
        arms = {link.replace(":b", ":f") for turn in turns for link in links_of(turn)}
        if len(arms) > 2 and any(len(peer.neighbours[node]) > 2 for node in junction.nodes):
            junctions.append(junction)
    return junctions, streams


def cause_of_stream(stream: Stream, ours: dict[Stream, bool], osm: Map, peer: PeerNetwork) -> str | None:
    if ours.get(stream, False) == (stream in peer.streams):
        return None
    tags = osm.way_tags[stream.way]
    keys = [key + ending for key in ACCESS_KEYS for ending in (":forward" if stream.forward else ":backward", "")]
    access = next(f"{key}={tags[key]}" for key in (*keys, "highway") if key in tags)
    if stream not in peer.streams:
        return f"netconvert has no cars on an arm with {access}"
    if stream in ours:
        return f"Bakewell has no cars on an arm with {access}"
    return "Bakewell has an arm as one-way" if Stream(stream.way, not stream.forward) in ours else "an arm has no lanes"


def cause_of_turn(turn: Turn, junction: Junction, osm: Map) -> str:
    who = "only Bakewell has a turn" if turn in junction.turns else "only netconvert has a turn"
    turn_rad = osm.heading_rad(turn[1], junction.nodes, False) - osm.heading_rad(turn[0], junction.nodes, True)
    if turn[0].way in osm.restricted_from:
        return f"{who} from a way with a restriction"
    if any(key.startswith("turn:lanes") for key in osm.way_tags[turn[0].way]):
        return f"{who} from a way with turn:lanes"
    if any("barrier" in osm.node_tags[node] for node in junction.nodes):
        return f"{who} through a barrier"
    if abs(math.degrees(math.remainder(turn_rad, math.tau))) > HAIRPIN_DEG:
        return f"{who} of over {HAIRPIN_DEG} degrees"
    return f"{who} where Bakewell makes one hub of several nodes" if len(junction.nodes) > 1 else f"{who}, unexplained"


def describe(nodes: set[str], osm: Map) -> str:
    x, y = osm.places[min(nodes)]
    return f"node {min(nodes)} at {x:.0f}, {y:.0f}"


def print_share(label: str, agreeing: int, count: int) -> None:
    print(f"{label}: {agreeing} of {count}" + (f", {agreeing / count:.1%}" if count else ""))


def print_causes(causes: Causes, examples: int) -> None:
    for cause, places in sorted(causes.items(), key=lambda item: -len(item[1])):
        print(f"  {len(places):4} {cause}")
        for place in places[:examples]:
            print(f"         {place}")


def find_unmatched(nodes: set[str], ours: dict[Stream, bool], osm: Map, peer: PeerNetwork) -> Causes:
    unbuilt = {stream.way for stream in peer.streams} - {stream.way for stream in ours}
    causes: Causes = defaultdict(list)
    for node in sorted(nodes):
        ways = sorted(way for way in unbuilt if node in osm.way_nodes[way])
        cause = "an arm has no lanes in Bakewell" if ways else "all its arms have lanes, but no hub was matched"
        causes[cause].append(" ".join([describe({node}, osm), *(f"w{way}" for way in ways)]))
    return causes


def compare_turns(junctions: list[Junction], ours: dict[Stream, bool], osm: Map, peer: PeerNetwork) -> Causes:
    causes: Causes = defaultdict(list)
    differing_on_shared_arms = 0
    for junction in junctions:
        differing = sorted(
            turn
            for turn in (junction.turns ^ peer.turns_through(junction.nodes)) - peer.u_turns
            if turn[1] != Stream(turn[0].way, not turn[0].forward)
        )
        arm_causes = {
            turn: cause for turn in differing for stream in turn if (cause := cause_of_stream(stream, ours, osm, peer))
        }
        on_shared_arms = [turn for turn in differing if turn not in arm_causes]
        differing_on_shared_arms += bool(on_shared_arms)
        for turn in (on_shared_arms or differing)[:1]:
            cause = arm_causes.get(turn) or cause_of_turn(turn, junction, osm)
            causes[cause].append(f"{describe(junction.nodes, osm)}: {turn[0]} > {turn[1]}")
    count = len(junctions)
    print_share("Same turns between the arms that both open to cars", count - differing_on_shared_arms, count)
    print_share("Same turns", count - sum(map(len, causes.values())), count)
    return causes


def cause_of_signals(nodes: set[str], ours: bool, osm: Map) -> str:
    who = "only Bakewell has signals" if ours else "only netconvert has signals"
    near = [
        signal
        for signal in osm.signals
        if any(math.dist(osm.places[signal], osm.places[node]) < SIGNAL_REACH_M for node in nodes)
    ]
    if nodes.intersection(near):
        return f"{who}, mapped on the junction's node"
    return f"{who}, with {('none', 'one', 'several')[min(len(near), 2)]} mapped within {SIGNAL_REACH_M} m"


def compare_signals(junctions: list[Junction], signalled: dict[str, tuple[str, bool]], osm: Map) -> Causes:
    """By netconvert's joined junctions, since neither puts signals at each node inside one."""
    joined: dict[tuple[str, bool], Junction] = {}
    for junction in junctions:
        if held := [signalled[node] for node in sorted(junction.nodes) if node in signalled]:
            whole = joined.setdefault(max(held, key=lambda entry: entry[1]), Junction(set()))
            whole.nodes |= junction.nodes
            whole.signalled |= junction.signalled
    causes: Causes = defaultdict(list)
    for (_, theirs), whole in joined.items():
        if theirs != whole.signalled:
            causes[cause_of_signals(whole.nodes, whole.signalled, osm)].append(describe(whole.nodes, osm))
    differing = sum(map(len, causes.values()))
    either = sum(theirs or whole.signalled for (_, theirs), whole in joined.items())
    print_share("Same answer to whether it has signals", len(joined) - differing, len(joined))
    print_share("Among those where either has signals", either - differing, either)
    return causes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path, help="built with `engine: {graph: true}`")
    parser.add_argument("map", type=Path, help="its map as XML: `osmium cat map.osm.pbf -o map.osm`")
    parser.add_argument("--centre", type=float, nargs=2, required=True, metavar=("LON", "LAT"), help="of its world")
    parser.add_argument("--size", type=float, nargs=2, required=True, metavar=("X", "Y"), help="of its world, in m")
    parser.add_argument("--examples", type=int, default=3, help="junctions to list for each cause")
    arguments = parser.parse_args()
    graph = arguments.project / "out/engine/graph.json"
    side = ["--lefthand"] if json.loads(graph.read_text())["drive_on"] == "left" else []
    osm = Map(arguments.map, arguments.centre, arguments.size)
    peer = PeerNetwork(run_netconvert(arguments.map, side))
    junctions, streams = read_our_junctions(graph, osm, peer)
    theirs = {node for node, others in peer.neighbours.items() if len(others) > 2 and osm.is_in_world(node)}
    matched = {node for junction in junctions for node in junction.nodes}
    print_share("netconvert's junctions in the world that Bakewell has too", len(theirs & matched), len(theirs))
    print_causes(find_unmatched(theirs - matched, streams, osm, peer), arguments.examples)
    print_causes(compare_turns(junctions, streams, osm, peer), arguments.examples)
    signalled = read_signalled(run_netconvert(arguments.map, side + SIGNAL_OPTIONS + ROADS_ONLY))
    print_causes(compare_signals(junctions, signalled, osm), arguments.examples)


if __name__ == "__main__":
    main()
