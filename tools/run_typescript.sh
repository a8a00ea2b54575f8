#!/usr/bin/env bash
# Bundles a script and runs it with Node. Usage: tools/run_typescript.sh FILE [ARGS]
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# It finds the packages only from inside the checkout.
bundle=$root/node_modules/.cache/$(basename "$1" .ts).mjs
"$root/node_modules/.bin/esbuild" "$1" --bundle --platform=node --format=esm --packages=external --sourcemap=inline \
  --log-level=warning --outfile="$bundle"
BAKEWELL_SOURCE_DIR=$root exec node --enable-source-maps "$bundle" "${@:2}"
