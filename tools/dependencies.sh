# shellcheck shell=bash
# Sourced by ./dev. `install_dependencies` sets `dependency_set`, `cmake_options` and the PATH.
# shellcheck disable=SC2034

system_packages=(
  g++ cmake ninja-build ccache
  libassimp-dev libdraco-dev libmeshoptimizer-dev libopenimageio-dev openimageio-tools libtbb-dev libyaml-cpp-dev
  catch2 libcli11-dev libfmt-dev nlohmann-json3-dev libglm-dev libeigen3-dev libsqlite3-dev
  libssl-dev libgeos-dev libdeflate-dev zlib1g-dev libcurl4-openssl-dev libmimalloc-dev libutf8proc-dev
  libgdal-dev libproj-dev libexpat1-dev libwebp-dev libuv1-dev libzstd-dev libcpp-httplib-dev pkgconf
)

install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "dev: there is no apt-get here. Put micromamba, mamba or conda on the PATH, or install these" \
      "yourself and run CMake directly: $*" >&2
    exit 3
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "dev: installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

conda_program() {
  command -v micromamba || command -v mamba || command -v conda
}

install_conda_environment() {
  local program prefix
  if ! program=$(conda_program); then
    echo "dev: BAKEWELL_DEPS=conda needs micromamba, mamba or conda on the PATH." >&2
    exit 3
  fi
  # Named after its pins, so that checkouts share it and a changed pin gets a new one.
  prefix=${XDG_CACHE_HOME:-$HOME/.cache}/bakewell/env-$(sha256sum environment.yml | cut -c1-12)
  if [[ ! -e $prefix/.complete ]]; then
    echo "dev: installing the dependencies into $prefix" >&2
    rm -rf "$prefix"
    case $(basename "$program") in
      micromamba) "$program" create --quiet --yes --prefix "$prefix" --file environment.yml ;;
      *) CONDA_ALWAYS_YES=true "$program" env create --quiet --prefix "$prefix" --file environment.yml ;;
    esac
    touch "$prefix/.complete"
  fi
  export PATH=$prefix/bin:$PATH
  dependency_set=$prefix
  cmake_options=(
    "-DCMAKE_PREFIX_PATH=$prefix" "-DCMAKE_BUILD_RPATH=$prefix/lib"
    "-DCMAKE_CXX_COMPILER=$prefix/bin/g++" "-DCMAKE_C_COMPILER=$prefix/bin/gcc"
  )
}

# Sets `python_with_pillow`. conda-forge's has zlib-ng, and is about three times as quick as Debian's.
install_pillow() {
  local program prefix=${XDG_CACHE_HOME:-$HOME/.cache}/bakewell/pillow
  if program=$(conda_program); then
    python_with_pillow=$prefix/bin/python
    [[ -x $python_with_pillow ]] ||
      "$program" create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge pillow >&2
  else
    install_packages python3-pil
    python_with_pillow=/usr/bin/python3
  fi
}

# Those of package.json. With `--omit=dev`, only what the page is built from is wanted.
install_node_packages() {
  local pins stamp=node_modules/.installed
  pins=$(sha256sum package.json)
  [[ $(cat "$stamp" 2>/dev/null) == "$pins" || $(cat "$stamp" 2>/dev/null) == "$pins$*" ]] && return 0
  echo "dev: installing the page's packages into node_modules" >&2
  npm install --loglevel=error "$@" >&2
  echo "$pins$*" >"$stamp"
}

install_dependencies() {
  local choice=${BAKEWELL_DEPS:-}
  if [[ -z $choice ]]; then
    if conda_program >/dev/null; then choice=conda; else choice=system; fi
  fi
  case $choice in
    conda) install_conda_environment ;;
    system)
      install_packages "${system_packages[@]}"
      hash npm 2>/dev/null || install_packages npm
      dependency_set=system
      cmake_options=()
      ;;
    *)
      echo "dev: BAKEWELL_DEPS is '$choice'; it takes conda or system." >&2
      exit 2
      ;;
  esac
  install_node_packages --omit=dev
}
