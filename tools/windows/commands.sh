# shellcheck shell=bash
# Sourced by ./dev: its commands for Windows.
# shellcheck disable=SC2154

# shellcheck source=tools/windows/libraries.sh
source tools/windows/libraries.sh
# shellcheck source=tools/windows/wine.sh
source tools/windows/wine.sh

# As cmake/windows.cmake has them, for the tools that CMake does not run.
windows_flags=(-std=c++20 -DNOMINMAX -DWIN32_LEAN_AND_MEAN -D_USE_MATH_DEFINES -D_WIN32_WINNT=0x0A00
  -isystem "$windows_libraries/include")

# Usage: build_for_windows FOLDER TARGET [CMAKE_OPTION...]
build_for_windows() {
  if [[ $(cat "$1/dependencies.txt" 2>/dev/null) != "$windows_cache" ]]; then
    rm -rf "$1/CMakeCache.txt" "$1/CMakeFiles"
    cmake -S . -B "$1" "${cross_options[@]}" -DBAKEWELL_WERROR=ON -DCMAKE_CROSSCOMPILING_EMULATOR=wine "${@:3}"
    echo "$windows_cache" >"$1/dependencies.txt"
  fi
  CCACHE_BASEDIR=$root cmake --build "$1" --parallel "$(nproc)" --target "$2"
}

# Has MinGW read every unit of the build for Linux, with that build's headers for the libraries that are lacking.
compile_all_for_windows() (
  BAKEWELL_DEPS=conda configure
  cmake --build "$build_dir" --target build.ninja
  install_packages jq
  local flags="-fsyntax-only ${windows_flags[*]@Q}"
  jq --join-output --arg flags "$flags" '.[] | select(.file | test("linux_cxx|allocator|shims|bench/|generated/") | not)
    | .command | sub("^\\S+"; "x86_64-w64-mingw32-g++ " + $flags) | gsub("-isystem (?<path>/)"; "-idirafter \(.path)")
    | sub(" -o \\S+ -c "; " ") + "\u0000"' "$build_dir/compile_commands.json" |
    xargs -0 -I {} -P "$(nproc)" sh -c "{} -idirafter '$dependency_set/include'"
)

name_tests_left_out() {
  local tag reason
  while read -r tag reason; do
    echo "Not run, as $reason:"
    wine "$1/bin/bakewell-tests.exe" --list-tests --verbosity quiet "[$tag]" </dev/null | sed 's/^/  /'
  done < <(grep '^[a-z]' tests/windows/left_out.txt)
}

test_windows() {
  local folder=$build_dir-windows rows=all options=()
  if [[ ${1:-} == --cached ]]; then
    shift
    has_windows_libraries || rows=first folder+=-os options=(-DBAKEWELL_ONLY_OS=ON)
  fi
  install_windows_libraries "$rows"
  install_node_packages --omit=dev
  if [[ $rows == all ]]; then
    install_packages "${test_tools[@]}"
    # Some tests compare the two.
    PATH=$caller_path ./dev build
    BAKEWELL_FOR_LINUX=$(realpath "$build_dir/bin/bakewell")
    export BAKEWELL_FOR_LINUX
  else
    compile_all_for_windows
  fi
  start_wine "$folder/wine"
  prepare_for_tests "$folder"
  build_for_windows "$folder" all "${options[@]}"
  [[ $rows != all ]] || name_tests_left_out "$folder"
  case ${1:-} in
    --oracle) BAKEWELL_ORACLE_SEEDS=${2:-1} wine "$folder/bin/bakewell-tests.exe" '[oracle]' ;;
    --pin) BAKEWELL_RENEW_PINS=1 wine "$folder/bin/bakewell-tests.exe" '[golden]' ;;
    *) ctest --test-dir "$folder" --parallel "$(nproc)" --output-on-failure --no-tests=error --timeout 1200 "$@" ;;
  esac
}

pin_windows() {
  if has_windows_libraries; then
    PATH=$caller_path ./dev test-windows --pin
  else
    echo "dev: the pins for Windows were not renewed, as its libraries are not built here." \
      "./dev test-windows --pin builds them and renews the pins." >&2
  fi
}

package_windows() {
  local folder=$build_dir-windows name
  install_windows_libraries all
  install_node_packages --omit=dev
  install_packages zip unzip curl
  build_for_windows "$folder" programs
  name=bakewell-$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$folder/CMakeCache.txt")-windows-x86_64
  rm -rf "$folder/package" "$build_dir"/bakewell-*-windows-*.zip
  tools/windows/install.sh "$folder" "$folder/package/$name" "$windows_libraries" "$windows_runtime"
  mkdir -p "$build_dir"
  env -C "$folder/package" zip -qrX "$(realpath "$build_dir")/$name.zip" "$name"
  rm -rf "$folder/package"
  start_wine "$folder/wine"
  tests/windows/package_test.sh "$build_dir/$name.zip"
  echo "Wrote $build_dir/$name.zip"
}

# clang-tidy on the code that only Windows has. It needs Debian's older MinGW for its headers.
lint_windows() {
  BAKEWELL_DEPS=conda install_dependencies
  install_windows_libraries first
  install_packages clang-tidy g++-mingw-w64-x86-64-posix
  local folder=$build_dir-windows-lint standard=(/usr/lib/gcc/x86_64-w64-mingw32/*-posix/include/c++)
  mkdir -p "$folder"
  as_one_unit() { printf '#include "%s"  // NOLINT\n' "$@"; }
  as_one_unit pipeline/os/windows/*.cpp >"$folder/os.cpp"
  as_one_unit tests/*/windows/*.cpp >"$folder/tests.cpp"
  printf '%s\0' "$folder"/*.cpp pipeline/os/windows/launcher/*.cpp tests/windows/*.cpp |
    xargs -0 -I {} -P "$(nproc)" clang-tidy --config-file=.clang-tidy --quiet {} -- --target=x86_64-w64-mingw32 -w \
      -fno-caret-diagnostics "${windows_flags[@]}" -I. -Ipipeline -nostdinc++ -isystem "${standard[0]}" \
      -isystem "${standard[0]}/x86_64-w64-mingw32" -isystem /usr/x86_64-w64-mingw32/include \
      -idirafter "$dependency_set/include"
  echo "lint-windows: clean"
}
