# Installs the quick build. PREFIX/lib/trellis has the shape of the build folder, in which
# clang finds everything relative to itself, and PREFIX/bin gets only names of our own.

set(home lib/trellis)
set(docs share/doc/trellis)

install(TARGETS ${TRELLIS_TOOLS} DESTINATION ${home}/bin)
foreach(link ld.lld ${TRELLIS_CLANG_NAMES} ${TRELLIS_BORROWED_TOOLS})
  install(FILES "${PROJECT_BINARY_DIR}/bin/${link}" DESTINATION ${home}/bin)
endforeach()
install(DIRECTORY clang/config/ DESTINATION ${home}/bin FILES_MATCHING PATTERN *.cfg)
install(DIRECTORY clang/config/include/ DESTINATION ${home}/lib/clang/overlay)
install(DIRECTORY clang/config/scripts DESTINATION ${home}/lib/clang)
install(DIRECTORY "${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/include"
        DESTINATION ${home}/lib/clang/${LLVM_VERSION_MAJOR})

install(PROGRAMS clang/config/spirv-link llvm/tools/isel-diff/isel-diff DESTINATION ${home}/bin)
install(DIRECTORY utils/hosts utils/trellis DESTINATION ${home}/utils PATTERN __pycache__ EXCLUDE)

install(TARGETS Trellis DESTINATION ${home}/lib)
install(DIRECTORY "${PROJECT_BINARY_DIR}/cmake" DESTINATION ${home})
install(FILES "${PROJECT_BINARY_DIR}/llvm/tools/library/installed/trellis.pc" DESTINATION lib/pkgconfig)
install(DIRECTORY "${PROJECT_BINARY_DIR}/include" DESTINATION ${home} PATTERN upstream EXCLUDE)
foreach(folder llvm llvm-c)
  file(REAL_PATH "${LLVM_INCLUDE_DIR}/${folder}" headers)
  install(DIRECTORY "${headers}/" DESTINATION ${home}/include/upstream/${folder})
endforeach()

install(DIRECTORY cmake/toolchains DESTINATION ${home})
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/cmake/toolchains" "${PROJECT_BINARY_DIR}/toolchains" SYMBOLIC)

file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/links")
foreach(tool amdgpu-sim clang clang++ isel-diff ld.lld llc llvm-mc)
  set(link "${PROJECT_BINARY_DIR}/links/trellis-${tool}")
  file(CREATE_LINK ../${home}/bin/${tool} "${link}" SYMBOLIC)
  install(FILES "${link}" DESTINATION bin)
endforeach()

# utils/build links these into the build folder after configuring, and the compiler is
# whole without them.
function(install_provided path destination)
  install(CODE "
    file(REAL_PATH [[${PROJECT_BINARY_DIR}/${path}]] source)
    if(IS_DIRECTORY \"\${source}\")
      file(INSTALL \"\${source}/\" DESTINATION \"\${CMAKE_INSTALL_PREFIX}/${destination}/${path}\")
    else()
      message(WARNING [[${path} is left out; utils/build provides it]])
    endif()")
endfunction()
install_provided(hexagon-sysroot ${home})
install_provided(amdgcn/bitcode ${home})
install_provided(vulkan ${home})
install_provided(lib/clang/${LLVM_VERSION_MAJOR}/lib ${home})
install_provided(licenses ${docs})

install(FILES README.md CHANGELOG.md LICENSE.TXT DESTINATION ${docs})
install(DIRECTORY docs DESTINATION ${docs})
install(FILES utils/hosts/host.h utils/hosts/opencl.h utils/hosts/run-opencl.c
              utils/hosts/vulkan.h utils/hosts/run-vulkan-kernel.c
        DESTINATION ${docs}/docs/examples)
