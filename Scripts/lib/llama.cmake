# Wraps llama.cpp's own build, to make it shorter. NATIVE is the prefix that holds OpenMP.
cmake_minimum_required(VERSION 3.18)
project(FolioLlama C CXX)

set(CMAKE_BUILD_TYPE Release)
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_INSTALL_RPATH "$ORIGIN")
add_link_options(-Wl,--strip-all)
set(BUILD_SHARED_LIBS ON CACHE BOOL "")
foreach(option GGML_CCACHE LLAMA_ALL_WARNINGS LLAMA_OPENSSL)
  set(${option} OFF CACHE BOOL "")
endforeach()

# ggml's own threads spin while they wait, which on a busy machine starves the one that they wait for.
foreach(language C CXX)
  set(OpenMP_${language}_FLAGS "-fopenmp=libomp -idirafter ${NATIVE}/include" CACHE STRING "")
  set(OpenMP_${language}_LIB_NAMES omp CACHE STRING "")
endforeach()
set(OpenMP_omp_LIBRARY "${NATIVE}/lib/libomp.so" CACHE FILEPATH "")
set(CMAKE_REQUIRE_FIND_PACKAGE_OpenMP ON)

# ggml makes itself depend on the plug-in of every processor, and only those that are asked for should be built.
function(add_dependencies)
endfunction()

add_subdirectory(source)

# Free to reorder its sums, the four-bit quantiser is vectorised: twice as fast, with the same error.
set_source_files_properties(source/ggml/src/ggml-quants.c TARGET_DIRECTORY ggml-base PROPERTIES
  COMPILE_OPTIONS "-fassociative-math;-fno-signed-zeros;-fno-trapping-math")

# Most of the compiler's time would go on the same standard headers, and on code that only describes each architecture.
target_precompile_headers(llama PRIVATE
  <algorithm> <array> <cmath> <functional> <future> <map> <memory> <random> <regex> <set> <sstream> <string>
  <unordered_map> <unordered_set> <vector>)
target_compile_options(llama PRIVATE -O1 -fpch-instantiate-templates)
# Only the benchmarks build these, for the options of llama-bench.
foreach(target llama-common cpp-httplib)
  if(TARGET ${target})
    target_compile_options(${target} PRIVATE -O0)
  endif()
endforeach()
