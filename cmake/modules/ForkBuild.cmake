# What the fork's build adds to upstream's. llvm/CMakeLists.txt includes it last.

get_filename_component(trellis_dir "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)
if(TARGET clang)
  include("${trellis_dir}/clang/config/CopyConfigs.cmake")
  target_sources(clang PRIVATE "${trellis_dir}/clang/baremetal.cpp")
  target_include_directories(clang PRIVATE "${trellis_dir}/clang")
  set(TRELLIS_TOOLS clang llc llvm-mc)
  set(TRELLIS_SOURCE_DIR "${LLVM_MAIN_SRC_DIR}/..")
  set(TRELLIS_BUILD fork)
  add_subdirectory("${trellis_dir}/test" trellis)
endif()
