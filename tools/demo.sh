#!/usr/bin/env bash
# Builds the sample town, then breaks a scratch copy of it in three ways. Usage: tools/demo.sh BIN_FOLDER
set -euo pipefail
bin=$(cd "$1" && pwd)
cd "$(dirname "${BASH_SOURCE[0]}")/.."

heading() { printf '\n=== %s ===\n\n' "$1"; }

# Runs bakewell, and stops the demo unless it exits with the status that is being shown.
expect() {
  local wanted=$1 status=0
  shift
  echo "\$ bakewell $*"
  "$bin/bakewell" "$@" || status=$?
  if ((status != wanted)); then
    echo "demo: expected exit status $wanted, not $status" >&2
    exit 1
  fi
}

heading "The sample town, built into out/"
expect 0 build

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -r pipeline.yaml manifests rules content out .bakewell "$scratch"
cd "$scratch"

heading "A shirt with one level of detail, on a body with four"
cp manifests/people.yaml people.saved
grep -v 'match: body' people.saved >manifests/people.yaml
expect 1 check character/player
mv people.saved manifests/people.yaml

heading "Sixteen tiles left over from a deleted landscape"
"$bin/bakewell-sample" leftovers .
expect 1 check
"$bin/bakewell" prune --apply | tail -1

heading "The ground under moor_track drops by 3 m"
"$bin/bakewell-sample" dig .
expect 0 why route/tractor
echo
expect 0 build --dry-run
echo
expect 0 build
