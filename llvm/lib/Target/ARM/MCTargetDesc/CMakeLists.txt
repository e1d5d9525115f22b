add_llvm_component_library(LLVMARMDesc
  ARMAsmBackend.cpp
  ARMBaseInfo.cpp
  ARMELFObjectWriter.cpp
  ARMELFStreamer.cpp
  ARMInstPrinter.cpp
  ARMKeywords.cpp
  ARMMCCodeEmitter.cpp
  ARMMCTargetDesc.cpp
  ARMTargetStreamer.cpp
  ARMThumbForms.cpp
  ARMUnwindProgram.cpp

  LINK_COMPONENTS ARMInfo MC Support TargetParser

  ADD_TO_COMPONENT ARM
  )
