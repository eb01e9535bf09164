# shellcheck shell=bash
# What every script needs. First, where set-up keeps what it installs. Package.swift names the same folder.
# Raise the number in both when the pinned versions in native.sh or llama.sh change.
folio_cache="${FOLIO_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/folio}"
# shellcheck disable=SC2034
folio_native="$folio_cache/native-2"

say() { printf 'folio: %s\n' "$*" >&2; }

fail() {
  say "$*"
  exit 1
}

has() { command -v "$1" >/dev/null; }

# with_lock FILE COMMAND…: the lock goes with its process, so an interrupted run leaves none behind.
with_lock() {
  mkdir -p "$(dirname "$1")"
  {
    # macOS has no flock, and nothing to set up; SwiftPM locks its own folder.
    if has flock && ! flock -n 9; then
      say "Waiting for another run to finish setting up or building."
      flock 9
    fi
    "${@:2}" 9>&-
  } 9>"$1"
}
