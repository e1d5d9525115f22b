# clang reads each triple's defaults from TRIPLE.cfg, beside its binary.
file(GLOB configs CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/*.cfg")
file(GLOB outdated "${CMAKE_BINARY_DIR}/bin/*.cfg")
if(outdated)
  file(REMOVE ${outdated})
endif()
foreach(config IN LISTS configs)
  configure_file("${config}" "${CMAKE_BINARY_DIR}/bin" COPYONLY)
endforeach()
foreach(header arm_mve.h arm_neon.h)
  configure_file("${CMAKE_CURRENT_LIST_DIR}/include/${header}"
                 "${CMAKE_BINARY_DIR}/lib/clang/overlay/${header}" COPYONLY)
endforeach()
configure_file("${CMAKE_CURRENT_LIST_DIR}/scripts/picolibc.ld"
               "${CMAKE_BINARY_DIR}/lib/clang/scripts/picolibc.ld" COPYONLY)
configure_file("${CMAKE_CURRENT_LIST_DIR}/spirv-link" "${CMAKE_BINARY_DIR}/bin" COPYONLY)
