#!/usr/bin/env bash
# Unpacks an archive elsewhere, and builds the sample town with it alone. Usage: tests/package_test.sh ARCHIVE
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
home="$scratch/some where"
mkdir "$home"
tar -xf "$1" -C "$home" --strip-components=1

strays=$(ldd "$home"/bin/* | grep ' => ' | grep -vF "$home/" | grep -Ev 'lib(c|m|mvec|dl|rt|pthread|resolv|util|anl)\.so' || true)
if [[ -n $strays ]]; then
  echo "The archive needs libraries from outside it:"$'\n'"$strays" >&2
  exit 1
fi
for library in assimp tbb geos meshoptimizer openimageio eigen gdal proj httplib three preact; do
  find "$home/share/doc/bakewell/licences" -ipath "*$library*" -type f ! -name SPDX | grep . >/dev/null
done

cp -r "$home/share/bakewell/sample" "$scratch/town"
env -i "$home/bin/bakewell" --version
env -i "$home/bin/bakewell" -C "$scratch/town" build
test -s "$scratch/town/out/meshes/body.glb"
env -i "$home/bin/bakewell" -C "$scratch/town" report
grep -q WebGLRenderer "$scratch/town/.bakewell/report.html"
# A map needs the archive's own table of coordinate systems.
mkdir "$scratch/map"
head -c $((2 * 1201 * 1201)) /dev/zero >"$scratch/map/N50E011.hgt"
env -i "$home/bin/bakewell" -C "$scratch/map" init --centre 11.5 50.5 --size 200
env -i "$home/bin/bakewell" -C "$scratch/map" build
test -s "$home/share/bakewell/proj/proj.db"
test -s "$scratch/map/out/terrain/land/landscape.json"
for worker in "$home"/bin/*-worker; do
  { env -i "$worker" 3>&- 2>&1 || true; } | grep 'good order' >/dev/null
done
echo "package: sound"
