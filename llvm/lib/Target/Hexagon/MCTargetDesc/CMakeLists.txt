add_llvm_component_library(LLVMHexagonDesc
  HexagonAsmBackend.cpp
  HexagonCore.cpp
  HexagonELFObjectWriter.cpp
  HexagonForms.cpp
  HexagonInstPrinter.cpp
  HexagonMCCodeEmitter.cpp
  HexagonMCTargetDesc.cpp
  HexagonPacket.cpp
  HexagonShortForms.cpp
  HexagonTargetStreamer.cpp

  LINK_COMPONENTS HexagonInfo MC Support TargetParser

  ADD_TO_COMPONENT Hexagon
  )
