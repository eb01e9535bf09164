# shellcheck shell=bash
# Installs ONNX Runtime, and llama.cpp's thread library, from conda-forge. Needs paths.sh and debian.sh.
# shellcheck disable=SC2154

native_packages=('onnxruntime-cpp=1.24.2=*cpu' 'llvm-openmp=23.1')

# The build sees only links to what it needs of the conda prefix, so that the system's other libraries stay in use.
link_native() {
  local prefix="$1" file
  mkdir -p "$folio_native/lib" "$folio_native/include"
  for file in "$prefix"/lib/lib{onnxruntime,stdc++,gcc_s,omp}.so*; do
    if [[ $file != *.py ]]; then ln -sf "$file" "$folio_native/lib/"; fi
  done
  ln -sf "$prefix"/include/omp.h "$prefix"/include/onnxruntime/core/session/*.h "$folio_native/include/"
}

# Downloads micromamba from its makers, and runs it only if it has the checksum that they publish beside it.
fetch_micromamba() {
  local release="${FOLIO_MICROMAMBA_RELEASE:-https://github.com/mamba-org/micromamba-releases/releases/download/2.9.0-0}"
  local asset published actual fetch=(curl --fail --silent --show-error --location --retry 3)
  case "$(uname -m)" in
    x86_64) asset=micromamba-linux-64 ;;
    aarch64) asset=micromamba-linux-aarch64 ;;
    *) fail "There is no micromamba for this processor. Install conda, and try again." ;;
  esac
  say "Downloading micromamba, the installer for conda-forge, from $release."
  mkdir -p "$(dirname "$1")"
  if ! published=$("${fetch[@]}" "$release/$asset.sha256") || ! "${fetch[@]}" --output "$1.part" "$release/$asset"; then
    rm -f "$1.part"
    fail "The download failed. Check the network, or put micromamba, mamba or conda on the PATH."
  fi
  actual=$(sha256sum <"$1.part")
  if [ "${actual%% *}" != "${published%%[[:space:]]*}" ]; then
    rm -f "$1.part"
    fail "The download does not have its published checksum, and was deleted. Try again."
  fi
  chmod +x "$1.part"
  mv "$1.part" "$1"
}

# Sets `conda` to the first installer that there is.
find_conda() {
  for conda in micromamba mamba conda "$folio_cache/bin/micromamba"; do
    if has "$conda"; then return; fi
  done
  if ! has curl; then install_packages 'curl: it downloads micromamba' 'ca-certificates: they verify the download'; fi
  fetch_micromamba "$conda"
}

# conda_create PREFIX PACKAGE…: starts afresh, but keeps the downloads of an interrupted run.
conda_create() {
  local conda texts
  find_conda
  rm -rf "$1"
  MAMBA_ROOT_PREFIX="$folio_cache/mamba" CONDA_PKGS_DIRS="$folio_cache/mamba/pkgs" \
    "$conda" create --yes --quiet --override-channels --channel conda-forge --prefix "$@" >/dev/null ||
    fail "Installing from conda-forge failed. Check the network and the free space, and try again."
  # The licence texts are only in the downloads, and a release archive needs them.
  mkdir -p "$1/licences" "$folio_cache/mamba"
  find "$folio_cache/mamba" -type d -path '*/info/licenses' -prune | while read -r texts; do
    cp -r "$texts" "$1/licences/$(basename "${texts%/info/licenses}")"
  done
  rm -rf "$folio_cache/mamba"
}

install_onnx_runtime() {
  if [ -f "$folio_native/conda/ready" ]; then return; fi
  say "Installing ONNX Runtime, which runs the search models, from conda-forge: 130 MB in $folio_native."
  conda_create "$folio_native/conda" "${native_packages[@]}"
  link_native "$folio_native/conda"
  touch "$folio_native/conda/ready"
}
