set(CMAKE_SYSTEM_PROCESSOR hexagon)
set(TRELLIS_TRIPLE hexagon-unknown-linux-musl)
get_filename_component(TRELLIS_LIBRARIES "${CMAKE_CURRENT_LIST_DIR}/../hexagon-sysroot/usr" ABSOLUTE)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-hexagon)
include("${CMAKE_CURRENT_LIST_DIR}/common/Toolchain.cmake")

set(CMAKE_USER_MAKE_RULES_OVERRIDE "${CMAKE_CURRENT_LIST_DIR}/common/StaticOnly.cmake")
# The sysroot has what throwing and catching need, but no C++ standard library.
set(CMAKE_CXX_STANDARD_LIBRARIES_INIT "-nostdlib++ -lc++abi")
