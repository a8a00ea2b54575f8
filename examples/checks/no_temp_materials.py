"""Finds meshes that still wear a placeholder material.

checks:
  no-temp-materials:
    for: mesh/**
    run: [python3, tools/no_temp_materials.py]
    why: Temporary materials ship as bright pink.
"""
import json
import re
import sys

PLACEHOLDER = re.compile(r"(^|_)(temp|tmp|placeholder)(_|\d|$)|^(Material(\.\d+)?|lambert1)$", re.IGNORECASE)

findings = [
    {"asset": asset["id"], "message": f"It wears the temporary material '{name}'.", "fix": "Give it its real one."}
    for asset in json.load(sys.stdin)["assets"]
    for name in asset["materials"]
    if PLACEHOLDER.search(name)
]
json.dump({"findings": findings}, sys.stdout)
