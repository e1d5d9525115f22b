# The quick build: our targets and thin drivers, against Debian's static LLVM and
# clang 19 libraries. docs/fork.md describes the other build.
cmake_minimum_required(VERSION 3.20)
# LLVM's TableGen rules write dependency files in the old form.
cmake_policy(SET CMP0116 OLD)
project(Trellis VERSION 0.1.0 LANGUAGES C CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

set(TRELLIS_TARGETS all CACHE STRING "The targets to build, or all")
if(TRELLIS_TARGETS STREQUAL all)
  set(targets_dir "${PROJECT_SOURCE_DIR}/llvm/lib/Target")
  file(GLOB TRELLIS_TARGETS CONFIGURE_DEPENDS RELATIVE "${targets_dir}" "${targets_dir}/*/CMakeLists.txt")
  list(TRANSFORM TRELLIS_TARGETS REPLACE "/.*" "")
endif()
set(TRELLIS_DEFAULT_TRIPLE arm-unknown-linux-gnueabihf)
set(TRELLIS_CLANG_NAMES clang++ trellis-clang trellis-clang++)
# Taken from the system's LLVM, by links beside clang.
set(TRELLIS_BORROWED_TOOLS
  clang-offload-bundler llvm-ar llvm-cov llvm-nm llvm-objcopy llvm-objdump llvm-profdata
  llvm-ranlib llvm-readelf llvm-strip)
include(cmake/modules/QuickBuild.cmake)

add_subdirectory(llvm/lib/CodeGen/ISelCommon)
foreach(target IN LISTS TRELLIS_TARGETS)
  add_subdirectory(llvm/lib/Target/${target})
endforeach()
add_subdirectory(llvm/tools/amdgpu-sim)
add_subdirectory(llvm/tools/fuzzers)
add_subdirectory(llvm/tools/isel-diff)
add_subdirectory(llvm/tools/library)
add_subdirectory(llvm/tools/llc)
add_subdirectory(llvm/tools/llvm-mc)
add_subdirectory(llvm/tools/tidy-scope)
add_subdirectory(clang)
add_subdirectory(lld)

set(TRELLIS_TOOLS amdgpu-sim trellis-clang trellis-llc trellis-lld trellis-llvm-mc)
set(TRELLIS_SOURCE_DIR "${PROJECT_SOURCE_DIR}")
set(TRELLIS_BUILD quick)
add_subdirectory(test)

include(cmake/modules/Install.cmake)
include(cmake/modules/Package.cmake)
