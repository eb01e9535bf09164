#!/usr/bin/env bash
# make-data-folder.sh VERSION: writes the data folder that every later release must open. Run it once for each format
# version, with FOLIO naming the build of that version's commit. The passphrase is "fixture".
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
fixture="$root/Tests/Fixtures/data-folder-${1:?Give the version of the format.}"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export FOLIO_HOME="$scratch/home" FOLIO_KEY_STORE='file' FOLIO_MODELS="${FOLIO_MODELS:-$scratch/models}"
folio() { "${FOLIO:-$root/folio}" --yes "$@"; }

cp "$root/Examples/kestrel-manual.md" "$scratch"
mkdir "$scratch/shared"
folio library create "Bicycles"
folio add "$scratch/kestrel-manual.md" --tag make=Kestrel
folio position kestrel @4
folio highlight add kestrel @1 "Kestrel" --note "Mine is green."
folio ask --quote "What pressure should the rear tyre have?"
folio config set search.candidates 12
folio note add "Rides" "To the coast and back."
folio task add "Oil the chain" --due 2099-05-01
folio model install HuggingFaceTB/SmolLM2-135M-Instruct
folio model use HuggingFaceTB/SmolLM2-135M-Instruct
folio chat "Name a river." --save rivers
folio sync start "$scratch/shared"
echo fixture | folio key passphrase

rm "$FOLIO_HOME/libraries/reserve"
find "$scratch" \( -name '*lock' -o -name '*-shm' -o -name '*-wal' -empty \) -delete
mkdir "$fixture"
cp -r "$FOLIO_HOME" "$scratch/shared" "$fixture"
chmod -R u=rwX,go=rX "$fixture"
