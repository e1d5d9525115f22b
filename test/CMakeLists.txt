# The lit suite, on the tools of whichever build includes this.
add_custom_target(check-trellis
  COMMAND "${CMAKE_COMMAND}" -E env "TRELLIS_BIN=${CMAKE_BINARY_DIR}/bin"
          python3 /usr/lib/llvm-19/build/utils/lit/lit.py -sv
          "-Dbuild=${TRELLIS_BUILD}" "-Dsources=${TRELLIS_SOURCE_DIR}"
          "${CMAKE_CURRENT_SOURCE_DIR}"
  DEPENDS ${TRELLIS_TOOLS}
  USES_TERMINAL)
