#!/usr/bin/env python3
"""Has Godot stream the sample town through the add-on, and drive, walk and roll balls in it."""

from __future__ import annotations

import argparse
import json
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from spoiling import Json, Spoiler, sink, spoilt_world, take_for_terrain

HERE = Path(__file__).resolve().parent
REPOSITORY = HERE.parents[1]
MOST_SECONDS = 600
MOST_OFF_HEIGHT_M = 0.15
TUNNEL_ROUTE = "routes: {quarry: {along: [quarry_road, underpass, pit_road]}}\n"
# Over the middle of the hollow that `bakewell-sample dig` makes.
DUG_PLACE = "200,0,860"


def play(world: Path, trial: str, *options: str) -> Json:
    command = ["godot3-server", "--path", str(REPOSITORY / "integrations/godot"), "--fixed-fps", "60"]
    command += ["-s", str(HERE / "trials.gd"), f"--world={world}", f"--trial={trial}", *options]
    with subprocess.Popen(["timeout", str(MOST_SECONDS), *command], stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                          text=True) as godot:
        assert godot.stdout
        for line in godot.stdout:
            if line.startswith("OUTCOME "):
                godot.terminate()
                return dict(json.loads(line.removeprefix("OUTCOME ")))
            # Godot goes on running after one.
            if "SCRIPT ERROR" in line:
                godot.terminate()
                sys.exit(line + godot.stdout.readline())
    sys.exit(f"Godot gave no outcome for {trial}")


def lapped(outcome: Json) -> bool:
    return bool(outcome["arrived"] and outcome["driven_m"] > 200 and outcome["most_off_height_m"] < MOST_OFF_HEIGHT_M)


def went_through(outcome: Json) -> bool:
    return bool(outcome["arrived"] and outcome["covered_m"] > 50)


def all_walked_on(outcome: Json) -> bool:
    return bool(outcome["walks"] >= 10 and not outcome["stopped_at"])


def no_ball_lost(outcome: Json) -> bool:
    return bool(outcome["balls"] >= 50 and not outcome["lost_at"])


@dataclass
class Trial:
    title: str
    words: list[str]
    passes: Callable[[Json], bool]
    fault: str
    spoil: Spoiler
    spoilt_file: str = "collision"


TRIALS = [
    Trial("a bus laps its route", ["drive", "--route=bus"], lapped, "no roads", sink("roads", 100)),
    Trial("a bus goes through the tunnel", ["drive", "--route=quarry"], went_through, "no holes", take_for_terrain,
          "proxy"),
    Trial("a capsule walks on to the roads", ["walk"], all_walked_on, "a step at each road", sink("terrain", 0.4)),
    Trial("no ball ends under a road", ["roll"], no_ball_lost, "a gap under each road", sink("terrain", 1)),
]


def report(title: str, passed: bool, outcome: Json) -> bool:
    figures = {key: len(value) if isinstance(value, list) and passed else value for key, value in outcome.items()}
    print(f"{'ok' if passed else 'FAILED':6} {title}: {json.dumps(figures)}", flush=True)
    return passed


def check_trial(world: Path, trial: Trial) -> bool:
    outcome = play(world, *trial.words)
    spoilt = play(spoilt_world(world, trial.spoilt_file, trial.spoil), *trial.words)
    passed = report(trial.title, trial.passes(outcome), outcome)
    return report(f"that fails with {trial.fault}", not trial.passes(spoilt), spoilt) and passed


def check_levels(world: Path) -> bool:
    outcome = play(world, "look", "--height=3000")
    levels = {f"{name}_LOD{level}" for name in ("terrain", "roads") for level in range(3)}
    wanted = levels | {"props", "proxy", "group_proxy"}
    passed = outcome["wrongly_covered"] == 0 and wanted <= set(outcome["forms"])
    return report("each place shows one form at a time, up to 3 km", passed, outcome)


def files_of(world: Path) -> set[tuple[str, str]]:
    listed = json.loads(world.read_text())
    places = listed["cells"] + listed["groups"]
    return {(place[form], sha256) for place in places for form, sha256 in place["hashes"].items()}


def check_reload(programs: Path, project: Path, world: Path) -> bool:
    edit = project / "edit.sh"
    dig = shlex.join([str(programs / "bakewell-sample"), "dig", str(project)])
    build = shlex.join([str(programs / "bakewell"), "-C", str(project), "build"])
    edit.write_text(f"#!/bin/sh\n{dig} && {build}\n")
    edit.chmod(0o755)
    before = files_of(world)
    outcome = play(world, "reload", f"--place={DUG_PLACE}", f"--edit={edit}")
    changed = {path for path, _ in files_of(world) - before}
    loaded = outcome["loaded"]
    only_changed = set(loaded) <= changed and len(set(loaded)) == len(loaded)
    is_shown = "world/cells/town/x0_y3.glb" in loaded
    passed = outcome["status"] == 0 and only_changed and is_shown and outcome["drop_m"] > 1
    return report("a build reloads only what it changed", passed, outcome)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, help="the folder that holds bakewell and bakewell-sample")
    programs = parser.parse_args().programs
    with tempfile.TemporaryDirectory() as scratch:
        project = Path(scratch)
        for folder in "content", "manifests", "rules":
            shutil.copytree(REPOSITORY / folder, project / folder)
        shutil.copy(REPOSITORY / "pipeline.yaml", project)
        (project / "manifests/trials.yaml").write_text(TUNNEL_ROUTE)
        subprocess.run([programs / "bakewell", "build"], cwd=project, check=True)
        world = project / "out/engine/world.json"
        results = [check_trial(world, trial) for trial in TRIALS]
        results += [check_levels(world), check_reload(programs, project, world)]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
