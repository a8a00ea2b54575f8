"""The parts of the benchmark that build towns."""

from __future__ import annotations

import functools
import hashlib
import itertools
import json
import math
import random
import re
import shutil
import statistics
import subprocess
import time
from pathlib import Path

from towns import RANDOM_EDITS, move_road_point, tile_town
from workshop import MEGABYTE, Command, Workshop, build_s, call, medians, peak_bytes, row

METRES_A_DEGREE = 111_000
# Their costs differ several times over, so it takes this many for a steady median.
ROAD_EDITS = 21
SCULPTS = 15
STEEP_SEEDS = 6
ORACLE_EDITS = 12
COUNTY_KM = 3000


def copy_project(source: Path, copy: Path) -> None:
    """The source may be read-only."""
    shutil.copytree(source, copy, copy_function=shutil.copyfile, ignore=shutil.ignore_patterns("out", ".bakewell"))
    for folder in (copy, copy / "manifests"):
        folder.chmod(0o755)


def built_km(project: Path) -> float:
    return sum(float(json.loads(path.read_text())["length"]) for path in project.glob("out/roads/**/*.json")) / 1000


def hashes_of_outputs(project: Path) -> dict[Path, bytes]:
    files = (path for path in (project / "out").rglob("*") if path.is_file())
    return {path.relative_to(project): hashlib.sha256(path.read_bytes()).digest() for path in files}


class RoadBench:
    def __init__(self, shop: Workshop) -> None:
        self.shop = shop

    def build(self, project: Path, *options: str | Path) -> Command:
        return self.shop.bakewell(project, "build", "-j2", *options)

    def cold(self, project: Path, program: Path | None = None) -> float:
        self.shop.forget(project / "out", project / ".bakewell")
        command = self.build(project)
        return build_s([program or command[0], *command[1:]])

    def road_edits(self, projects: list[Path]) -> list[float]:
        """The same edits in each."""
        def edit(project: Path, numbers: itertools.count[int]) -> float:
            move_road_point(project, next(numbers))
            return build_s(self.build(project))

        self.shop.forget()
        return medians(ROAD_EDITS, *(functools.partial(edit, project, itertools.count(1)) for project in projects))

    def units_of_edits(self, project: Path) -> int:
        trace = self.shop.scratch / "trace.json"
        count = 0
        for number in range(ROAD_EDITS + 1, ROAD_EDITS + 6):
            move_road_point(project, number)
            build_s(self.build(project, "--trace", trace))
            count += sum(json.loads(trace.read_text())["units"].values())
        return count

    def town(self, folder: Path | None, scale: bool) -> None:
        counts = (1, 2, 3) if scale else (1, 2)
        projects = [self.shop.scratch / f"town{count}" for count in counts]
        for count, project in zip(counts, projects):
            tile_town(self.shop.town_folder(folder), project, count)
        self.shop.memory_limit("the town", projects[0])
        (cold_s,) = medians(3, lambda: self.cold(projects[0]))
        for count, project in zip(counts[1:], projects[1:]):
            self.shop.parallelism(f"the town tiled {count} × {count}", project)
        for project in projects:
            build_s(self.build(project))
        edits_s = self.road_edits(projects)
        units = [self.units_of_edits(project) for project in projects]
        row("Move one road point in the town", edits_s[0], "Cold", cold_s)
        for count, edit_s, own in zip(counts[1:], edits_s[1:], units[1:]):
            row(f"The same, tiled {count} × {count}", edit_s, "In the town alone", edits_s[0])
            print(f"| The units of five such edits | {own} | In the town alone | {units[0]} | {own / units[0]:.2f} |")

    def county(self, folder: Path | None) -> None:
        town, county = self.shop.scratch / "county-town", self.shop.scratch / "county"
        tile_town(self.shop.town_folder(folder), town, 1)
        town_s = self.cold(town)
        count = math.ceil(math.sqrt(COUNTY_KM / built_km(town)))
        tile_town(self.shop.town_folder(folder), county, count)
        start = time.perf_counter()
        peak_mb = peak_bytes(self.build(county)) // MEGABYTE
        cold_s = time.perf_counter() - start
        row(f"Cold, {built_km(county):,.0f} km of road", cold_s, f"{count * count} times the town", count**2 * town_s)
        state_mb = (county / ".bakewell/state.db").stat().st_size // MEGABYTE
        print(f"| Its peak memory, and its `state.db` | {peak_mb} MB, {state_mb} MB | | | |", flush=True)
        build_s(self.build(county))
        town_edit_s, edit_s = self.road_edits([town, county])
        row("Move one road point there", edit_s, "In the town alone", town_edit_s)
        row("The same", edit_s, "Nothing to do there", medians(5, lambda: build_s(self.build(county)))[0])

    def hills(self) -> None:
        with self.shop.workload("gentle", 10) as gentle:
            for seed in range(STEEP_SEEDS):
                with self.shop.workload("steep", seed) as steep:
                    gentle_s, steep_s = medians(5, lambda: self.cold(gentle), lambda: self.cold(steep))
                    row(f"Cold, 10 × 10 blocks on steep hills, seed {seed}", steep_s, "On gentle ground", gentle_s)

    def raise_cell(self, project: Path, dice: random.Random) -> None:
        """By one unit of the survey, at most 900 m each way from the world's centre."""
        manifests = "".join(path.read_text() for path in project.glob("manifests/*.yaml"))
        (centre,) = re.findall(r"centre\"?: (\[.*?\])", manifests)
        place = [degrees + dice.uniform(-900, 900) / METRES_A_DEGREE for degrees in json.loads(centre)]
        point = self.shop.scratch / "point.geojson"
        point.write_text(json.dumps({"type": "Point", "coordinates": place}))
        call("gdal_rasterize", "-q", "-add", "-burn", "1", point, next(project.glob("*.tif")))

    def city(self, folder: Path, earlier: Path | None) -> None:
        project = self.shop.scratch / "city"
        copy_project(folder, project)
        if earlier:
            earlier_s, cold_s = medians(3, lambda: self.cold(project, earlier), lambda: self.cold(project))
            row("Cold, the city", cold_s, "The earlier program", earlier_s)
        (project / "manifests/bench.yaml").write_text("engine: {graph: true}\n")
        cold_s = statistics.median(self.cold(project) for _ in range(3))
        build_s(self.build(project))
        self.shop.forget()
        dice = random.Random(1)

        def sculpt() -> float:
            self.raise_cell(project, dice)
            return build_s(self.build(project))

        row("Raise one cell of the city's survey, with its lane graph", medians(SCULPTS, sculpt)[0], "Cold", cold_s)
        self.require_as_clean(project, "the sculpts")

    def findings(self, project: Path) -> list[str]:
        report = subprocess.run(self.build(project, "--format", "json"), stdout=subprocess.PIPE).stdout
        return [f"{item['rule']} {item['asset']} {item['message']}" for item in json.loads(report)["findings"]]

    def require_as_clean(self, project: Path, edit: str) -> None:
        clean = self.shop.scratch / "clean"
        copy_project(project, clean)
        differences = set(self.findings(project)) ^ set(self.findings(clean))
        differences |= {str(path) for path, _ in hashes_of_outputs(project).items() ^ hashes_of_outputs(clean).items()}
        if differences:
            raise SystemExit(f"bench: after {edit}, a clean build differs in {sorted(differences)[:10]}")
        shutil.rmtree(clean)

    def oracle(self, town: Path, python: Path) -> None:
        """After each random edit, the files and findings must be those of a clean build."""
        project = self.shop.scratch / "oracle"
        copy_project(town, project)
        (project / "manifests/bench.yaml").write_text("engine: {graph: true}\n")
        build_s(self.build(project))
        dice = random.Random(1)

        def sculpt(project: Path, dice: random.Random) -> None:
            script = Path(__file__).with_name("pillow_sculpt.py")
            call(python, script, project / "height.png", str(dice.random()), str(dice.random()))

        for edit in itertools.islice(itertools.cycle([*RANDOM_EDITS, sculpt]), ORACLE_EDITS):
            edit(project, dice)
            self.require_as_clean(project, edit.__name__)
        print(f"| {ORACLE_EDITS} random edits of {town.name} | Each as a clean build | | | |", flush=True)
        shutil.rmtree(project)
