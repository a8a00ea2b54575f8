#!/usr/bin/env python3
"""Generates the workloads, and times Bakewell and its peers on them in one run. Prints Markdown tables."""

from __future__ import annotations

import argparse
import contextlib
import functools
import itertools
import json
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Callable, Iterator

import games
import growth
import looks
from roads import RoadBench
from towns import tile_town
from workshop import Command, Workshop, call, commit_all, medians, row, seconds_of

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
LEVELS = ("1", "0.5", "0.25", "0.125")


def ask_for_cells(project: Path, has_cells: bool) -> None:
    (project / "manifests/engine.yaml").write_text(json.dumps({"engine": {"cells": has_cells}}))


class Bench(Workshop):
    def ninja(self, project: Path) -> Command:
        """With three outputs for each mesh, it looks at as many files as Bakewell."""
        folder = Path(tempfile.mkdtemp(dir=self.spent))
        (folder / "out").mkdir(parents=True)
        (folder / "props").symlink_to(project / "props")
        lines = ["rule touch", "  command = touch $out"]
        for source in sorted((project / "props").rglob("*.glb")):
            names = " ".join(f"out/{source.stem}.{number}" for number in range(3))
            lines.append(f"build {names}: touch {source.relative_to(project)}")
        (folder / "build.ninja").write_text("\n".join(lines) + "\n")
        call("ninja", "-C", folder)
        return ["ninja", "-C", folder]

    def staged(self, project: Path) -> float:
        changed = project / "props/set0/rock0.glb"
        changed.write_bytes(changed.read_bytes() + b"    ")
        call("git", "add", changed, folder=project)
        return seconds_of(self.bakewell(project, "check", "--staged"))

    def gated(self, project: Path) -> None:
        (project / "rules").mkdir(exist_ok=True)
        shutil.copyfile(EXAMPLES / "checks/no_temp_materials.py", project / "no_temp.py")
        convention = {"for": "mesh/**", "name": "rock[0-9]+", "triangles": 5000, "size": [0.1, 50], "lods": 3}
        check = {"for": "mesh/**", "run": ["python3", "no_temp.py"]}
        (project / "rules/gate.yaml").write_text(json.dumps({"conventions": [convention], "checks": {"temp": check}}))
        commit_all(project)
        call(*self.bakewell(project, "check"))
        staged_s, python_s = medians(
            15, lambda: self.staged(project), lambda: seconds_of(["python3", "-c", "import json, re"])
        )
        row("`check --staged`, with conventions and a Python check", staged_s, "Starting Python", python_s)

    def enlarge_rock(self, project: Path) -> None:
        """Each of its steps runs again, and each of its outputs changes."""
        call(self.programs / "bakewell-workloads", "enlarge", project, str(next(self.edits)))

    def mesh_edit(self, project: Path) -> float:
        self.enlarge_rock(project)
        return seconds_of(self.bakewell(project, "build"))

    def idle_and_edit(self, project: Path, count: int) -> float:
        """Gives the time with nothing to do."""
        ours = functools.partial(seconds_of, self.bakewell(project, "build"))
        peer = functools.partial(seconds_of, self.ninja(project))
        edit_s, after_s, peer_edit_s, idle_s, peer_idle_s = medians(
            15, lambda: self.mesh_edit(project), ours, peer, ours, peer
        )
        row(f"Nothing to do, {count:,} meshes", idle_s, "Ninja, over as many files", peer_idle_s)
        row("The same, first after an edit", after_s, "Nothing to do", idle_s)
        row(f"One edited mesh among {count:,}", edit_s, "Nothing to do", idle_s)
        row("The same", edit_s, "Ninja, for one edit", peer_edit_s)
        return idle_s

    @contextlib.contextmanager
    def watching(self, project: Path) -> Iterator[Callable[[], float]]:
        """Gives a timing, from a save to the answer."""
        command = self.bakewell(project, "watch")
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as run:
            def await_answer() -> None:
                if not run.stderr or not any(line.startswith(b"Watching") for line in run.stderr):
                    raise SystemExit("bench: watch has stopped")

            def save() -> float:
                self.enlarge_rock(project)
                start = time.perf_counter()
                await_answer()
                return time.perf_counter() - start

            try:
                await_answer()
                yield save
            finally:
                run.terminate()

    def watch(self, project: Path, count: int) -> None:
        small = self.spent / "small"
        call(self.programs / "bakewell-workloads", "meshes", small, "100")
        call(*self.bakewell(small, "build"))
        with self.watching(project) as save_large, self.watching(small) as save_small:
            large_s, small_s = medians(15, save_large, save_small)
        row(f"From a save to `watch`'s answer, among {count:,}", large_s, "Among 100", small_s)

    def beside_town(self, project: Path, folder: Path | None) -> None:
        (alone_s,) = medians(15, lambda: self.mesh_edit(project))
        tile_town(self.town_folder(folder), self.spent / "town", 1)
        shutil.copytree(self.spent / "town", project, dirs_exist_ok=True)
        for _ in range(2):
            call(*self.bakewell(project, "build"))
        (beside_s,) = medians(15, lambda: self.mesh_edit(project))
        row("One edited mesh beside the town", beside_s, "With no town", alone_s)
        self.enlarge_rock(project)
        call(*self.bakewell(project, "build", "--trace", self.scratch / "trace.json"))
        units = json.loads((self.scratch / "trace.json").read_text())["units"]
        if any(kind.startswith(("road ", "tile ", "terrain", "network")) for kind in units):
            raise SystemExit("bench: an edit of a mesh looked at the roads")

    def meshes(self, town: Path | None, scale: bool) -> None:
        with self.workload("meshes", 10_000) as project:
            (project / ".gitignore").write_text("/out/\n")
            commit_all(project)
            (cold_s,) = medians(3, lambda: self.cold(project))
            idle_s = self.idle_and_edit(project, 10_000)
            first_s = self.staged(project)
            (staged_s,) = medians(15, lambda: self.staged(project))
            row("`check --staged`, one changed mesh", staged_s, "Nothing to do", idle_s)
            row("The first `check --staged` of a project that is built", first_s, "Cold", cold_s)
            self.gated(project)
            shutil.rmtree(project / "rules")
            self.beside_town(project, town)
        if scale:
            with self.workload("meshes", 100_000) as project:
                row("Cold, 100,000 meshes", self.cold(project), "10,000 meshes", cold_s)
                self.idle_and_edit(project, 100_000)
                self.watch(project, 100_000)

    def page(self, scale: bool) -> None:
        """The script prints its own rows."""
        root = Path(__file__).parents[1]
        for count in (10_000, 100_000) if scale else (10_000,):
            with self.workload("meshes", count) as project:
                command = [root / "tools/run_typescript.sh", root / "bench/page.ts", self.programs, project]
                subprocess.run(command, check=True)

    def wardrobe(self) -> None:
        with self.workload("wardrobe", 200) as project:
            characters, aside = project / "manifests/characters.yaml", project / "characters.yaml"
            edits = itertools.count(1)

            def meshes_alone() -> float:
                characters.rename(aside)
                seconds = self.cold(project)
                aside.rename(characters)
                return seconds

            def edit() -> float:
                call(self.programs / "bakewell-workloads", "loosen", project, str(next(edits)))
                return seconds_of(self.bakewell(project, "build", "-j2"))

            alone_s, dressed_s = medians(5, meshes_alone, lambda: self.cold(project))
            row("Fitting 200 outfits to each of 20 bodies", dressed_s - alone_s, "Building their 220 chains", alone_s)
            row("One of those outfits changed", medians(9, edit)[0], "Cold", dressed_s)

    def model_project(self, name: str, folder: Path | None) -> tuple[Path, list[Path]]:
        project = self.scratch / name
        if folder:
            shutil.copytree(folder, project / "models", copy_function=shutil.copyfile)
            (project / "models").chmod(0o755)
        else:
            for rings in (100, 140, 180):
                call(self.programs / "bakewell-workloads", "rock", project / f"models/rock{rings}.glb", str(rings))
        models = sorted(path for path in (project / "models").rglob("*") if path.suffix in (".glb", ".gltf", ".obj"))
        (project / "manifests").mkdir()
        (project / "pipeline.yaml").write_text("version: 1\nmesh_textures: shared\n")
        looks.declare(project, {f"m{number}": {"source": str(path.relative_to(project)), "lods": 4}
                                for number, path in enumerate(models)})
        (project / "rules").mkdir()
        (project / "rules/bench.yaml").write_text(
            "severities: {mesh-texture-missing: off, mesh-skin-weights: off, lod-unskinned: off}\n"
        )
        return project, models

    def growth(self) -> None:
        """Some of these projects have findings or mistakes on purpose."""
        def cold_check_s(write_project: Callable[[Path, int], None], count: int) -> float:
            project = self.scratch / "growth"
            growth.write(project, "pipeline.yaml", "version: 1\n")
            write_project(project, count)
            start = time.perf_counter()
            status = subprocess.run(self.bakewell(project, "check", "-j1"), stdout=subprocess.DEVNULL).returncode
            seconds = time.perf_counter() - start
            if status not in (0, 1, 2):
                raise SystemExit(f"{write_project.__name__} ended with status {status}")
            shutil.rmtree(project)
            return seconds

        for what, count, write_project in growth.WORKLOADS:
            small_s, large_s = medians(3, *(functools.partial(cold_check_s, write_project, size)
                                            for size in (count, 10 * count)))
            row(f"Cold check, {10 * count:,} {what}", large_s, "A tenth as many", small_s)

    def looks(self, folder: Path | None) -> None:
        project, models = self.model_project("looks", folder)
        looks.compare(project, models, self.bakewell(project, "build"))

    def chains(self, folder: Path | None) -> None:
        project, models = self.model_project("chains", folder)
        peer: list[Command] = [
            ["gltfpack", "-i", path, "-o", self.scratch / "packed.glb", "-si", ratio, "-noq", "-kn", "-km"]
            for path in models
            for ratio in LEVELS
        ]
        ours_s, peer_s = medians(7, lambda: self.cold(project, 1), lambda: seconds_of(*peer))
        row(f"Four-level chains of {len(models)} meshes, one thread", ours_s, "gltfpack, once for each level", peer_s)

    def large_chain(self) -> None:
        rocks = self.scratch / "rocks"
        call(self.programs / "bakewell-workloads", "rock", rocks / "rock.glb", "700")
        project, _ = self.model_project("large", rocks)
        two_s, one_s = medians(3, lambda: self.cold(project), lambda: self.cold(project, 1))
        row("A chain of 2 million triangles, two threads", two_s, "One thread", one_s)

    def recode(self, project: Path) -> float:
        self.forget(self.scratch / "recoded")
        return seconds_of([self.programs / "bakewell-recode", project / "terrain", self.scratch / "recoded", "2"])

    def world(self, scale: bool) -> None:
        with self.workload("world", 1) as project:
            cache = self.scratch / "cache"
            self.cold(project, cache=cache)
            one_s, warm_s, recode_s, cold_s = medians(
                5,
                lambda: self.cold(project, 1),
                lambda: self.cold(project, cache=cache),
                lambda: self.recode(project),
                lambda: self.cold(project),
            )
            row("Cold, the world, two threads", cold_s, "Decoding and encoding its tiles", recode_s)
            row("A 40 m edit under a 7 km road", self.terrain_edit(project, "dig"), "Cold", cold_s)
            row("From a warm shared folder", warm_s, "Cold", cold_s)
            row("Cold, one thread", one_s, "Two threads", cold_s)
            self.memory("the world", project)
            self.memory_limit("the world", project)
            self.parallelism("the world", project)
            self.placements(project)
        if scale:
            with self.workload("world", 10) as project:
                row("Cold, ten times the world", self.cold(project), "The world", cold_s)
                self.memory("ten times the world", project)

    def cells_of(self, workload: str, title: str, edit: str) -> float:
        with self.workload(workload, 1) as project:
            def cold(has_cells: bool) -> float:
                ask_for_cells(project, has_cells)
                return self.cold(project)

            plain_s, cold_s = medians(5, lambda: cold(False), lambda: cold(True))
            row(f"Cold, {title} with cells", cold_s, "With none", plain_s)
            os.sync()
            row("A 40 m edit there", self.terrain_edit(project, edit, 15), "Cold", cold_s)
            self.memory(f"{title} with cells", project)
        return cold_s

    def cells(self, scale: bool) -> None:
        self.cells_of("rough", "the rough world", "dig-rough")
        cold_s = self.cells_of("world", "the world", "dig")
        if scale:
            with self.workload("world", 10) as project:
                ask_for_cells(project, True)
                row("Cold, ten times the world with cells", self.cold(project), "The world with cells", cold_s)
                self.memory("ten times the world with cells", project)

    def placements(self, project: Path) -> None:
        numbers = itertools.count(1)

        def seat(is_sorted: bool) -> float:
            call(self.programs / "bakewell-workloads", "placements", project, str(int(is_sorted)))
            with (project / "points.csv").open("a") as points:
                points.write(f"{next(numbers)},1\n")
            return seconds_of(self.bakewell(project, "build", "-j2"))

        random_s, sorted_s = medians(5, lambda: seat(False), lambda: seat(True))
        row("20,000 placements in random order", random_s, "Sorted by tile", sorted_s)

    def terrain_edit(self, project: Path, edit: str, runs: int = 9) -> float:
        depths = itertools.count(10)

        def dig() -> float:
            call(self.programs / "bakewell-workloads", edit, project, str(next(depths) / 10))
            return seconds_of(self.bakewell(project, "build", "-j2"))

        return medians(runs, dig)[0]

    def pillow(self, python: Path, project: Path) -> float:
        self.forget(self.scratch / "recoded")
        script = Path(__file__).with_name("pillow_recode.py")
        return seconds_of([python, script, project / "terrain", self.scratch / "recoded", "2"])

    def rough(self, python: Path) -> None:
        with self.workload("rough", 1) as project:
            pillow_s, cold_s = medians(3, lambda: self.pillow(python, project), lambda: self.cold(project))
            row("Cold, the rough world", cold_s, "Pillow decoding and encoding its tiles", pillow_s)
            row("A 40 m edit under a street there", self.terrain_edit(project, "dig-rough"), "Cold", cold_s)

    def heightmap(self) -> None:
        with self.workload("heightmap", 1) as project:
            (cold_s,) = medians(3, lambda: self.cold(project))
            edit_s = self.terrain_edit(project, "dig-heightmap", 5)
            row("A 40 m edit under a 7 km road, from one 8193² heightmap", edit_s, "Cold", cold_s)


def main() -> None:
    parts = ("meshes", "games", "chains", "wardrobe", "world", "cells", "rough", "town", "hills", "city", "oracle",
             "county", "growth", "looks", "page")
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("programs", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("pillow", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--meshes", type=Path, metavar="FOLDER", help="models for the chains; default: generated")
    parser.add_argument("--town", type=Path, metavar="FOLDER", help="see towns.py for its form; default: generated")
    parser.add_argument("--more-towns", type=Path, nargs="+", default=[], metavar="FOLDER", help="for the oracle")
    parser.add_argument("--city", type=Path, metavar="PROJECT", help="one with a `world` and a survey in one GeoTIFF")
    parser.add_argument("--earlier", type=Path, metavar="PROGRAM", help="another bakewell, to build the city too")
    parser.add_argument("--only", choices=parts, help="one part of the benchmark")
    parser.add_argument("--quick", action="store_true", help="leave out the runs at ten times the size")
    options = parser.parse_args()
    if options.only != "looks":
        print("| Work | Bakewell | Against | Which takes | Ratio |\n| --- | --- | --- | --- | --- |", flush=True)
    with tempfile.TemporaryDirectory(prefix="bakewell-bench-") as scratch:
        bench = Bench(options.programs.resolve(), Path(scratch))
        roads = RoadBench(bench)
        if options.only in (None, "meshes"):
            bench.meshes(options.town, not options.quick)
        if options.only in (None, "page"):
            bench.page(not options.quick)
        if options.only in (None, "games"):
            games.compare(bench)
        if options.only in (None, "chains"):
            bench.chains(options.meshes)
            bench.large_chain()
        if options.only in (None, "wardrobe"):
            bench.wardrobe()
        if options.only in (None, "world"):
            bench.world(not options.quick)
            bench.heightmap()
        if options.only in (None, "cells"):
            bench.cells(not options.quick)
        if options.only in (None, "rough"):
            bench.rough(options.pillow)
        if options.only in (None, "town"):
            roads.town(options.town, not options.quick)
        if options.only in (None, "hills"):
            roads.hills()
        if options.only == "city" or (options.city and not options.only):
            roads.city(options.city or parser.error("--only city needs --city"), options.earlier)
        if options.only in (None, "oracle"):
            for town in [bench.town_folder(options.town), *options.more_towns]:
                roads.oracle(town, options.pillow)
        if options.only == "county":
            roads.county(options.town)
        if options.only == "growth" or not (options.only or options.quick):
            bench.growth()
        if options.only in (None, "looks"):
            bench.looks(options.meshes)


if __name__ == "__main__":
    main()
