add_llvm_component_library(LLVMHexagonDesc
  HexagonAsmBackend.cpp
  HexagonELFObjectWriter.cpp
  HexagonForms.cpp
  HexagonInstPrinter.cpp
  HexagonMCCodeEmitter.cpp
  HexagonMCTargetDesc.cpp
  HexagonPacket.cpp
  HexagonShortForms.cpp

  LINK_COMPONENTS HexagonInfo MC Support TargetParser

  ADD_TO_COMPONENT Hexagon
  )
