# Every build compiles these. Only utils/fuzz links them, in a build with sanitizers.
function(add_fuzzer name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_library(${name}-main OBJECT ${name}.cpp)
  target_include_directories(${name}-main PRIVATE ..)
  add_executable(${name} EXCLUDE_FROM_ALL ${ARG_SOURCES})
  # The linter expects an object for each command, and sees these files in amdgpu-sim.
  set_target_properties(${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  target_link_libraries(${name} PRIVATE ${name}-main ${ARG_LIBRARIES} -fsanitize=fuzzer)
endfunction()

foreach(target IN LISTS TRELLIS_TARGETS)
  list(APPEND layers Trellis${target}Desc)
  if(TARGET Trellis${target}AsmParser)
    list(APPEND layers Trellis${target}AsmParser Trellis${target}Disassembler)
  endif()
endforeach()
add_fuzzer(assembler-fuzzer LIBRARIES TrellisAssembly ${layers})
add_fuzzer(loader-fuzzer SOURCES ../amdgpu-sim/Chip.cpp ../amdgpu-sim/CodeObject.cpp
           ../amdgpu-sim/Memory.cpp
           LIBRARIES LLVMObject)
