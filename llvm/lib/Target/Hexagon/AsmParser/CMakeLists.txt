add_llvm_component_library(LLVMHexagonAsmParser
  HexagonAsmParser.cpp
  HexagonMatcher.cpp
  HexagonPacketRules.cpp

  LINK_COMPONENTS HexagonDesc HexagonInfo MC MCParser Support

  ADD_TO_COMPONENT Hexagon
  )
