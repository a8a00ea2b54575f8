# shellcheck shell=bash
# Sourced by the scripts that make archives. These copy into the folder `licences`.
# shellcheck disable=SC2154

copy_conda_licence() {
  local record=$1 name source
  name=$(basename "$record" .json)
  source=$(sed -n 's/^ *"extracted_package_dir": "\(.*\)",\{0,1\}$/\1/p' "$record")
  mkdir -p "$licences/$name"
  sed -n 's/^ *"license": "\(.*\)",\{0,1\}$/\1/p' "$record" >"$licences/$name/SPDX"
  if [[ -d $source/info/licenses ]]; then
    cp -rL "$source/info/licenses/." "$licences/$name"
  elif [[ ! -d $source ]]; then
    echo "install: conda's package cache no longer holds the licence of $name. Delete ${record%/conda-meta/*} and try again." >&2
    exit 3
  fi
}

copy_common_licences() {
  local package
  # The page's script has these in it.
  for package in preact three; do
    mkdir -p "$licences/$package"
    cp "$(dirname "${BASH_SOURCE[0]}")/../node_modules/$package/LICENSE" "$licences/$package"
  done
  # The full texts that short notices refer to.
  if [[ -d /usr/share/common-licenses ]]; then cp -rL /usr/share/common-licenses "$licences/common"; fi
}
