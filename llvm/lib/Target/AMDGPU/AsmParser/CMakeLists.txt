add_llvm_component_library(LLVMAMDGPUAsmParser
  AMDGPUAsmParser.cpp
  AMDGPUItems.cpp
  AMDGPUMatcher.cpp

  LINK_COMPONENTS AMDGPUDesc AMDGPUInfo BinaryFormat MC MCParser Support
  ADD_TO_COMPONENT AMDGPU
)
