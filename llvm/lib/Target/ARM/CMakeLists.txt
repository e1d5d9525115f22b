add_llvm_component_group(ARM)

set(LLVM_TARGET_DEFINITIONS ARM.td)
tablegen(LLVM ARMGenAsmWriter.inc -gen-asm-writer)
tablegen(LLVM ARMGenDAGISel.inc -gen-dag-isel)
tablegen(LLVM ARMGenFastISel.inc -gen-fast-isel)
tablegen(LLVM ARMGenGlobalISel.inc -gen-global-isel)
tablegen(LLVM ARMGenInstrInfo.inc -gen-instr-info)
tablegen(LLVM ARMGenMCCodeEmitter.inc -gen-emitter)
tablegen(LLVM ARMGenRegisterBank.inc -gen-register-bank)
tablegen(LLVM ARMGenRegisterInfo.inc -gen-register-info)
tablegen(LLVM ARMGenSubtargetInfo.inc -gen-subtarget)
tablegen(LLVM ARMGenTables.inc -gen-searchable-tables)
add_public_tablegen_target(ARMCommonTableGen)

add_llvm_target(ARMCodeGen
  ARMAsmPrinter.cpp
  ARMBuildAttributes.cpp
  ARMCallingConv.cpp
  ARMEmitMemory.cpp
  ARMEmitter.cpp
  ARMExpandLoops.cpp
  ARMFrameLowering.cpp
  ARMISelLowering.cpp
  ARMInstrInfo.cpp
  ARMLiteralPool.cpp
  ARMPairSlots.cpp
  ARMRegisterInfo.cpp
  ARMSelectionRules.cpp
  ARMSubtarget.cpp
  ARMTargetMachine.cpp
  ARMTargetTransformInfo.cpp
  ARMThumbBlocks.cpp
  FastISel/ARMFastISel.cpp
  GISel/ARMGenericVectors.cpp
  GISel/ARMInstructionSelector.cpp
  GISel/ARMLegalizerInfo.cpp
  GISel/ARMRegisterBankInfo.cpp
  Prepare/ARMLowerSjLj.cpp
  Prepare/ARMLowerVectorIntrinsics.cpp
  Prepare/ARMPrepare.cpp
  SelectionDAG/ARMDAGLowering.cpp
  SelectionDAG/ARMDAGVectors.cpp
  SelectionDAG/ARMISelDAGToDAG.cpp
  Vectors/ARMVectorIntrinsics.cpp
  Vectors/ARMVectorLowering.cpp
  Vectors/ARMVectorSelector.cpp
  Vectors/ARMVectorShuffles.cpp

  LINK_COMPONENTS
  ARMDesc ARMInfo Analysis AsmPrinter CodeGen CodeGenTypes Core GlobalISel
  ISelCommon MC SelectionDAG Support Target TargetParser TransformUtils

  ADD_TO_COMPONENT ARM
  )

add_subdirectory(AsmParser)
add_subdirectory(Disassembler)
add_subdirectory(MCTargetDesc)
add_subdirectory(TargetInfo)
