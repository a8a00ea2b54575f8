#!/usr/bin/env bash
# Installs Bakewell with every library that it needs but the C library, and their licences, so that it can be moved to
# any machine. Usage: tools/install.sh BUILD_FOLDER PREFIX
set -euo pipefail
build_dir=$1
mkdir -p "$2"
prefix=$(cd "$2" && pwd)
libraries=$prefix/lib/bakewell
licences=$prefix/share/doc/bakewell/licences
dependency_set=$(cat "$build_dir/dependencies.txt")
# shellcheck source=tools/licences.sh
source "$(dirname "${BASH_SOURCE[0]}")/licences.sh"

# These are compiled into the programs, so ldd does not show them.
conda_headers=(cli11 cpp-httplib eigen glm nlohmann_json)
debian_headers=(libcli11-dev libeigen3-dev libglm-dev nlohmann-json3-dev)

needed_libraries() {
  ldd "$build_dir"/bin/bakewell "$build_dir"/bin/bakewell-*-worker | sed -n 's/.* => \(\/.*\) (0x.*/\1/p' |
    grep -Ev '/lib(c|m|mvec|dl|rt|pthread|resolv|util|anl)\.so' | sort -u
}

copy_debian_licence() {
  mkdir -p "$licences/$1"
  cp -L "/usr/share/doc/$1/copyright" "$licences/$1"
}

copy_licence_of() {
  local file
  file=$(realpath "$1")
  if [[ $dependency_set != system && $file == "$(realpath "$dependency_set")"/* ]]; then
    copy_conda_licence "$(grep -lF "/$(basename "$file")\"" "$dependency_set"/conda-meta/*.json | sed -n 1p)"
  else
    copy_debian_licence "$(dpkg-query --search "*/$(basename "$file")" | sed -n '1s/:.*//p')"
  fi
}

rm -rf "$libraries" "$licences"
cmake --install "$build_dir" --prefix "$prefix" --strip >/dev/null
mkdir -p "$libraries" "$licences"
while read -r library; do
  [[ -e $libraries/$(basename "$library") ]] && continue
  cp -L "$library" "$libraries"
  copy_licence_of "$library"
done < <(needed_libraries)

# The map worker looks here for the tables of coordinate systems.
if [[ $dependency_set == system ]]; then share=/usr/share; else share=$dependency_set/share; fi
rm -rf "$prefix/share/bakewell/gdal" "$prefix/share/bakewell/proj"
mkdir -p "$prefix/share/bakewell/proj"
cp -rL "$share/gdal" "$prefix/share/bakewell/gdal"
cp -L "$share/proj/proj.db" "$share/proj/proj.ini" "$prefix/share/bakewell/proj"

# Only the bundled libraries are to be found, whatever else the machine has.
for program in "$prefix"/bin/bakewell "$prefix"/bin/bakewell-*-worker; do
  patchelf --force-rpath --set-rpath "\$ORIGIN/../lib/bakewell" "$program"
done
for library in "$libraries"/*; do
  [[ $(patchelf --print-rpath "$library") =~ ^(\$ORIGIN/?\.?)?$ ]] || patchelf --set-rpath "\$ORIGIN" "$library"
done

if [[ $dependency_set == system ]]; then
  for package in "${debian_headers[@]}"; do copy_debian_licence "$package"; done
else
  for package in "${conda_headers[@]}"; do copy_conda_licence "$dependency_set/conda-meta/$package"-[0-9]*.json; done
fi
copy_common_licences
