#!/usr/bin/env bash
# Installs Bakewell for Windows with every library that Windows lacks, and their licences.
# Usage: tools/windows/install.sh BUILD_FOLDER PREFIX LIBRARIES_FOLDER RUNTIME_FOLDER
set -euo pipefail
prefix=$2
libraries=$3
runtime=$4
licences=$prefix/share/doc/bakewell/licences
# shellcheck source=tools/licences.sh
source "$(dirname "${BASH_SOURCE[0]}")/../licences.sh"

# Those that were built here are not conda's, and have had their licences kept.
finish_library() {
  local record
  record=$(grep -lF "/$(basename "$1")\"" "$libraries"/../conda-meta/*.json "$runtime"/../../conda-meta/*.json | sed -n 1p) || true
  [[ -z $record ]] || copy_conda_licence "$record"
  # Microsoft's compiler keeps no symbols in its own, and some of those are signed.
  [[ $record == "$libraries"/* ]] || x86_64-w64-mingw32-strip "$1"
}

copy_libraries_of() {
  local name library
  for name in $(x86_64-w64-mingw32-objdump -p "$1" | sed -n 's/.*DLL Name: //p' | grep -iv '^api-ms-\|^ucrtbase'); do
    library=$(find "$libraries/bin" "$runtime" -maxdepth 1 -iname "$name" -print -quit)
    [[ -n $library && ! -e $prefix/bin/$(basename "$library") ]] || continue
    cp "$library" "$prefix/bin"
    finish_library "$prefix/bin/$(basename "$library")"
    copy_libraries_of "$library"
  done
}

cmake --install "$1" --prefix "$prefix" --strip >/dev/null
mkdir -p "$licences" "$prefix/share/bakewell/proj"
for program in "$prefix"/bin/*.exe; do copy_libraries_of "$program"; done
cp "$libraries"/licences/* "$licences"
# Its start-up code is in every program.
copy_conda_licence "$runtime"/../../conda-meta/mingw-w64-ucrt-x86_64-crt-*.json
copy_common_licences

# The map worker looks here for the tables of coordinate systems.
cp -r "$libraries/share/gdal" "$prefix/share/bakewell/gdal"
cp "$libraries/share/proj/proj.db" "$libraries/share/proj/proj.ini" "$prefix/share/bakewell/proj"
