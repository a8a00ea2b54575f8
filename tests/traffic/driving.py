"""Has SUMO drive random trips over a network, and gathers what went wrong."""

from __future__ import annotations

import random
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from lane_graph import LaneGraph
from sumo_network import VEHICLE_CLASSES, SumoNetwork, add

CLEARING_S = 1800
STEP_S = 0.25
# Several cycles of the longest signal plan.
STUCK_AFTER_S = 300
TRIPS_PER_KM_HOUR = {"car": 80, "bus": 8, "rail": 12}
# SUMO's drivers would make up for most missing priorities by an emergency stop, so these cannot make one.
BRAKES_M_S2 = {"decel": 4, "emergencyDecel": 4}
# SUMO lays a body straight between two points of its path. So a full-sized bus, which a driver would swing wide, cuts
# through whatever waits at the mouth of a side street.
MINIBUS_M = {"length": 6.5, "width": 2}
VEHICLES: dict[str, Mapping[str, float]] = {"car": BRAKES_M_S2, "bus": {**BRAKES_M_S2, **MINIBUS_M}, "rail": {}}
WANDER_M = 1000
# A vehicle must start clear of the junction behind it. SUMO's train is 135 m long.
LEAST_END_LINK_M = {"car": 25, "bus": 25, "rail": 150}
COLLISION_TEXT = "{collider} hit {victim} on '{lane}' at {time} s"


@dataclass(frozen=True)
class Demand:
    seed: int
    departing_s: float
    load: float = 1  # Times TRIPS_PER_KM_HOUR.


@dataclass(frozen=True)
class Outcome:
    trips: int
    collisions: list[str]
    teleports: list[str]
    unfinished: int

    def faults(self) -> list[str]:
        if not self.trips:
            return ["there is nowhere to drive"]
        return self.collisions + self.teleports + ([f"{self.unfinished} trips unfinished"] if self.unfinished else [])


def draw_trips(graph: LaneGraph, mode: str, demand: Demand) -> list[tuple[float, str, str, str]]:
    """A trip ends where a random walk does, so there is a way. SUMO then finds the quickest."""
    lengths_m = {link: lanes[0].length_m for link, lanes in graph.links.items() if mode in lanes[0].modes}
    onward: dict[str, list[str]] = {link: [] for link in lengths_m}
    for turn in graph.turns.values():
        if mode in turn.modes:
            onward[turn.from_link].append(turn.to_link)
    starts = [link for link, length_m in lengths_m.items() if length_m >= LEAST_END_LINK_M[mode]]
    km_hours = sum(lengths_m[link] for link in starts) / 1000 * demand.departing_s / 3600
    chance = random.Random(f"{demand.seed} {mode}")
    trips = []
    for _ in range(round(TRIPS_PER_KM_HOUR[mode] * demand.load * km_hours)):
        walk = [chance.choice(starts)]
        while sum(lengths_m[link] for link in walk) < WANDER_M:
            if not (choices := [link for link in onward[walk[-1]] if link not in walk]):
                break
            walk.append(chance.choice(choices))
        finish = next(link for link in reversed(walk) if lengths_m[link] >= LEAST_END_LINK_M[mode])
        trips.append((round(chance.uniform(0, demand.departing_s), 2), mode, walk[0], finish))
    return trips


def write_trips(graph: LaneGraph, demand: Demand, file: Path) -> int:
    trips = sorted(trip for mode in TRIPS_PER_KM_HOUR for trip in draw_trips(graph, mode, demand))
    root = ElementTree.Element("routes")
    for mode in TRIPS_PER_KM_HOUR:
        add(root, "vType", id=mode, vClass=VEHICLE_CLASSES[mode], **VEHICLES[mode])
    for number, (depart_s, mode, start, finish) in enumerate(trips):
        add(root, "trip", id=f"{mode}{number}", type=mode, depart=depart_s, from_=start, to=finish, departLane="best")
    ElementTree.indent(root)
    ElementTree.ElementTree(root).write(file)
    return len(trips)


def drive(network: SumoNetwork, demand: Demand, folder: Path) -> Outcome:
    """Leaves SUMO's files in `folder`: `sumo-gui -c drive.sumocfg` shows the run."""
    folder.mkdir(parents=True, exist_ok=True)
    network.write(folder / "net.xml")
    trips = write_trips(network.graph, demand, folder / "trips.xml")
    options = {
        "net-file": "net.xml",
        "route-files": "trips.xml",
        "tripinfo-output": "arrivals.xml",
        "collision-output": "collisions.xml",
        "seed": demand.seed,
        "end": demand.departing_s + CLEARING_S,
        "step-length": STEP_S,
        "time-to-teleport": STUCK_AFTER_S,
        "collision.check-junctions": "true",
        "collision.action": "remove",
        "collision.mingap-factor": 0,
        "no-step-log": "true",
    }
    configuration = ElementTree.Element("configuration")
    for name, value in options.items():
        add(configuration, name, value=value)
    ElementTree.ElementTree(configuration).write(folder / "drive.sumocfg")
    # Validation would fetch schemas.
    command = ["sumo", "--xml-validation", "never", "--xml-validation.routes", "never", "-c", "drive.sumocfg"]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    log = network.in_our_names(run.stderr)
    (folder / "sumo.log").write_text(log)
    if run.returncode != 0:
        raise RuntimeError(f"SUMO failed in {folder}:\n{log}")
    lines = [line.removeprefix("Warning: ") for line in log.splitlines()]
    arrivals = ElementTree.parse(folder / "arrivals.xml").findall("tripinfo")
    collisions = ElementTree.parse(folder / "collisions.xml").findall("collision")
    return Outcome(
        trips,
        [network.in_our_names(COLLISION_TEXT.format_map(collision.attrib)) for collision in collisions],
        [line for line in lines if line.startswith("Teleporting")],
        trips - len(arrivals),
    )
