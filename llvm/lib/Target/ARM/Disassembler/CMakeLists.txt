add_llvm_component_library(LLVMARMDisassembler
  ARMDisassembler.cpp
  ARMLayouts.cpp

  LINK_COMPONENTS ARMDesc ARMInfo MC MCDisassembler Support

  ADD_TO_COMPONENT ARM
  )
