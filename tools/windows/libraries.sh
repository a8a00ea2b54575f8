# shellcheck shell=bash
# Fills a cache with MinGW-w64 and the libraries for Windows.
# shellcheck disable=SC2034

# This MinGW uses the same C runtime as conda-forge's libraries for Windows, the UCRT.
cross_tools=(gxx_impl_win-64=14.3 cmake=4.4 ninja=1.13 ccache=4.14 sqlite=3 nodejs=22)
ready_made=(libsqlite=3 openssl=3 libcurl=8 libdeflate=1.25 zlib=1.3 zstd=1.5 libtiff=4 libpng=1.6 libjpeg-turbo=3
  expat=2 libwebp-base=1 libiconv=1)
source_suite=trixie

windows_cache=${XDG_CACHE_HOME:-$HOME/.cache}/bakewell/windows-$(echo "${cross_tools[*]} ${ready_made[*]}" |
  sha256sum | cut -c1-12)
windows_libraries=$windows_cache/libraries/Library
windows_runtime=$windows_cache/tools/x86_64-w64-mingw32/lib

install_cross_tools() {
  if [[ ! -e $windows_cache/.complete ]]; then
    hash micromamba 2>/dev/null || {
      echo "dev: building for Windows needs micromamba on the PATH." >&2
      exit 3
    }
    echo "dev: installing MinGW-w64 into $windows_cache" >&2
    rm -rf "$windows_cache"
    local create=(micromamba create --quiet --yes --override-channels --channel conda-forge)
    "${create[@]}" --prefix "$windows_cache/tools" "${cross_tools[@]}"
    CONDA_OVERRIDE_WIN=10 "${create[@]}" --prefix "$windows_cache/libraries" --platform win-64 "${ready_made[@]}"
    touch "$windows_cache/.complete"
  fi
  export PATH=$windows_cache/tools/bin:$PATH
  cross_options=(-G Ninja "--toolchain=$PWD/tools/windows/toolchain.cmake" -DCMAKE_BUILD_TYPE=Release
    "-DCMAKE_FIND_ROOT_PATH=$windows_libraries" "-DCMAKE_INSTALL_PREFIX=$windows_libraries"
    "-DCMAKE_EXE_LINKER_FLAGS=-L$windows_libraries/lib" -DCMAKE_C_COMPILER_LAUNCHER=ccache
    -DCMAKE_CXX_COMPILER_LAUNCHER=ccache)
}

# Unpacks a source package as that folder, from the machine's own mirror, and leaves the machine's lists alone.
fetch_source() {
  local package=$1 folder=$2 state=$windows_cache/apt mirror
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$state/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$state/lists" -o "Dir::Cache=$state" -o APT::Sandbox::User="$(id -un)")
  if [[ -z ${has_source_lists:-} ]]; then
    install_packages dpkg-dev debian-archive-keyring
    # shellcheck disable=SC2016
    mirror=${BAKEWELL_DEBIAN_MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)}
    mkdir -p "$state/lists/partial"
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]" \
      "${mirror:?Set it to the address of a mirror of Debian} $source_suite main" >"$state/sources.list"
    "${apt[@]}" update
    has_source_lists=yes
  fi
  rm -rf "$folder" "$state/download"
  mkdir -p "$state/download" "$(dirname "$folder")"
  (cd "$state/download" && "${apt[@]}" source "$package")
  mv "$state"/download/*/ "$folder"
  rm -rf "$state/download"
}

build_library() {
  local package=$1 work=$windows_cache/work/$1
  shift
  local options=("${@//@/$windows_libraries}")
  fetch_source "$package" "$work/source"
  [[ ${1:-} != NAME=* ]] || cp tools/windows/plain_library.cmake "$work/source/CMakeLists.txt"
  # Debian leaves out this file, which only gives the library's version.
  [[ $package != assimp ]] || install -D /dev/stdin <<<'1 RCDATA {0}' "$work/source/code/res/assimp.rc"
  local -x CFLAGS="-isystem $windows_libraries/include" LDFLAGS=-L$windows_libraries/lib PKG_CONFIG_LIBDIR=/none
  cmake -S "$work/source" -B "$work/build" "${cross_options[@]}" -DCMAKE_POLICY_VERSION_MINIMUM=3.5 \
    -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "-DCMAKE_CXX_FLAGS_RELEASE=-O2 -DNDEBUG" \
    "-DCMAKE_C_FLAGS_RELEASE=-O2 -DNDEBUG" "${options[@]/#/-D}"
  cmake --build "$work/build" --parallel "$(nproc)" --target install
  install -D -m 644 "$work/source/debian/copyright" "$windows_libraries/licences/$package.txt"
  rm -rf "$work"
}

# Prints the rows of libraries.txt, a line each: `all`, or the `first` group.
library_rows() {
  local last='$'
  [[ $1 == all ]] || last='/^$/'
  sed -n "1,${last}p" tools/windows/libraries.txt | sed '/^#/d; /^$/d' | sed -z 's/\n  */ /g'
}

is_built() { [[ $(cat "$windows_cache/built/$1" 2>/dev/null) == "$*" ]]; }

has_windows_libraries() {
  local row
  while read -ra row; do is_built "${row[@]}" || return 1; done < <(library_rows all)
}

# Builds the rows that are new or have changed.
install_windows_libraries() {
  install_cross_tools
  mkdir -p "$windows_cache/built"
  local row log=$windows_cache/build.log
  while read -ra row -u 3; do
    ! is_built "${row[@]}" || continue
    echo "dev: building ${row[0]} for Windows; see $log" >&2
    build_library "${row[@]}" >"$log" 2>&1
    echo "${row[*]}" >"$windows_cache/built/${row[0]}"
  done 3< <(library_rows "$1")
}
