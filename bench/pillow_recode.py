#!/usr/bin/env python3
"""Decodes and encodes every PNG file of a folder with Pillow: pillow_recode.py FROM TO THREADS"""

import importlib
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def main() -> None:
    source, target, threads = Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3])
    # By name, as Pillow comes with no types for the checker.
    image = importlib.import_module("PIL.Image")
    target.mkdir(parents=True)

    def recode(path: Path) -> None:
        image.open(path).save(target / path.name)

    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(recode, sorted(source.glob("*.png"))))


if __name__ == "__main__":
    main()
