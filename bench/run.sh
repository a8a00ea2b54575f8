#!/usr/bin/env bash
# Times builds of the sample town, and of any further projects. Usage: bench/run.sh BIN_FOLDER [PROJECT...]
set -euo pipefail
bin=$(cd "$1" && pwd)
shift
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Prints the median of five runs, in milliseconds. The first word is a command that prepares each run.
median_ms() {
  local prepare=$1 project=$2 start status
  for _ in 1 2 3 4 5; do
    "$prepare" "$project"
    start=$(date +%s%N)
    status=0
    "$bin/bakewell" -C "$project" build >/dev/null || status=$?
    ((status <= 1)) || exit "$status"
    echo $((($(date +%s%N) - start) / 1000000))
  done | sort -n | sed -n 3p
}

forget() { rm -rf "$1/.bakewell" "$1/out"; }

measure() {
  local name=$1 project=$2 cold
  cold=$(median_ms forget "$project")
  # Files this new are hashed again on every run.
  sleep 3
  printf '%-20s %10s %16s\n' "$name" "$cold" "$(median_ms true "$project")"
}

printf '%-20s %10s %16s\n' project "cold, ms" "no change, ms"
mkdir "$scratch/sample"
cp -r "$root"/{pipeline.yaml,manifests,content} "$scratch/sample"
measure "sample town" "$scratch/sample"
for project in "$@"; do
  rm -rf "$scratch/copy"
  cp -r --no-preserve=mode "$project" "$scratch/copy"
  measure "$(basename "$project")" "$scratch/copy"
done
