add_llvm_component_library(LLVMAMDGPUDesc
  AMDGPUAsmBackend.cpp
  AMDGPUCodeObject.cpp
  AMDGPUInstPrinter.cpp
  AMDGPUMCCodeEmitter.cpp
  AMDGPUMCTargetDesc.cpp

  LINK_COMPONENTS AMDGPUInfo BinaryFormat MC Support TargetParser

  ADD_TO_COMPONENT AMDGPU
  )
