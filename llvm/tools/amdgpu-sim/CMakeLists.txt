add_executable(amdgpu-sim
  amdgpu-sim.cpp
  Alu.cpp
  AluBinding.cpp
  AluHazards.cpp
  CodeObject.cpp
  Control.cpp
  Decoder.cpp
  Dispatch.cpp
  Dpp.cpp
  FloatOperations.cpp
  Images.cpp
  IntegerOperations.cpp
  LaneMoves.cpp
  Memory.cpp
  MemoryAccess.cpp
  ScalarOperations.cpp
  Scoreboard.cpp
  Spellings.cpp
  Synchronization.cpp
  )
target_compile_options(amdgpu-sim PRIVATE -ffp-contract=off)
# Upstream's target, not ours: the simulator is a witness against our backend.
target_link_libraries(amdgpu-sim PRIVATE LLVMAMDGPUDisassembler LLVMObject)
