# clang's own CMake package is of no use here: it makes each library depend on the
# shared LLVM library, which holds every upstream target.
file(GLOB clang_libraries "${LLVM_LIBRARY_DIR}/libclang[A-Z]*.a")
if(NOT clang_libraries)
  message(FATAL_ERROR "clang's static libraries are not in ${LLVM_LIBRARY_DIR}")
endif()

add_executable(trellis-clang assembler.cpp baremetal.cpp driver.cpp hexagon.cpp hip.cpp lto.cpp
               solver.cpp)
set_target_properties(trellis-clang PROPERTIES OUTPUT_NAME clang)
target_compile_definitions(trellis-clang PRIVATE
  TRELLIS_DEFAULT_TRIPLE="${TRELLIS_DEFAULT_TRIPLE}"
  TRELLIS_SYSTEM_TOOLS="${LLVM_TOOLS_BINARY_DIR}")
target_link_libraries(trellis-clang PUBLIC
  -Wl,--start-group ${clang_libraries} -Wl,--end-group TrellisAssembly TrellisTargets)
trellis_link(trellis-clang Coverage Extensions FrontendDriver FrontendHLSL FrontendOpenMP LTO
             Option Passes WindowsDriver)
trellis_order_functions(trellis-clang)

# clang finds its own headers, and each triple's defaults, beside its binary.
set(resources clang/${LLVM_VERSION_MAJOR})
if(IS_SYMLINK "${PROJECT_BINARY_DIR}/lib/${resources}")
  # Nothing may be written through it into the system's folder.
  file(REMOVE "${PROJECT_BINARY_DIR}/lib/${resources}")
endif()
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/bin" "${PROJECT_BINARY_DIR}/lib/${resources}")
foreach(name IN LISTS TRELLIS_CLANG_NAMES)
  file(CREATE_LINK clang "${PROJECT_BINARY_DIR}/bin/${name}" SYMBOLIC)
endforeach()
file(CREATE_LINK "${LLVM_LIBRARY_DIR}/${resources}/include"
     "${PROJECT_BINARY_DIR}/lib/${resources}/include" SYMBOLIC)
# It looks there first for other tools, as does CMake, and older ones lack Hexagon and AMDGPU.
foreach(tool IN LISTS TRELLIS_BORROWED_TOOLS)
  file(CREATE_LINK "${LLVM_TOOLS_BINARY_DIR}/${tool}" "${PROJECT_BINARY_DIR}/bin/${tool}" SYMBOLIC)
endforeach()
include(config/CopyConfigs.cmake)
