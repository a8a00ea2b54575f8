"""How Bakewell's LODs look beside gltfpack's, at the same counts of triangles."""

from __future__ import annotations

import json
import statistics
import subprocess
from pathlib import Path
from typing import NamedTuple, Sequence

LOWER_LEVELS = (1, 2, 3)
# gltfpack drops small parts whole, so it may miss a count by much. Such a pair is left out.
SAME_COUNT = 0.05


class Level(NamedTuple):
    triangles: int
    paint: float
    shading: float
    error: float  # As a share of the model's size.


def declare(project: Path, meshes: dict[str, dict[str, object]]) -> None:
    (project / "manifests/models.yaml").write_text(json.dumps({"meshes": meshes}))


def published_levels(project: Path, mesh: str) -> list[Level]:
    """Empty if the mesh was refused."""
    file = project / f"out/meshes/{mesh}.json"
    if not file.exists():
        return []
    facts = json.loads(file.read_text())
    return [Level(level["triangles"], level["paint"], level["shading"], level["error"] / facts["size"])
            for level in facts["levels"]]


def gltfpack_options() -> tuple[str, list[str]]:
    version = subprocess.run(["gltfpack", "-v"], capture_output=True, text=True).stdout.split()[-1]
    # Before 1.0 it can cross seams only with its sloppy simplifier.
    return version, ["-sa"] if version.startswith("0.") else ["-sp", "-se", "1", "-tr"]


def print_level(level: int, chains: list[list[Level]], pairs: list[tuple[Level, Level]]) -> None:
    share = statistics.mean(chain[level].triangles / chain[0].triangles for chain in chains)
    most_paint = max(chain[level].paint for chain in chains)
    cells = [f"{share:.1%}", f"{most_paint:.1%}", str(len(pairs))]
    for figure in ("paint", "shading", "error"):
        means = (statistics.mean(getattr(own, figure) for own in side) for side in zip(*pairs))
        cells.append(" / ".join(f"{mean:.2%}" for mean in means))
    print(f"| {level} | {' | '.join(cells)} |", flush=True)


def compare(project: Path, models: list[Path], build: Sequence[str | Path]) -> None:
    """`project` declares the models as m0, m1 and so on. gltfpack's results are measured as authored levels."""
    subprocess.run(build, stdout=subprocess.DEVNULL)
    ours = {path: chain for number, path in enumerate(models) if (chain := published_levels(project, f"m{number}"))}
    version, options = gltfpack_options()
    meshes: dict[str, dict[str, object]] = {}
    for number, (path, chain) in enumerate(ours.items()):
        for level in LOWER_LEVELS:
            packed = path.with_name(f"packed{number}_{level}.glb")
            ratio = f"{chain[level].triangles / chain[0].triangles:.6f}"
            command = ["gltfpack", "-i", str(path), "-o", str(packed), "-si", ratio, "-noq", "-kn", "-km", *options]
            subprocess.run(command, capture_output=True, check=True)
            meshes[packed.stem] = {"source": [str(file.relative_to(project)) for file in (path, packed)]}
    declare(project, meshes)
    subprocess.run(build, stdout=subprocess.DEVNULL)

    print(f"\nBakewell / gltfpack {version} {' '.join(options)}, on {len(ours)} of {len(models)} models:\n")
    print("| Level | Triangles | Most wrong paint | Pairs | Paint | Shading | Error |")
    print("| --- | --- | --- | --- | --- | --- | --- |")
    for level in LOWER_LEVELS:
        pairs = []
        for number, chain in enumerate(ours.values()):
            theirs = published_levels(project, f"packed{number}_{level}")
            if theirs and abs(theirs[1].triangles / chain[level].triangles - 1) <= SAME_COUNT:
                pairs.append((chain[level], theirs[1]))
        print_level(level, list(ours.values()), pairs)
