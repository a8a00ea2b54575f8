"""Writes a lane graph as a SUMO network. netconvert is not used, since it would work out a right of way of its own.

Who waits (`response`) comes only from `gives_way_to`, and the lights only from the phases. Who can collide (`foes`)
comes only from the geometry. SUMO knows one point of conflict for each pair of turns, and drives into the other where
there are two. Such a pair gives way here like any other, but only `find_faults` judges it.
"""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from statistics import fmean
from xml.etree import ElementTree

from conflicts import Conflicts, cross_twice
from lane_graph import LaneGraph, Point, Turn

VEHICLE_CLASSES = {"car": "passenger", "bus": "bus", "cycle": "bicycle", "rail": "rail"}
KPH_PER_M_S = 3.6
# SUMO has no lane shorter than this.
LEAST_LENGTH_M = 0.1

LinkEnd = tuple[str, str]


def add(parent: ElementTree.Element, tag: str, **attributes: object) -> ElementTree.Element:
    """`from_` stands for `from`."""
    return ElementTree.SubElement(parent, tag, {key.rstrip("_"): str(value) for key, value in attributes.items()})


def lane_name(link: str, lane: int) -> str:
    return f"{link}_{lane}"


def number_hubs(graph: LaneGraph, conflicts: Conflicts) -> dict[LinkEnd, int]:
    """The graph names no hubs. One is the link ends that turns join, with those of the turns that they meet."""
    parents = {(link, end): (link, end) for link in graph.links for end in ("start", "finish")}

    def root_of(end: LinkEnd) -> LinkEnd:
        while parents[end] != end:
            parents[end] = parents[parents[end]]
            end = parents[end]
        return end

    for turn in graph.turns.values():
        parents[root_of((turn.to_link, "start"))] = root_of((turn.from_link, "finish"))
    for a, b in conflicts | {(turn.id, other) for turn in graph.turns.values() for other in turn.gives_way_to}:
        parents[root_of((graph.turns[a].from_link, "finish"))] = root_of((graph.turns[b].from_link, "finish"))
    numbers: dict[LinkEnd, int] = {}
    return {end: numbers.setdefault(root_of(end), len(numbers)) for end in parents}


def bits(flags: Iterable[bool]) -> str:
    return "".join("01"[flag] for flag in flags)[::-1]


class SumoNetwork:
    def __init__(self, graph: LaneGraph, conflicts: Conflicts) -> None:
        self.graph = graph
        self.conflicts = {(a, b) for a, b in conflicts if not cross_twice(graph.turns[a], graph.turns[b])}
        self.hubs = number_hubs(graph, conflicts)
        self.turns_at: dict[int, list[Turn]] = {hub: [] for hub in self.hubs.values()}
        self.signalled: dict[str, list[Turn]] = {junction: [] for junction in graph.phases}
        self.inner_edges: dict[str, str] = {}
        # SUMO numbers a junction's requests lane by lane.
        for turn in sorted(graph.turns.values(), key=lambda turn: (turn.from_link, turn.from_lane)):
            hub = self.hubs[turn.from_link, "finish"]
            self.inner_edges[turn.id] = f":{hub}_{len(self.turns_at[hub])}"
            self.turns_at[hub].append(turn)
            if turn.junction:
                self.signalled[turn.junction].append(turn)
        self.root = ElementTree.Element("net", version="1.9", lefthand=str(graph.drive_on == "left").lower())
        self.add_edges()
        self.add_lights()
        self.add_junctions()
        self.add_connections()

    def write(self, file: Path) -> None:
        ElementTree.indent(self.root)
        ElementTree.ElementTree(self.root).write(file)

    def in_our_names(self, text: str) -> str:
        """SUMO's messages quote a turn as the lane of an inner edge."""
        turns = {lane_name(edge, 0): turn for turn, edge in self.inner_edges.items()}
        return "'".join(turns.get(part, part) for part in text.split("'"))

    @staticmethod
    def add_lane(
        edge: ElementTree.Element, points: list[Point], length_m: float, speed_kph: float, modes: frozenset[str]
    ) -> None:
        add(
            edge,
            "lane",
            id=lane_name(edge.attrib["id"], len(edge)),
            index=len(edge),
            allow=" ".join(name for mode, name in VEHICLE_CLASSES.items() if mode in modes),
            speed=speed_kph / KPH_PER_M_S,
            length=max(length_m, LEAST_LENGTH_M),
            # SUMO's y is north.
            shape=" ".join(f"{x},{-y}" for x, y, _ in points),
        )

    def add_edges(self) -> None:
        for name, turn in ((name, self.graph.turns[turn]) for turn, name in self.inner_edges.items()):
            edge = add(self.root, "edge", id=name, function="internal")
            self.add_lane(edge, turn.points, turn.length_m, turn.advised_kph, turn.modes)
        for link, lanes in self.graph.links.items():
            edge = add(self.root, "edge", id=link, from_=self.hubs[link, "start"], to=self.hubs[link, "finish"])
            # SUMO takes the lanes of an edge to be of one length.
            length_m = fmean(lane.length_m for lane in lanes)
            for lane in lanes:
                self.add_lane(edge, lane.points, length_m, lane.speed_kph, lane.modes)

    def add_lights(self) -> None:
        for junction, turns in self.signalled.items():
            logic = add(self.root, "tlLogic", id=junction, type="static", programID=0, offset=0)
            for phase in self.graph.phases[junction]:
                # A small g is a green that gives way.
                green = "".join("Gg"[bool(turn.gives_way_to)] if turn.id in phase.turns else "r" for turn in turns)
                amber = "".join("r" if light == "r" else "y" for light in green)
                red = "r" * len(turns)
                for state, time_s in (green, phase.green_s), (amber, phase.amber_s), (red, phase.all_red_s):
                    if time_s > 0:
                        add(logic, "phase", duration=time_s, state=state)

    def add_junctions(self) -> None:
        places = {
            hub: self.graph.links[link][0].points[0 if end == "start" else -1] for (link, end), hub in self.hubs.items()
        }
        for hub, turns in self.turns_at.items():
            junction = add(
                self.root,
                "junction",
                id=hub,
                type="traffic_light" if any(turn.junction for turn in turns) else "priority" if turns else "dead_end",
                x=places[hub][0],
                y=-places[hub][1],
                incLanes=" ".join(dict.fromkeys(lane_name(turn.from_link, turn.from_lane) for turn in turns)),
                intLanes=" ".join(lane_name(self.inner_edges[turn.id], 0) for turn in turns),
            )
            for index, turn in enumerate(turns):
                response = bits(other.id in turn.gives_way_to for other in turns)
                foes = bits((min(turn.id, other.id), max(turn.id, other.id)) in self.conflicts for other in turns)
                add(junction, "request", index=index, response=response, foes=foes, cont=0)

    def add_connections(self) -> None:
        for turn in (turn for turns in self.turns_at.values() for turn in turns):
            inner = self.inner_edges[turn.id]
            onward = {"to": turn.to_link, "toLane": turn.to_lane, "dir": "s"}
            state = "s" if turn.control == "stop" else "m" if turn.gives_way_to else "M"
            entry = add(self.root, "connection", from_=turn.from_link, fromLane=turn.from_lane, state=state, **onward)
            entry.set("via", lane_name(inner, 0))
            if turn.junction:
                entry.attrib.update(tl=turn.junction, linkIndex=str(self.signalled[turn.junction].index(turn)))
            add(self.root, "connection", from_=inner, fromLane=0, state="M", **onward)
