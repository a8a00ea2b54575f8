#!/usr/bin/env bash
# Unpacks the zip file on drive C of the Wine at hand, and uses it alone. Usage: tests/windows/package_test.sh ARCHIVE
set -euo pipefail
unset WINEPATH
scratch=$(mktemp -d "$WINEPREFIX/drive_c/Zoë's 道具 XXXXXX")
trap 'rm -rf "$scratch"' EXIT
unzip -q "$1" -d "$scratch"
mv "$scratch"/bakewell-* "$scratch/some where"
home="$scratch/some where"
cd "$scratch"
bakewell() { wine "$home/bin/bakewell.exe" "$@"; }

for library in assimp tbb geos meshoptimizer openimageio eigen gdal proj httplib three preact curl vc14; do
  find "$home/share/doc/bakewell/licences" -ipath "*$library*" -type f ! -name SPDX | grep . >/dev/null
done
for worker in "$home"/bin/*-worker.exe; do
  { wine "$worker" 2>&1 || true; } | grep 'good order' >/dev/null
done

cp -r "$home/share/bakewell/sample" "Städtchen"
bakewell --version
bakewell -C "Städtchen" build
test -s "Städtchen/out/meshes/body.glb"
bakewell -C "Städtchen" build --format json | grep '"steps": \[\]' >/dev/null
# A map needs the archive's own table of coordinate systems.
mkdir "Kärtchen"
head -c $((2 * 1201 * 1201)) /dev/zero >"Kärtchen/N50E011.hgt"
bakewell -C "Kärtchen" init --centre 11.5 50.5 --size 200
bakewell -C "Kärtchen" build
test -s "Kärtchen/out/terrain/land/landscape.json"

log=$scratch/launcher.log
page_has() { curl --silent --fail --noproxy '*' "$(grep -o 'http://[^?]*' "$log")changes/0" 2>&1 | grep -F "$1" >/dev/null; }
expect_page() {
  local words=$1 deadline=$((SECONDS + 180))
  shift
  : >"$log"
  wine "$home/bakewell-view.exe" "$@" </dev/null >>"$log" 2>&1 &
  until grep -q http "$log" && page_has "$words"; do
    ((SECONDS < deadline)) || { cat "$log" && false; }
    sleep 0.2
  done
  wine taskkill /f /im bakewell.exe >/dev/null
  wait $! || true
}
expect_page sample
expect_page "Städtchen" "C:\\$(basename "$scratch")\\Städtchen"
mkdir "loose ones"
cp "Städtchen/out/meshes/body.glb" "loose ones/a & b.glb"
expect_page "a & b" "C:\\$(basename "$scratch")\\loose ones\\a & b.glb"
echo "package: sound"
