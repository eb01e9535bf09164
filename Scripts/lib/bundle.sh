# shellcheck shell=bash
# Gathers Folio and all that it loads, but glibc, into one folder that can be moved.
# Needs paths.sh, debian.sh and llama.sh.
# shellcheck disable=SC2154

# Prints "NAME PATH" for each library that the loader would take for these files.
loaded_by() {
  local found
  found=$(ldd "$@")
  if grep 'not found' <<<"$found" >&2; then fail "A library is missing. Run Scripts/setup."; fi
  awk '$2 == "=>" { print $1, substr($0, index($0, "=>") + 3) }' <<<"$found" | sed 's/ (0x[0-9a-f]*)$//' | sort -u
}

# The same for llama.cpp's plug-ins and Tesseract, which are opened while Folio runs, given the linked libraries on standard input.
opened_later() {
  local linked llama poppler file
  linked=$(cat)
  llama=$(sed -n 's/^libllama\.so[^ ]* //p' <<<"$linked")
  # Debian keeps Tesseract in the same folder as poppler.
  poppler=$(sed -n 's/^libpoppler-glib\.so[^ ]* //p' <<<"$linked")
  for file in "${llama%/*}"/libggml-cpu-*.so "${poppler%/*}"/libtesseract.so.5; do
    if [ -e "$file" ]; then echo "${file##*/} $file" && loaded_by "$file"; fi
  done
}

# The Debian package that a file belongs to. dpkg may know it by its path from before /lib moved into /usr.
debian_package_of() {
  { dpkg-query --search "$1" "${1#/usr}" 2>/dev/null || true; } | awk -F: 'NR == 1 { print $1 }'
}

# credit FILE LICENCES-FOLDER: copies the licence of the file's package, and prints where its source is.
credit() {
  local package
  case $1 in
    "$(readlink -f "$folio_native")"/lib/*)
      cp "$llama_home/source/LICENSE" "$2/llama.cpp"
      echo "llama.cpp $llama_release"
      ;;
    "$(readlink -f "$folio_native")"/conda/*)
      package=$(grep -lF "\"lib/${1##*/}\"" "$folio_native"/conda/conda-meta/*.json | head -n 1)
      package=$(basename "$package" .json)
      # GCC's libraries have their exception to the GPL in the prefix itself.
      if [[ $package == libgcc-* || $package == libstdcxx-* ]]; then
        cp "$folio_native/conda/share/licenses/gcc-libs/RUNTIME.LIBRARY.EXCEPTION" "$2/$package"
      else
        cp -rT "$folio_native/conda/licences/$package" "$2/$package"
      fi
      echo "conda-forge $package"
      ;;
    "$swift_home"/*)
      cp "$swift_home/share/swift/LICENSE.txt" "$2/swift"
      # Foundation has ICU within it, and the toolchain lacks its text.
      cp /usr/share/doc/icu-devtools/copyright "$2/icu"
      echo "swift.org $swift_version"
      ;;
    "$(readlink -f "${FOLIO_LLAMA_PREFIX:-/none}")"/*)
      cp "$FOLIO_LLAMA_PREFIX/LICENSE" "$2/llama.cpp" || fail "Put llama.cpp's LICENSE in FOLIO_LLAMA_PREFIX."
      echo "llama.cpp, from FOLIO_LLAMA_PREFIX"
      ;;
    *)
      package=$(debian_package_of "$1")
      [ -n "$package" ] || fail "$1 is from no known package, so its licence is unknown."
      cp -L "/usr/share/doc/$package/copyright" "$2/$package"
      # shellcheck disable=SC2016
      dpkg-query -W -f 'Debian ${Package}, from the source package ${source:Package} ${source:Version}\n' "$package" |
        head -n 1
      ;;
  esac
}

# bundle_libraries BUILD FOLDER
bundle_libraries() {
  local licences="$2/share/doc/folio/licences" linked glibc name path swift_home swift_version
  linked=$(loaded_by "$1/folio" "$1/folio-pdf")
  swift_home=$(readlink -f "$(awk '$1 == "libswiftCore.so" { print $2 }' <<<"$linked")")
  swift_home=${swift_home%/lib/swift/*}
  swift_version=$(swift --version 2>&1 | head -n 1)
  glibc=$(dpkg-query --listfiles libc6 | sed 's|.*/||')
  mkdir -p "$2/lib" "$licences"
  # `folio` comes first, so where both programs name a library, its newer libstdc++ is the one kept.
  while read -r name path; do
    if [ -e "$2/lib/$name" ] || grep -qxF "$name" <<<"$glibc"; then continue; fi
    install -m 644 "$path" "$2/lib/$name"
    # conda-forge's comes with 20 MB of debugging information.
    if [[ $name == libstdc++.* ]]; then strip --strip-debug "$2/lib/$name"; fi
    printf '%s: ' "$name"
    credit "$(readlink -f "$path")" "$licences"
  done < <(loaded_by "$1/folio" && opened_later <<<"$linked" && echo "$linked") >"$licences/CONTENTS"
  cp -rL /usr/share/poppler "$2/share/"
  { printf 'share/poppler: ' && credit /usr/share/poppler/cMap "$licences"; } >>"$licences/CONTENTS"
  mkdir -p "$2/share/tessdata"
  for name in eng osd; do
    path=/usr/share/tesseract-ocr/5/tessdata/$name.traineddata
    cp "$path" "$2/share/tessdata/"
    { printf 'share/tessdata/%s: ' "${path##*/}" && credit "$path" "$licences"; } >>"$licences/CONTENTS"
  done
  # Debian's copyright files point to these.
  cp -rL /usr/share/common-licenses "$licences/"
}

# bundle CHECKOUT BUILD FOLDER
bundle() {
  local program shell file
  install_packages 'patchelf: it points the programs to the libraries beside them' 'binutils: it strips them' \
    "icu-devtools: it has the licence of Foundation's ICU"
  mkdir -p "$3"/{bin,libexec,share/{doc/folio,man/man1}}
  for program in bin/folio libexec/folio-pdf; do
    strip --strip-debug -o "$3/$program" "$2/${program#*/}"
    # Unlike RUNPATH, RPATH also serves the libraries' own needs, so they stay as they were published.
    # shellcheck disable=SC2016
    patchelf --force-rpath --set-rpath '$ORIGIN/../lib' "$3/$program"
  done
  bundle_libraries "$2" "$3"

  "$3/bin/folio" reference --man >"$3/share/man/man1/folio.1"
  for file in bash:bash-completion/completions/folio zsh:zsh/site-functions/_folio \
    fish:fish/vendor_completions.d/folio.fish; do
    shell=${file%%:*} file=$3/share/${file#*:}
    mkdir -p "${file%/*}"
    "$3/bin/folio" completions "$shell" >"$file"
  done
  cp -r "$1"/{README.md,LICENSE,docs} "$1/Examples/kestrel-manual.pdf" "$3/share/doc/folio/"
  cp "$1/Scripts/install" "$3/"
  chmod -R u+w,a+rX "$3"
}
