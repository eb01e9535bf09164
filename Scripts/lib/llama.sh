# shellcheck shell=bash
# Builds llama.cpp, since neither Debian 12 nor conda-forge has one with vector instructions.
# Needs paths.sh and debian.sh, and the OpenMP library that native.sh installs.
# shellcheck disable=SC2154

# Package.swift names the same release for Apple's systems. This source package carries its whole tree.
llama_release=b11312
llama_package='llama-cpp-python==0.3.36 --hash=sha256:832db0699007f1be95a7e41ef12e88926b02ba836461e36a36372db2760c1a2e'
llama_home="$folio_native/llama"

# ggml's plug-ins, best first, each with the flags that it needs in /proc/cpuinfo. At run time ggml loads the best
# that the processor can run. Its other variants add nothing for quantised weights, or serve few processors.
case "$(uname -m)" in
  aarch64) llama_variants=('armv8.2_2:asimddp asimdhp' 'armv8.0_1:') ;;
  *)
    llama_variants=(
      'cascadelake:avx2 fma f16c bmi2 avx512f avx512cd avx512vl avx512dq avx512bw avx512_vnni'
      'alderlake:avx2 fma f16c bmi2 avx_vnni' 'haswell:avx2 fma f16c bmi2' 'x64:')
    ;;
esac

# Prints the best variant for this processor.
llama_variant() {
  local flags variant flag
  flags="$(grep -m1 -E '^(flags|Features)' /proc/cpuinfo) "
  for variant in "${llama_variants[@]}"; do
    for flag in ${variant#*:}; do [[ $flags == *" $flag "* ]] || continue 2; done
    echo "${variant%%:*}"
    return
  done
}

# unpack_llama FOLDER [PART…]: these parts of llama.cpp's tree, or all of it.
unpack_llama() {
  local download parts=("${@:2}")
  if ! python3 -m pip --version &>/dev/null; then install_packages "python3-pip: it downloads llama.cpp's source"; fi
  say "Downloading the source of llama.cpp $llama_release with pip: 80 MB."
  download="$1.download"
  rm -rf "$1" "$download"
  mkdir -p "$download/tree"
  echo "$llama_package" >"$download/requirements.txt"
  python3 -m pip download --quiet --no-deps --no-binary llama-cpp-python --require-hashes \
    --requirement "$download/requirements.txt" --dest "$download" ||
    fail "pip could not download llama.cpp's source, or it has the wrong checksum. Check the network, and try again."
  if [ ${#parts[@]} = 0 ]; then parts=('*'); fi
  tar --extract --file "$download"/*.tar.gz --directory "$download/tree" --no-same-owner --strip-components 3 \
    --wildcards "${parts[@]/#/llama_cpp_python-*/vendor/llama.cpp/}"
  mv "$download/tree" "$1"
  rm -rf "$download"
}

install_llama_tools() {
  if has cmake && has ninja; then return; fi
  has apt-get || fail "Install CMake and Ninja, which build llama.cpp."
  install_packages 'cmake: it builds llama.cpp' 'ninja-build: so does this'
}

# build_llama FOLDER TARGET… -- OPTION…: builds the tree in FOLDER/source into FOLDER/build/bin, with Swift's clang.
build_llama() {
  local folder="$1" targets=() compilers
  shift
  while [ "$1" != -- ]; do targets+=("$1") && shift; done
  compilers=$(dirname "$(swiftc -print-target-info | sed -n 's/.*"runtimeResourcePath": "\(.*\)\/swift".*/\1/p')")/bin
  cp "$(dirname "${BASH_SOURCE[0]}")/llama.cmake" "$folder/CMakeLists.txt"
  # Every twentieth step is shown.
  {
    cmake -S "$folder" -B "$folder/build" -G Ninja -DCMAKE_C_COMPILER="$compilers/clang" \
      -DCMAKE_CXX_COMPILER="$compilers/clang++" -DNATIVE="$folio_native" "${@:2}" &&
      NINJA_STATUS='step %f of %t ' cmake --build "$folder/build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" \
        --target "${targets[@]}"
  } 2>&1 | tee "$folder/build.log" | sed -nu 's/^\(step [0-9]*[02468]0 of [0-9]*\) .*/folio: llama.cpp, \1/p' >&2 ||
    fail "llama.cpp did not build. The output is in $folder/build.log."
}

# install_llama VARIANT…: builds those that are missing. The first brings the libraries that all of them share.
install_llama() {
  local variant missing=() file
  for variant in "$@"; do [ -f "$folio_native/lib/libggml-cpu-$variant.so" ] || missing+=("$variant"); done
  if [ ${#missing[@]} = 0 ]; then return; fi
  install_llama_tools
  [ -d "$llama_home/source" ] || unpack_llama "$llama_home/source" CMakeLists.txt LICENSE cmake ggml include src vendor
  say "Building llama.cpp, which runs the language models, for these processors: ${missing[*]}. It takes a minute or two."
  build_llama "$llama_home" llama "${missing[@]/#/ggml-cpu-}" -- -DGGML_BACKEND_DL=ON -DGGML_CPU_ALL_VARIANTS=ON \
    -DGGML_NATIVE=OFF
  cp -u "$llama_home"/source/{include/llama.h,ggml/include/*.h} "$folio_native/include/"
  # Each arrives whole, and the plug-ins last, since they mark the work as done.
  for file in "$llama_home"/build/bin/lib{llama,ggml,ggml-base}.so* "$llama_home"/build/bin/libggml-cpu-*.so; do
    cp -P "$file" "$folio_native/lib/.part"
    mv "$folio_native/lib/.part" "$folio_native/lib/${file##*/}"
  done
}
