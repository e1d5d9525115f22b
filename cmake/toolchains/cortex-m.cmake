# Firmware for a Cortex-M, with picolibc.

set(TRELLIS_CPU cortex-m0 CACHE STRING "The core, as -mcpu names it")
set(TRELLIS_FLOAT_ABI soft CACHE STRING "soft, softfp or hard")
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES TRELLIS_CPU TRELLIS_FLOAT_ABI)

set(CMAKE_SYSTEM_PROCESSOR arm)
set(TRELLIS_TRIPLE arm-none-eabi)
set(TRELLIS_LIBRARIES /usr/lib/picolibc/${TRELLIS_TRIPLE})
foreach(language ASM C CXX)
  set(CMAKE_${language}_FLAGS_INIT "-mcpu=${TRELLIS_CPU} -mfloat-abi=${TRELLIS_FLOAT_ABI}")
endforeach()
string(APPEND CMAKE_C_FLAGS_INIT " -ffunction-sections -fdata-sections")
string(APPEND CMAKE_CXX_FLAGS_INIT " -ffunction-sections -fdata-sections")

# qemu's boards that have memory where the default layout expects it.
set(TRELLIS_BOARD_cortex-m0 microbit)
set(TRELLIS_BOARD_cortex-m0plus microbit)
set(TRELLIS_BOARD_cortex-m3 mps2-an385)
set(TRELLIS_BOARD_cortex-m4 mps2-an386)
set(TRELLIS_BOARD_cortex-m7 mps2-an500)
if(TRELLIS_BOARD_${TRELLIS_CPU})
  set(CMAKE_CROSSCOMPILING_EMULATOR
      qemu-system-arm -M ${TRELLIS_BOARD_${TRELLIS_CPU}} -nographic -semihosting -kernel)
endif()

include("${CMAKE_CURRENT_LIST_DIR}/common/Toolchain.cmake")
set(CMAKE_SYSTEM_NAME Generic)
