# shellcheck shell=bash
# Keeps the release build up to date. Needs paths.sh.
# shellcheck disable=SC2154

release_products=(folio)
if [[ $OSTYPE == linux* ]]; then release_products+=(folio-pdf); fi

# These paths are linked into the program, so a change to one needs a new build.
release_inputs="$folio_native|${FOLIO_LLAMA_PREFIX:-}"

# The stamp has the time at which the last good build began. A folder's own time shows a deleted source.
release_is_current() {
  local stamp="$1/.build/launcher.stamp" built product
  [ -f "$stamp" ] && read -r built <"$stamp" && [ "$built" = "$1|$release_inputs" ] || return 1
  [[ $OSTYPE != linux* || -f $folio_native/ready ]] || return 1
  for product in "${release_products[@]}"; do [ -x "$1/.build/release/$product" ] || return 1; done
  [ -z "$(find "$1/Sources" "$1/Package.swift" -newer "$stamp" -print -quit)" ]
}

# SwiftPM names each module once it is compiled. Its count of steps grows as it goes, and so says little.
show_modules() {
  local step action module
  while read -r step action module _; do
    if [[ $step == \[*\] && $action == Compiling ]]; then say "Compiled $module."; fi
  done
}

build_release() {
  local stamp="$1/.build/launcher.stamp" log="$1/.build/launcher.log" product
  # Another run may have built it while this one waited.
  if release_is_current "$1"; then return; fi
  "$1/Scripts/setup"
  say "Building. The first time takes a few minutes."
  rm -f "$stamp" "$log"
  printf '%s\n' "$1|$release_inputs" >"$stamp.new"
  for product in "${release_products[@]}"; do
    if ! swift build --package-path "$1" -c release --product "$product" 2>&1 | tee -a "$log" | show_modules; then
      tail -n 40 "$log"
      fail "The build failed. All its output is in $log."
    fi
  done
  mv "$stamp.new" "$stamp"
}
