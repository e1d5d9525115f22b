add_llvm_component_library(LLVMAMDGPUDisassembler
  AMDGPUDisassembler.cpp

  LINK_COMPONENTS AMDGPUDesc AMDGPUInfo MC MCDisassembler Support
  ADD_TO_COMPONENT AMDGPU
)
