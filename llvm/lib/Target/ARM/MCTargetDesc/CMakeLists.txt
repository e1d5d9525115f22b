add_llvm_component_library(LLVMARMDesc
  ARMAsmBackend.cpp
  ARMBaseInfo.cpp
  ARMCoreAttributes.cpp
  ARMCores.cpp
  ARMELFObjectWriter.cpp
  ARMELFStreamer.cpp
  ARMInstPrinter.cpp
  ARMKeywords.cpp
  ARMMCCodeEmitter.cpp
  ARMMCTargetDesc.cpp
  ARMTargetStreamer.cpp
  ARMThumbForms.cpp
  ARMUnwindProgram.cpp

  LINK_COMPONENTS ARMInfo Demangle MC Support TargetParser

  ADD_TO_COMPONENT ARM
  )
