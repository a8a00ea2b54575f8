"""Times a cold check and the hook on a game of each engine. No image is declared, so none is decoded."""

from __future__ import annotations

import itertools
import shutil
import subprocess
import time
from typing import Callable, Union

from game_projects import Godot, Unity, Unreal
from workshop import Workshop, call, commit_all, git, medians, row, seconds_of

Game = Union[Unity, Godot, Unreal]
RUNS = 9


def cold_check(shop: Workshop, game: Game, files: int, peer: str) -> None:
    def cold() -> float:
        shop.forget(game.project / ".bakewell")
        return seconds_of(shop.bakewell(game.project, "check"))

    cold_s, reading_s = medians(RUNS, cold, lambda: seconds_of(game.reading))
    row(f"{game.name}: cold `check` of {files:,} files", cold_s, peer, reading_s)


def hook(shop: Workshop, game: Game, what: str, change: Callable[[int], None], status: int = 0) -> None:
    """Each run is the first to see its change, which is then committed, or undone if it is refused."""
    command = shop.bakewell(game.project, "check", "--staged")
    numbers = itertools.count(1)

    def stage() -> float:
        change(next(numbers))
        git(game.project, "add", ".")
        return seconds_of(["git", "-C", game.project, "status"])

    def judge() -> float:
        start = time.perf_counter()
        ended = subprocess.run(command, stdout=subprocess.DEVNULL).returncode
        seconds = time.perf_counter() - start
        if ended != status:
            raise SystemExit(f"bench: in {game.name}, the hook ended with status {ended} on {what}")
        if status:
            git(game.project, "reset", "-q", "--hard")
            call(*command)
        else:
            git(game.project, "commit", "-qm", what)
        return seconds

    status_s, hook_s = medians(RUNS, stage, judge)
    row(f"{game.name}: `check --staged`, {what}", hook_s, "`git status`", status_s)


def measure(shop: Workshop, game: Game, files: int, peer: str) -> None:
    commit_all(game.project)
    cold_check(shop, game, files, peer)
    call(*shop.bakewell(game.project, "check", "--staged"))
    hook(shop, game, "an edit that changes no reference", game.edit)
    hook(shop, game, "an edit that adds a reference", game.refer)
    hook(shop, game, "a new file", game.add)
    hook(shop, game, "a deletion that it refuses", game.delete, status=1)


def compare(shop: Workshop, files: int = 20_000) -> None:
    engines: list[type[Unity | Godot]] = [Unity, Godot]
    for engine in engines:
        project = shop.scratch / engine.name
        measure(shop, engine(project, files), files, "`cat` of its references and sidecars")
        shutil.rmtree(project)
    with shop.workload("packages", files) as project:
        measure(shop, Unreal(project, shop.programs), files, "Reading their headers, one thread")
