# What the toolchain files share. Each has set TRELLIS_TRIPLE, and TRELLIS_LIBRARIES
# to the prefix of the target's libraries.

set(CMAKE_SYSTEM_NAME Linux)
get_filename_component(TRELLIS_BIN "${CMAKE_CURRENT_LIST_DIR}/../../bin" ABSOLUTE)
# Not plain clang: a distccd that lacks this path runs whatever has the same name.
set(CMAKE_C_COMPILER "${TRELLIS_BIN}/trellis-clang")
set(CMAKE_CXX_COMPILER "${TRELLIS_BIN}/trellis-clang++")
set(CMAKE_C_COMPILER_TARGET ${TRELLIS_TRIPLE})
set(CMAKE_CXX_COMPILER_TARGET ${TRELLIS_TRIPLE})
set(CMAKE_ASM_COMPILER_TARGET ${TRELLIS_TRIPLE})

# Programs come from the host, and everything else from the target.
list(APPEND CMAKE_FIND_ROOT_PATH "${TRELLIS_LIBRARIES}")
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER CACHE STRING "")
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY CACHE STRING "")
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY CACHE STRING "")
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY CACHE STRING "")

include("${CMAKE_CURRENT_LIST_DIR}/EmulateTests.cmake")
