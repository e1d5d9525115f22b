# What utils/build configures the quick build with. Any C++17 compiler will do;
# these are the fastest that the build's own packages bring.
set(CMAKE_C_COMPILER clang-19 CACHE STRING "")
set(CMAKE_CXX_COMPILER clang++-19 CACHE STRING "")
# ccache takes precompiled headers only with these two settings.
set(CMAKE_CXX_COMPILER_LAUNCHER "env;CCACHE_SLOPPINESS=pch_defines,time_macros;ccache" CACHE STRING "")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -Xclang -fno-pch-timestamp" CACHE STRING "")
set(CMAKE_EXE_LINKER_FLAGS -fuse-ld=lld CACHE STRING "")
