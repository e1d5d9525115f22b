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
  ARMCallingConv.cpp
  ARMFrameLowering.cpp
  ARMISelLowering.cpp
  ARMInstrInfo.cpp
  ARMRegisterInfo.cpp
  ARMSubtarget.cpp
  ARMTargetMachine.cpp
  ARMTargetTransformInfo.cpp
  Prepare/ARMLowerSjLj.cpp
  Prepare/ARMLowerVectorIntrinsics.cpp
  Prepare/ARMPrepare.cpp
  Select/ARMEmitMemory.cpp
  Select/ARMEmitter.cpp
  Select/ARMIntrinsicTable.cpp
  Select/ARMSelectionRules.cpp
  Select/ARMVectorLowering.cpp
  Select/ARMVectorSelector.cpp
  Select/ARMVectorShuffles.cpp
  FastISel/ARMFastISel.cpp
  GISel/ARMGenericVectors.cpp
  GISel/ARMInstructionSelector.cpp
  GISel/ARMLegalizerInfo.cpp
  GISel/ARMRegisterBankInfo.cpp
  SelectionDAG/ARMDAGLowering.cpp
  SelectionDAG/ARMDAGVectors.cpp
  SelectionDAG/ARMISelDAGToDAG.cpp
  Machine/ARMAsmPrinter.cpp
  Machine/ARMBuildAttributes.cpp
  Machine/ARMExpandLoops.cpp
  Machine/ARMLiteralPool.cpp
  Machine/ARMPairSlots.cpp
  Machine/ARMThumbBlocks.cpp

  LINK_COMPONENTS
  ARMDesc ARMInfo Analysis AsmPrinter CodeGen CodeGenTypes Core GlobalISel
  ISelCommon MC SelectionDAG Support Target TargetParser TransformUtils

  ADD_TO_COMPONENT ARM
  )

add_subdirectory(AsmParser)
add_subdirectory(Disassembler)
add_subdirectory(MCTargetDesc)
add_subdirectory(TargetInfo)
