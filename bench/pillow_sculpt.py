#!/usr/bin/env python3
"""Raises a hill on a 16-bit heightmap, at some shares of its width and height: pillow_sculpt.py FILE X Y"""

import importlib
import math
import sys

RADIUS_SAMPLES = 60
HEIGHT_STEPS = 3000


def main() -> None:
    # By name, as Pillow comes with no types for the checker.
    image = importlib.import_module("PIL.Image").open(sys.argv[1])
    pixels = image.load()
    left, top = (int(float(share) * (side - 2 * RADIUS_SAMPLES)) for share, side in zip(sys.argv[2:], image.size))
    for y in range(2 * RADIUS_SAMPLES):
        for x in range(2 * RADIUS_SAMPLES):
            share = max(0.0, 1 - math.hypot(x - RADIUS_SAMPLES, y - RADIUS_SAMPLES) / RADIUS_SAMPLES)
            pixels[left + x, top + y] = min(65535, pixels[left + x, top + y] + round(HEIGHT_STEPS * share**2))
    image.save(sys.argv[1])


if __name__ == "__main__":
    main()
