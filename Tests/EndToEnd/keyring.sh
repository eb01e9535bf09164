#!/usr/bin/env bash
# Keeps keys in a real GNOME Keyring, on a session bus and in a home folder that are the test's own.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
if [ $# = 0 ]; then
  "${FOLIO:-$root/folio}" --version >/dev/null
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  mkdir -m 700 "$scratch/run"
  env -i PATH="$PATH" HOME="$scratch" XDG_RUNTIME_DIR="$scratch/run" \
    dbus-run-session -- "$0" "${FOLIO:-$root/.build/release/folio}" 2>"$scratch/log" || { cat "$scratch/log" && exit 1; }
  echo "Keys are kept in, found in and erased from the Secret Service."
  exit
fi

folio=$1
set -x
# in_home NAME ARGUMENTS…
in_home() { FOLIO_HOME="$HOME/$1" "$folio" --yes "${@:2}"; }
says() { [[ $("${@:2}" 2>&1) == *"$1"* ]]; }
keys() { secret-tool search --all application folio 2>/dev/null | grep -c "^secret = ${1:-}" || true; }

printf password | gnome-keyring-daemon --foreground --unlock --components=secrets >&2 &
trap 'kill "$!"' EXIT
gdbus wait --session --timeout 20 org.freedesktop.secrets

in_home one add --quick "$root/Examples/kestrel-manual.pdf" >&2
[ "$(keys)" = 1 ]
[ ! -e "$HOME/one/keys" ]
says kestrel in_home one list
FOLIO_KEY_STORE='file' says "is not in owner-only files" in_home one list

# A copied data folder finds its keys, and erasing the copy leaves the first whole.
cp -r "$HOME/one" "$HOME/two"
says kestrel in_home two list
in_home two erase >&2
[ "$(keys)" = 1 ]
says kestrel in_home one list

echo sesame | in_home one key passphrase >&2
[ "$(keys folio-sealed)" = 1 ]
FOLIO_PASSPHRASE=sesame says kestrel in_home one list

in_home three add --quick "$root/Examples/kestrel-manual.pdf" >&2
in_home one erase >&2
[ "$(keys)" = 1 ]

# A locked keyring is named as such, and no new key goes to a file in its place.
gdbus call --session --dest org.freedesktop.secrets --object-path /org/freedesktop/secrets \
  --method org.freedesktop.Secret.Service.Lock "['/org/freedesktop/secrets/collection/login']" >&2
says key-store-locked in_home three list --json
says key-store-locked in_home three library create Other --json
[ ! -e "$HOME/three/keys" ]

# A bus that has gone away is the same as none: --yes then agrees to a file.
DBUS_SESSION_BUS_ADDRESS="unix:path=$HOME/gone" in_home four library create One >&2
[ -d "$HOME/four/keys" ]
