# lld's own CMake package, like clang's, would bring the shared LLVM library.
foreach(part ELF Common)
  find_library(lld_${part} liblld${part}.a PATHS "${LLVM_LIBRARY_DIR}" NO_DEFAULT_PATH REQUIRED)
endforeach()

# Those libraries initialize each of upstream's targets by name.
set(absent ${LLVM_TARGETS_TO_BUILD})
list(REMOVE_ITEM absent ${TRELLIS_TARGETS})
write_target_list(AbsentTargets.def ABSENT_TARGET ${absent})

add_executable(trellis-lld driver.cpp)
set_target_properties(trellis-lld PROPERTIES OUTPUT_NAME lld)
target_link_libraries(trellis-lld PUBLIC "${lld_ELF}" "${lld_Common}" TrellisTargets)
trellis_link(trellis-lld DebugInfoDWARF LTO Option Passes)
target_link_options(trellis-lld PRIVATE LINKER:--wrap=_ZN4llvm3lto9InputFile6createENS_15MemoryBufferRefE)
file(CREATE_LINK lld "${PROJECT_BINARY_DIR}/bin/ld.lld" SYMBOLIC)
