# libTrellis.so: all of LLVM that does not depend on a target, and our targets.

execute_process(
  COMMAND "${LLVM_TOOLS_BINARY_DIR}/llvm-config" --link-static --libs asmprinter bitwriter globalisel
          irreader linker mcdisassembler mcparser mirparser passes selectiondag
  OUTPUT_VARIABLE parts COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "LLVM[A-Za-z]+" parts "${parts}")
get_property(ours GLOBAL PROPERTY TRELLIS_TARGET_LIBRARIES)
set(archives ${ours} ${parts})
list(TRANSFORM archives REPLACE ".+" "$<TARGET_FILE:\\0>")

add_library(Trellis SHARED AddressSize.cpp Emit.cpp Enclosure.cpp Listener.cpp)
target_link_libraries(Trellis PRIVATE -Wl,--whole-archive ${archives} -Wl,--no-whole-archive
                      TrellisTargets ${parts})
# Emit.cpp replaces two functions of upstream's. The symbols have a version of their own, so that
# a process can hold the system's LLVM too.
target_link_options(Trellis PRIVATE -fuse-ld=lld LINKER:-z,muldefs,-z,defs,-Bsymbolic-functions
                    "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/symbols.map"
                    LINKER:--wrap=_ZNK4llvm10AsmPrinter8emitInt8Ei)
set_target_properties(Trellis PROPERTIES SOVERSION ${LLVM_VERSION_MAJOR}
                      LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

# The build folder has the shape of an installation.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/include/upstream")
foreach(folder llvm llvm-c)
  file(CREATE_LINK "${LLVM_INCLUDE_DIR}/${folder}"
       "${PROJECT_BINARY_DIR}/include/upstream/${folder}" SYMBOLIC)
endforeach()
configure_file(TrellisConfig.cmake.in "${PROJECT_BINARY_DIR}/cmake/TrellisConfig.cmake" @ONLY)
include(CMakePackageConfigHelpers)
write_basic_package_version_file("${PROJECT_BINARY_DIR}/cmake/TrellisConfigVersion.cmake"
                                 COMPATIBILITY SameMajorVersion)
set(home ../..)
configure_file(trellis.pc.in "${PROJECT_BINARY_DIR}/lib/pkgconfig/trellis.pc" @ONLY)
set(home ../trellis)
configure_file(trellis.pc.in installed/trellis.pc @ONLY)
