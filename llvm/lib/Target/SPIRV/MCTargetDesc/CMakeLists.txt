add_llvm_component_library(LLVMSPIRVDesc
  SPIRVMCTargetDesc.cpp
  SPIRVModuleStream.cpp

  LINK_COMPONENTS MC SPIRVInfo Support TargetParser

  ADD_TO_COMPONENT SPIRV
  )
