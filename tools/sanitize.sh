#!/usr/bin/env bash
# Builds with Clang's sanitizers against Debian's libraries, then tests or fuzzes.
# Usage: tools/sanitize.sh tests [CTEST_ARGS...] | threads [PROJECT...] | fuzz [SECONDS [TARGET...]]
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cd "$root"

build() {
  local folder=$1 sanitizers=$2
  shift 2
  [[ -e $folder/build.ninja ]] || cmake -S . -B "$folder" -G Ninja -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ \
    -DCMAKE_CXX_COMPILER_LAUNCHER=ccache -DBAKEWELL_SANITIZE="$sanitizers"
  cmake --build "$folder" --parallel "$(nproc)" --target "$@"
}

# Cold, then from the shared cache, then on the kept graph: with nothing to do, and with every model saved again.
build_copy_on_many_threads() {
  local scratch
  scratch=$(mktemp -d)
  mkdir "$scratch/project"
  tar -C "$1" -c --exclude='./build*' --exclude=./.git --exclude=./out --exclude=./.bakewell . | tar -C "$scratch/project" -x
  run() {
    # 1 is the status of errors in the content.
    build-threads/bin/bakewell -C "$scratch/project" "$@" --jobs 8 --cache "$scratch/cache" --trace "$scratch/trace.json" |
      tail -n 1 || ((PIPESTATUS[0] == 1))
  }
  run build
  rm -rf "$scratch/project/.bakewell"
  run build
  run build
  run check
  find "$scratch/project" -path '*/out' -prune -o \( -name '*.glb' -o -name '*.obj' -o -name '*.uasset' \) -exec touch {} +
  run status
  run build
  run check
  rm -rf "$scratch"
}

mode=$1
shift
case $mode in
  tests)
    build build-sanitized address,undefined,fuzzer-no-link bakewell-tests
    # Not 1, which is the status of errors in the content.
    ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1 build-sanitized/bin/bakewell-tests "${@:-~[unsanitized]~[farm]}"
    ;;
  threads)
    build build-threads thread bakewell-engine-tests programs
    export TSAN_OPTIONS=halt_on_error=1:exitcode=99:suppressions=$root/tools/thread_suppressions.txt
    build-threads/bin/bakewell-engine-tests
    (($#)) || set -- tests/golden/project .
    for project in "$@"; do build_copy_on_many_threads "$project"; done
    ;;
  fuzz)
    build build-sanitized address,undefined,fuzzer-no-link bakewell-fuzzer
    seconds=${1:-60}
    targets=("${@:2}")
    ((${#targets[@]})) || mapfile -t targets < <(ls tests/fuzz/inputs)
    for target in "${targets[@]}"; do
      mkdir -p "build-sanitized/corpus/$target"
      # A find lands among the inputs, where the ordinary tests run it.
      BAKEWELL_FUZZ_TARGET=$target build-sanitized/bin/bakewell-fuzzer -max_total_time="$seconds" -timeout=60 -max_len=8192 \
        -print_final_stats=1 -verbosity=0 -artifact_prefix="tests/fuzz/inputs/$target/" \
        "build-sanitized/corpus/$target" "tests/fuzz/inputs/$target"
    done
    ;;
  *)
    echo "sanitize: '$mode' is not tests, threads or fuzz." >&2
    exit 2
    ;;
esac
