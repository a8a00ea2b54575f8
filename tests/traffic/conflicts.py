"""Finds the turns that cross or merge from their geometry alone, and checks that something keeps each pair apart."""

from __future__ import annotations

from itertools import combinations, pairwise

from lane_graph import LaneGraph, Phase, Point, Turn

Conflicts = set[tuple[str, str]]

CELL_M = 4
# Paths that are further apart in height are on two levels.
HEADROOM_M = 2.5


def side_of(start: Point, end: Point, point: Point) -> bool:
    return (end[0] - start[0]) * (point[1] - start[1]) > (end[1] - start[1]) * (point[0] - start[0])


def segments_cross(a: Point, b: Point, c: Point, d: Point) -> bool:
    return (
        side_of(a, b, c) != side_of(a, b, d) and side_of(c, d, a) != side_of(c, d, b) and abs(a[2] - c[2]) < HEADROOM_M
    )


def cells_between(one_m: float, other_m: float) -> range:
    return range(int(min(one_m, other_m) // CELL_M), int(max(one_m, other_m) // CELL_M) + 1)


def can_meet(a: Turn, b: Turn) -> bool:
    """Vehicles from one lane follow each other, and trains are kept apart by a game's own block signals."""
    return (a.from_link, a.from_lane) != (b.from_link, b.from_lane) and "rail" not in a.modes & b.modes


def find_conflicts(graph: LaneGraph) -> Conflicts:
    cells: dict[tuple[int, int], list[tuple[Turn, Point, Point]]] = {}
    merging: dict[tuple[str, int], list[Turn]] = {}
    for _, turn in sorted(graph.turns.items()):
        merging.setdefault((turn.to_link, turn.to_lane), []).append(turn)
        for start, end in pairwise(turn.points):
            for column in cells_between(start[0], end[0]):
                for row in cells_between(start[1], end[1]):
                    cells.setdefault((column, row), []).append((turn, start, end))
    conflicts = {(a.id, b.id) for turns in merging.values() for a, b in combinations(turns, 2) if can_meet(a, b)}
    for segments in cells.values():
        for (a, a_start, a_end), (b, b_start, b_end) in combinations(segments, 2):
            if a is not b and segments_cross(a_start, a_end, b_start, b_end) and can_meet(a, b):
                conflicts.add((a.id, b.id))
    return conflicts


def cross_twice(a: Turn, b: Turn) -> bool:
    """As two do that pass each other in a median."""
    crossings = sum(segments_cross(*own, *other) for own in pairwise(a.points) for other in pairwise(b.points))
    return crossings > 1 and (a.to_link, a.to_lane) != (b.to_link, b.to_lane)


def times_of(phases: list[Phase]) -> list[tuple[float, float, float]]:
    """Junctions that share a plan have the same."""
    return [(phase.green_s, phase.amber_s, phase.all_red_s) for phase in phases]


def fault_of_pair(graph: LaneGraph, a: Turn, b: Turn) -> str | None:
    if b.id in a.gives_way_to or a.id in b.gives_way_to:
        return "each gives way to the other" if b.id in a.gives_way_to and a.id in b.gives_way_to else None
    if not a.junction or not b.junction or times_of(graph.phases[a.junction]) != times_of(graph.phases[b.junction]):
        return "neither gives way"
    together = zip(graph.phases[a.junction], graph.phases[b.junction])
    return "green together" if any(a.id in own.turns and b.id in other.turns for own, other in together) else None


def place_of(turn: Turn) -> str:
    return f"at {turn.points[0][0]:.0f}, {turn.points[0][1]:.0f}"


def find_faults(graph: LaneGraph, conflicts: Conflicts) -> list[str]:
    faults = [
        f"{fault}: {a} and {b} {place_of(graph.turns[a])}"
        for a, b in sorted(conflicts)
        if (fault := fault_of_pair(graph, graph.turns[a], graph.turns[b]))
    ]
    for turn in graph.turns.values():
        if turn.junction and not any(turn.id in phase.turns for phase in graph.phases[turn.junction]):
            faults.append(f"never green: {turn.id} {place_of(turn)}")
    return faults
