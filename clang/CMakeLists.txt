find_package(Clang REQUIRED CONFIG HINTS "${LLVM_INSTALL_PREFIX}/lib/cmake/clang"
             NO_DEFAULT_PATH)

# The packaged clang libraries depend on the shared LLVM library, which holds
# every upstream target. The static components below take its place.
list(FILTER CLANG_EXPORTED_TARGETS INCLUDE REGEX "^clang[A-Z]")
foreach(library IN LISTS CLANG_EXPORTED_TARGETS)
  get_target_property(needs ${library} INTERFACE_LINK_LIBRARIES)
  if(needs)
    list(TRANSFORM needs REPLACE "^LLVM$" TrellisClangSupport)
    set_target_properties(${library} PROPERTIES INTERFACE_LINK_LIBRARIES "${needs}")
  endif()
endforeach()
add_library(TrellisClangSupport INTERFACE)
foreach(component Coverage Extensions FrontendDriver FrontendHLSL FrontendOpenMP LTO
                  Option Passes WindowsDriver)
  target_link_libraries(TrellisClangSupport INTERFACE LLVM${component})
endforeach()

add_executable(trellis-clang driver.cpp)
set_target_properties(trellis-clang PROPERTIES OUTPUT_NAME clang)
target_compile_definitions(trellis-clang PRIVATE TRELLIS_DEFAULT_TRIPLE="${TRELLIS_DEFAULT_TRIPLE}")
target_link_libraries(trellis-clang PUBLIC clangFrontendTool clangDriver TrellisTargets)

# clang finds its own headers, and each triple's defaults, beside its binary.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/bin" "${PROJECT_BINARY_DIR}/lib/clang")
file(CREATE_LINK clang "${PROJECT_BINARY_DIR}/bin/clang++" SYMBOLIC)
file(CREATE_LINK "${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}"
     "${PROJECT_BINARY_DIR}/lib/clang/${LLVM_VERSION_MAJOR}" SYMBOLIC)
include(config/CopyConfigs.cmake)
