add_llvm_component_library(LLVMARMAsmParser
  ARMAsmParser.cpp
  ARMDirectives.cpp
  ARMMatcher.cpp
  ARMSynonyms.cpp

  LINK_COMPONENTS ARMDesc ARMInfo MC MCParser Support TargetParser

  ADD_TO_COMPONENT ARM
  )
