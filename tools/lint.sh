#!/usr/bin/env bash
# Checks the format and style of all code. Usage: tools/lint.sh BUILD_FOLDER
set -euo pipefail
build_dir=$1

tracked() { git ls-files -z --cached --others --exclude-standard "$@"; }

tracked '*.cpp' '*.h' | xargs -0 clang-format --dry-run --Werror
tracked '*.sh' dev .ci/run ':!tests/released' | xargs -0 shellcheck --external-sources
tracked '*.ts' '*.tsx' '*.css' | xargs -0 npx prettier --check --log-level=warn
tracked '*.ts' '*.tsx' | xargs -0 npx eslint
npx tsc
tracked '*.py' | xargs -0 /usr/bin/flake8 --max-line-length 120
# Blender's own modules have no types outside it.
tracked '*.py' ':!tests' | xargs -0 /usr/bin/mypy --strict --ignore-missing-imports --allow-subclassing-any --cache-dir "$build_dir/mypy"
tracked 'tests/traffic/*.py' | xargs -0 /usr/bin/mypy --strict --cache-dir "$build_dir/mypy-traffic"
tracked 'tests/godot/*.py' | xargs -0 /usr/bin/mypy --strict --cache-dir "$build_dir/mypy-godot"
# Godot's parser checks GDScript's types too. It does not say by its status that it has found a fault.
faults=$(tracked '*.gd' | xargs -0 -I {} godot3-server --path integrations/godot --check-only -s "$PWD/{}" 2>&1)
if grep -A 1 'SCRIPT ERROR' <<<"$faults"; then exit 1; fi
# conda's compiler finds its environment's headers unaided, so the commands do not name them.
headers=$(cat "$build_dir/dependencies.txt")/include
# Unit by unit as they are compiled, since most of its time goes on the headers that a folder's files share.
sed -n 's/^ *"file": "\(.*\)",\?$/\1/p' "$build_dir/compile_commands.json" | sort -u |
  xargs -d '\n' -n 1 -P "$(nproc)" clang-tidy -p "$build_dir" --config-file=.clang-tidy --quiet --extra-arg=-w \
    --extra-arg=-fno-caret-diagnostics --extra-arg="-idirafter$headers"
echo "lint: clean"
