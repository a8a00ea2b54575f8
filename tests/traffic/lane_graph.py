"""The lanes, turns and signal phases of a built project, as a game would read them."""

from __future__ import annotations

import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

Point = tuple[float, float, float]

# A two-way road that is narrower is one shared lane, on which two cars cannot pass.
PASSING_WIDTH_M = 4


@dataclass(frozen=True)
class Lane:
    """All of its sections, from one hub to the next."""

    points: list[Point]
    length_m: float
    speed_kph: float
    modes: frozenset[str]


@dataclass(frozen=True)
class Turn:
    id: str
    from_link: str
    from_lane: int
    to_link: str
    to_lane: int
    points: list[Point]
    length_m: float
    advised_kph: float
    modes: frozenset[str]
    gives_way_to: frozenset[str]
    control: str | None
    junction: str | None


@dataclass(frozen=True)
class Phase:
    turns: frozenset[str]
    green_s: float
    amber_s: float
    all_red_s: float


@dataclass(frozen=True)
class LaneGraph:
    drive_on: str
    links: dict[str, list[Lane]]  # From the kerb.
    turns: dict[str, Turn]
    phases: dict[str, list[Phase]]  # By junction.

    def without_priorities(self) -> LaneGraph:
        """Signals still work."""
        turns = {
            name: replace(turn, gives_way_to=frozenset(), control=None) if not turn.junction else turn
            for name, turn in self.turns.items()
        }
        return replace(self, turns=turns)

    def all_green(self) -> LaneGraph:
        phases = {
            junction: [replace(own[0], turns=frozenset().union(*(phase.turns for phase in own)))]
            for junction, own in self.phases.items()
        }
        return replace(self, phases=phases)


def points_of(edge: dict[str, Any]) -> list[Point]:
    return [(x, y, z) for x, y, z in edge["points"]]


def join_sections(sections: list[dict[str, Any]]) -> Lane:
    sections = sorted(sections, key=lambda edge: int(edge["id"].rpartition(".")[2]))
    return Lane(
        points_of(sections[0])[:1] + [point for edge in sections for point in points_of(edge)[1:]],
        sum(edge["length"] for edge in sections),
        sections[0]["speed_kph"],
        frozenset(sections[0]["modes"]),
    )


def read_turn(edge: dict[str, Any]) -> Turn:
    (from_link, from_lane), (to_link, to_lane) = (end.rsplit(":", 1) for end in edge["id"].split(">"))
    return Turn(
        edge["id"],
        from_link,
        int(from_lane),
        to_link,
        int(to_lane),
        points_of(edge),
        edge["length"],
        edge["advised_kph"],
        frozenset(edge["modes"]),
        frozenset(edge["gives_way_to"]),
        edge.get("control"),
        edge.get("junction"),
    )


def read_phases(file: Path) -> list[Phase]:
    phases = json.loads(file.read_text())["phases"]
    return [Phase(frozenset(phase["turns"]), phase["green"], phase["amber"], phase["all_red"]) for phase in phases]


def is_single_track(project: Path, name: str) -> bool:
    road = json.loads((project / f"out/roads/{name}.json").read_text())
    return bool(road["width"] < PASSING_WIDTH_M and not road["one_way"] and "rail" not in road["modes"])


def close_single_tracks(project: Path, edges: list[dict[str, Any]]) -> None:
    """SUMO would send cars along one both ways at once."""
    closed = {name for name in {edge["road"] for edge in edges} if is_single_track(project, name)}
    for edge in edges:
        if {edge["road"], edge["id"].partition(":")[0], *edge.get("by", [])} & closed:
            edge["modes"] = ["cycle"]


def read_lane_graph(project: Path) -> LaneGraph:
    graph = json.loads((project / "out/engine/graph.json").read_text())
    close_single_tracks(project, graph["edges"])
    sections: dict[str, dict[int, list[dict[str, Any]]]] = {}
    for edge in graph["edges"]:
        if edge["kind"] == "lane":
            sections.setdefault(edge["id"].rpartition(":")[0], {}).setdefault(edge["lane"], []).append(edge)
    links = {link: [join_sections(lanes[lane]) for lane in range(len(lanes))] for link, lanes in sections.items()}
    turns = {edge["id"]: read_turn(edge) for edge in graph["edges"] if edge["kind"] == "turn"}
    junctions = sorted({turn.junction for turn in turns.values() if turn.junction})
    phases = {name: read_phases(project / f"out/junctions/{name}.json") for name in junctions}
    return LaneGraph(graph["drive_on"], links, turns, phases)
