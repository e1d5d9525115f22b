# Configures the tree that utils/fork makes:
#
#   cmake -S DIR/llvm -B DIR/build -G Ninja -C cmake/caches/Fork.cmake
#
# Assertions are on, and there is no optimization or debug information, which is
# the quickest build that can find faults. A -D before -C overrides any of this.
set(CMAKE_BUILD_TYPE Release CACHE STRING "")
set(CMAKE_C_FLAGS_RELEASE -O0 CACHE STRING "")
set(CMAKE_CXX_FLAGS_RELEASE -O0 CACHE STRING "")
set(CMAKE_C_COMPILER clang-19 CACHE STRING "")
set(CMAKE_CXX_COMPILER clang++-19 CACHE STRING "")
set(CMAKE_C_COMPILER_LAUNCHER ccache CACHE STRING "")
set(CMAKE_CXX_COMPILER_LAUNCHER ccache CACHE STRING "")
set(LLVM_USE_LINKER lld CACHE STRING "")

set(LLVM_ENABLE_ASSERTIONS ON CACHE BOOL "")
set(LLVM_ENABLE_PROJECTS "clang;lld" CACHE STRING "")
set(LLVM_TARGETS_TO_BUILD "AMDGPU;ARM;Hexagon" CACHE STRING "")
set(LLVM_EXPERIMENTAL_TARGETS_TO_BUILD SPIRV CACHE STRING "")
set(LLVM_DEFAULT_TARGET_TRIPLE armv7-unknown-linux-gnueabihf CACHE STRING "")
# A crash asks for a report "to" this.
set(BUG_REPORT_URL "Trellis's maintainers" CACHE STRING "")

set(LLVM_ENABLE_WARNINGS OFF CACHE BOOL "")
set(LLVM_INCLUDE_BENCHMARKS OFF CACHE BOOL "")
set(LLVM_INCLUDE_EXAMPLES OFF CACHE BOOL "")
# Otherwise every commit relinks every tool.
set(LLVM_APPEND_VC_REV OFF CACHE BOOL "")
# Nothing here uses these, and they are a fifth of clang's files.
set(CLANG_ENABLE_STATIC_ANALYZER OFF CACHE BOOL "")
set(CLANG_ENABLE_ARCMT OFF CACHE BOOL "")
