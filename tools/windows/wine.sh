# shellcheck shell=bash
# Runs programs for Windows on this machine.
# shellcheck disable=SC2154

# Runs ./dev anew with these arguments and no random addresses, unless that is so already or a container forbids it.
# Debian's Wine has no preloader, so it fails to start whenever Linux happens to put its heap at 0x7ffe0000.
rerun_with_fixed_addresses() {
  local addr_no_randomize=0x40000
  if ((!(0x$(</proc/self/personality) & addr_no_randomize))) && setarch --addr-no-randomize true; then
    exec setarch --addr-no-randomize ./dev "$@"
  fi
}

# Sets up a Wine of its own in that folder, with no dialogs, which lasts until this script ends.
start_wine() {
  install_packages wine wine64
  mkdir -p "$1"
  WINEPREFIX=$(realpath "$1")
  # With the debugger, a child that crashed would hang.
  export WINEPREFIX WINEDEBUG=-all LC_ALL=C.UTF-8 WINEDLLOVERRIDES="mscoree=;mshtml=;winedbg.exe=d;winemenubuilder.exe=d"
  WINEDLLOVERRIDES+=";winebrowser.exe=d"
  unset DISPLAY WAYLAND_DISPLAY
  wineserver --kill 2>/dev/null || true
  wineserver --wait
  trap 'wineserver --kill' EXIT
  # Or each program would start it anew, which takes seconds.
  wineserver --persistent
  wineboot --init </dev/null >/dev/null 2>&1
}

# Lets programs that are built and not packaged find their libraries, and the host's tools.
prepare_for_tests() {
  local programs tool
  programs=$(realpath "$1/bin")
  export WINEPATH="Z:$programs/host;Z:$windows_libraries/bin;Z:$windows_runtime"
  mkdir -p "$programs/host" "$WINEPREFIX/dosdevices/unc/nas"
  mkdir -p "$WINEPREFIX/drive_c/drive p"
  ln -sfn "../drive_c/drive p" "$WINEPREFIX/dosdevices/p:"
  ln -sfn ../../../drive_c "$WINEPREFIX/dosdevices/unc/nas/c"
  for tool in cat chmod cp curl echo env false git jq nginx ogr2ogr python3 sh touch true; do
    ln -sf ../bakewell-stand-in.exe "$programs/host/$tool.exe"
  done
  # The way back, for the host's sh, git and Blender.
  {
    echo '#!/bin/bash'
    declare -p WINEPREFIX WINEDEBUG WINEDLLOVERRIDES WINEPATH LC_ALL
    # shellcheck disable=SC2016
    printf 'exec wine %q "${@/#"$WINEPREFIX"\\/drive_c/C:}"\n' "$programs/bakewell.exe"
  } >"$programs/bakewell"
  # Git for Windows runs any hook that starts with `#!`.
  cat >"$programs/git" <<'SCRIPT'
#!/bin/sh
[ "$1" != commit ] || chmod -f +x "$(/usr/bin/git rev-parse --git-path hooks)"/pre-commit*
exec /usr/bin/git "$@"
SCRIPT
  chmod +x "$programs/bakewell" "$programs/git"
}
