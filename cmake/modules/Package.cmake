# The .deb and the tarball, which the target `package` makes.

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME trellis)
set(CPACK_PACKAGE_VENDOR "The Trellis project")
set(CPACK_PACKAGE_CONTACT "${CPACK_PACKAGE_VENDOR}")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "clang and llc for ARM, Hexagon, SPIR-V and AMDGPU")
set(CPACK_PACKAGE_DESCRIPTION "LLVM ${LLVM_VERSION_MAJOR} with newly written backends, each with three instruction selectors.")
set(CPACK_PACKAGE_FILE_NAME trellis-${PROJECT_VERSION}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS
  # The borrowed tools, the linker of HIP's host, and spirv-link.
  clang-tools-${LLVM_VERSION_MAJOR} lld-${LLVM_VERSION_MAJOR} llvm-${LLVM_VERSION_MAJOR} spirv-tools
  # Ours runs that one.
  python3
  # ARM's linkers and libraries.
  binutils-arm-linux-gnueabihf libstdc++-12-dev-armhf-cross
  binutils-arm-linux-gnueabi libstdc++-12-dev-armel-cross)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS qemu-user)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "ccache, cmake, distcc, gcc-arm-none-eabi, picolibc-arm-none-eabi")

include(CPack)
