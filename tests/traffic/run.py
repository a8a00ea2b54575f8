#!/usr/bin/env python3
"""Has SUMO drive random trips on lane graphs, with their priorities and phases. None may collide or stick."""

from __future__ import annotations

import argparse
import shutil
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from conflicts import find_conflicts, find_faults
from driving import Demand, drive
from grid_town import write_grid_town
from lane_graph import LaneGraph, read_lane_graph
from sumo_network import SumoNetwork

REPOSITORY = Path(__file__).resolve().parents[2]
MOST_FAULTS_SHOWN = 20
# Long enough for a spoilt town to have several collisions, whatever the seed.
TOWN_DEPARTING_S = 7200
PROJECT_DEPARTING_S = 1800
# SUMO's drivers avoid most collisions even with no right of way, so a spoilt town gets more chances of one.
SPOILT_LOAD = 2


def build(program: Path, project: Path) -> LaneGraph:
    run = subprocess.run([program, "build"], cwd=project, capture_output=True, text=True)
    if run.returncode != 0:
        sys.exit(f"{project.name} does not build:\n{run.stdout}{run.stderr}")
    return read_lane_graph(project)


def copy_sample_town(project: Path) -> None:
    for folder in "content", "manifests", "rules":
        shutil.copytree(REPOSITORY / folder, project / folder)
    shutil.copy(REPOSITORY / "pipeline.yaml", project)
    (project / "manifests/engine.yaml").write_text("engine: {graph: true}\n")


def report(name: str, summary: str, faults: list[str]) -> bool:
    print(f"{'FAILED' if faults else 'ok':6} {name}: {summary}", flush=True)
    for fault in faults[:MOST_FAULTS_SHOWN]:
        print(f"         {fault}")
    if len(faults) > MOST_FAULTS_SHOWN:
        print(f"         and {len(faults) - MOST_FAULTS_SHOWN} more")
    return not faults


def check_graph(graph: LaneGraph, demand: Demand, folder: Path, spoilt: bool = False) -> bool:
    """A graph that was spoilt on purpose must be caught both by its geometry and by driving."""
    conflicts = find_conflicts(graph)
    faults = find_faults(graph, conflicts)
    outcome = drive(SumoNetwork(graph, conflicts), replace(demand, load=SPOILT_LOAD) if spoilt else demand, folder)
    summary = (
        f"{len(conflicts)} pairs of turns in conflict, {len(faults)} faults; {outcome.trips} trips, "
        f"{len(outcome.collisions)} collisions, {len(outcome.teleports)} stuck, {outcome.unfinished} unfinished"
    )
    if spoilt:
        return report(folder.name, summary, [] if faults and outcome.collisions else ["it was not caught"])
    return report(folder.name, summary, faults + outcome.faults())


def check_features(name: str, graph: LaneGraph, drive_on: str) -> bool:
    """A graph that had lost these would be driven all the more easily."""
    turns = graph.turns.values()
    features = {
        f"driving on the {drive_on}": graph.drive_on == drive_on,
        "signals": len(graph.phases) >= 2,
        "stop signs": any(turn.control == "stop" for turn in turns),
        "level crossings": any("rail" in graph.turns[other].modes for turn in turns for other in turn.gives_way_to),
    }
    return report(name, ", ".join(features), [f"lacks {feature}" for feature, found in features.items() if not found])


def check_own_towns(program: Path, demand: Demand, scratch: Path) -> list[bool]:
    passed = []
    for drive_on in "right", "left":
        project = scratch / f"grid-{drive_on}"
        write_grid_town(project, drive_on)
        graph = build(program, project)
        passed += [
            check_features(project.name, graph, drive_on),
            check_graph(graph, demand, project),
            check_graph(graph.without_priorities(), demand, scratch / f"spoilt-{drive_on}-no-priorities", spoilt=True),
            check_graph(graph.all_green(), demand, scratch / f"spoilt-{drive_on}-all-green", spoilt=True),
        ]
    copy_sample_town(scratch / "sample")
    return [*passed, check_graph(build(program, scratch / "sample"), demand, scratch / "sample")]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the bakewell program")
    parser.add_argument("projects", type=Path, nargs="*", help="more projects to drive, built with their graphs")
    parser.add_argument("--seed", type=int, default=1, help="of the trips and the drivers")
    parser.add_argument("--load", type=float, default=0.25, help="the projects' trips per km, as a share of a town's")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the towns and SUMO's files in this new folder")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="bakewell-traffic-") as temporary:
        scratch = arguments.keep or Path(temporary)
        passed = check_own_towns(arguments.program.resolve(), Demand(arguments.seed, TOWN_DEPARTING_S), scratch)
        demand = Demand(arguments.seed, PROJECT_DEPARTING_S, arguments.load)
        for project in arguments.projects:
            passed.append(check_graph(read_lane_graph(project), demand, scratch / project.resolve().name))
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
