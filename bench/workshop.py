"""What every part of the benchmark uses: a scratch folder, the programs, and ways to time them."""

from __future__ import annotations

import contextlib
import itertools
import json
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Callable, Iterator, Sequence, Union

Command = Sequence[Union[str, Path]]
MEGABYTE = 1 << 20


def call(*command: str | Path, folder: Path | None = None) -> None:
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)


def git(project: Path, *words: str) -> None:
    call("git", "-c", "user.name=bench", "-c", "user.email=", "-c", "gc.auto=0", *words, folder=project)


def commit_all(project: Path) -> None:
    for words in (["init", "-q"], ["add", "."], ["commit", "-qm", "Add props"]):
        git(project, *words)


def build_s(command: Command) -> float:
    """A real map has roads that are refused, so status 1 is in order."""
    start = time.perf_counter()
    status = subprocess.run(command, stdout=subprocess.DEVNULL).returncode
    if status not in (0, 1):
        raise SystemExit(f"bench: a build ended with status {status}")
    return time.perf_counter() - start


def seconds_of(*commands: Command) -> float:
    start = time.perf_counter()
    for command in commands:
        call(*command)
    return time.perf_counter() - start


def medians(runs: int, *timings: Callable[[], float]) -> list[float]:
    """By turns, so that a busy spell falls on all of them alike."""
    rounds = [[timing() for timing in timings] for _ in range(runs)]
    return [statistics.median(column) for column in zip(*rounds)]


def resident_bytes(process: int) -> int:
    """Of a process and its children."""
    total = 0
    with contextlib.suppress(OSError):
        total += int(Path(f"/proc/{process}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
        for listing in Path(f"/proc/{process}/task").glob("*/children"):
            total += sum(resident_bytes(int(child)) for child in listing.read_text().split())
    return total


def peak_bytes(command: Command) -> int:
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    peak = 0
    while True:
        peak = max(peak, resident_bytes(process.pid))
        done, _, usage = os.wait4(process.pid, os.WNOHANG)
        if done:
            return max(peak, int(usage.ru_maxrss) * 1024)
        time.sleep(0.02)


def row(work: str, ours_s: float, peer: str, peer_s: float) -> None:
    ratio = ours_s / peer_s
    print(f"| {work} | {ours_s:.3f} s | {peer} | {peer_s:.3f} s | {ratio:.{3 if ratio < 0.1 else 2}f} |", flush=True)


class Workshop:
    def __init__(self, programs: Path, scratch: Path) -> None:
        self.programs = programs
        self.scratch = scratch
        self.spent = scratch / "spent"
        self.spent.mkdir()
        self.edits = itertools.count(1)

    def bakewell(self, project: Path, *arguments: str | Path) -> Command:
        return [self.programs / "bakewell", "-C", project, "--cache", "none", *arguments]

    @contextlib.contextmanager
    def workload(self, kind: str, size: int) -> Iterator[Path]:
        project = self.scratch / kind
        call(self.programs / "bakewell-workloads", kind, project, str(size))
        yield project
        shutil.rmtree(project)
        shutil.rmtree(self.spent)
        self.spent.mkdir()

    def forget(self, *folders: Path) -> None:
        """Moves them aside: ext4 is slow to create files just after many were deleted."""
        for folder in folders:
            if folder.exists():
                folder.rename(tempfile.mkdtemp(dir=self.spent))
        os.sync()

    def cold(self, project: Path, jobs: int = 2, cache: str | Path = "none") -> float:
        self.forget(project / "out", project / ".bakewell")
        return seconds_of([self.programs / "bakewell", "-C", project, "build", f"-j{jobs}", "--cache", cache])

    def town_folder(self, folder: Path | None) -> Path:
        if folder:
            return folder
        call(self.programs / "bakewell-workloads", "town", self.scratch / "generated", "14")
        return self.scratch / "generated"

    def parallelism(self, work: str, project: Path) -> None:
        trace = self.scratch / "trace.json"
        self.forget(project / "out", project / ".bakewell")
        build_s(self.bakewell(project, "build", "-j2", "--trace", trace))
        summary = json.loads(trace.read_text())
        row(f"All the work of {work}, cold", summary["work"], "Its critical path", summary["critical_path"])

    def cold_peak_mb(self, project: Path, *options: str) -> int:
        self.forget(project / "out", project / ".bakewell")
        return peak_bytes(self.bakewell(project, "build", *options)) // MEGABYTE

    def memory(self, work: str, project: Path) -> None:
        print(f"| Peak memory, {work} | {self.cold_peak_mb(project, '-j2')} MB | | | |", flush=True)

    def memory_limit(self, work: str, project: Path, limit_mb: int = 600) -> None:
        held_mb = self.cold_peak_mb(project, "-j32", "--memory", f"{limit_mb}M")
        free_mb = self.cold_peak_mb(project, "-j32")
        title = f"Peak memory, {work}, with `-j32 --memory {limit_mb}M`"
        print(f"| {title} | {held_mb} MB | With no limit | {free_mb} MB | {held_mb / free_mb:.2f} |", flush=True)
        if held_mb > limit_mb:
            raise SystemExit(f"bench: {work} took more memory than --memory allows")
