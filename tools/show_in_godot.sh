#!/usr/bin/env bash
# Builds a project, and shows its world in Godot 3. Usage: tools/show_in_godot.sh BAKEWELL PROJECT [VIEWER_OPTION...]
set -euo pipefail
viewer=$(cd "$(dirname "${BASH_SOURCE[0]}")/../integrations/godot" && pwd)
bakewell=$1
project=$(cd "$2" && pwd)
shift 2

# What is sound is still published after an error, and is worth a look.
(cd "$project" && "$bakewell" build) || (($? == 1))
world=$project/out/engine/world.json
options=()
for option in "$@"; do
  case $option in
    --picture=*) options+=("--picture=$(realpath -m "${option#*=}")") ;;
    --world=*) world=$(realpath -m "${option#*=}") ;;
    *) options+=("$option") ;;
  esac
done
if [[ ! -f $world ]]; then
  echo "There is no $world. Say \`engine: {cells: true}\` in a manifest, or give --world=FILE." >&2
  exit 2
fi

godot=(godot3-runner --audio-driver Dummy --path "$viewer" "--world=$world" "${options[@]}")
if [[ -n ${DISPLAY:-} ]]; then
  echo "W, A, S, D, Q and E move, Shift hurries, and a drag turns. Each later build shows at once."
  exec "${godot[@]}"
fi
if [[ $* != *--picture=* ]]; then
  godot+=("--picture=$project/.bakewell/godot.png")
  echo "There is no display, so the picture goes to $project/.bakewell/godot.png."
fi
exec xvfb-run --auto-servernum --server-args="-screen 0 1280x720x24" "${godot[@]}"
