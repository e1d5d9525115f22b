add_library(TrellisAssembly STATIC Assembly.cpp)
target_include_directories(TrellisAssembly PUBLIC .)
trellis_link(TrellisAssembly MCDisassembler MCParser)

add_executable(trellis-llvm-mc llvm-mc.cpp)
set_target_properties(trellis-llvm-mc PROPERTIES OUTPUT_NAME llvm-mc)
target_link_libraries(trellis-llvm-mc PUBLIC TrellisAssembly TrellisTargets)
