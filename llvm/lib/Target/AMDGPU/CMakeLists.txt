add_llvm_component_group(AMDGPU)

set(LLVM_TARGET_DEFINITIONS AMDGPU.td)
tablegen(LLVM AMDGPUGenDAGISel.inc -gen-dag-isel)
tablegen(LLVM AMDGPUGenGlobalISel.inc -gen-global-isel)
tablegen(LLVM AMDGPUGenInstrInfo.inc -gen-instr-info)
tablegen(LLVM AMDGPUGenRegisterBank.inc -gen-register-bank)
tablegen(LLVM AMDGPUGenRegisterInfo.inc -gen-register-info)
tablegen(LLVM AMDGPUGenSubtargetInfo.inc -gen-subtarget)
tablegen(LLVM AMDGPUGenTables.inc -gen-searchable-tables)
add_public_tablegen_target(AMDGPUCommonTableGen)

add_llvm_target(AMDGPUCodeGen
  AMDGPUAliasAnalysis.cpp
  AMDGPUConventions.cpp
  AMDGPUFrameLowering.cpp
  AMDGPUISelLowering.cpp
  AMDGPUInstrInfo.cpp
  AMDGPURegisterInfo.cpp
  AMDGPUSubtarget.cpp
  AMDGPUTargetMachine.cpp
  AMDGPUTargetTransformInfo.cpp
  Prepare/AMDGPUAccessOperands.cpp
  Prepare/AMDGPUAnnotateFlow.cpp
  Prepare/AMDGPUArithmetic.cpp
  Prepare/AMDGPUAtomics.cpp
  Prepare/AMDGPUBufferPointers.cpp
  Prepare/AMDGPUBuffers.cpp
  Prepare/AMDGPUByValue.cpp
  Prepare/AMDGPUCallGraph.cpp
  Prepare/AMDGPUConstructors.cpp
  Prepare/AMDGPUFloatFormulas.cpp
  Prepare/AMDGPUGraphics.cpp
  Prepare/AMDGPUImages.cpp
  Prepare/AMDGPUInlineAsm.cpp
  Prepare/AMDGPUIntegerFormulas.cpp
  Prepare/AMDGPUIntrinsics.cpp
  Prepare/AMDGPUKernels.cpp
  Prepare/AMDGPUKills.cpp
  Prepare/AMDGPULaneIntrinsics.cpp
  Prepare/AMDGPULocalMemory.cpp
  Prepare/AMDGPULoopEntries.cpp
  Prepare/AMDGPULowerOperations.cpp
  Prepare/AMDGPUMarkers.cpp
  Prepare/AMDGPUMatrices.cpp
  Prepare/AMDGPUMemory.cpp
  Prepare/AMDGPUPacked.cpp
  Prepare/AMDGPUPrepare.cpp
  Prepare/AMDGPUPrintf.cpp
  Prepare/AMDGPUPrivateArrays.cpp
  Prepare/AMDGPURefusals.cpp
  Prepare/AMDGPUScalarLoads.cpp
  Prepare/AMDGPUSettle.cpp
  Prepare/AMDGPUShaders.cpp
  Prepare/AMDGPUSynchronization.cpp
  Select/AMDGPUCalls.cpp
  Select/AMDGPUEmitter.cpp
  Select/AMDGPUIntrinsicTable.cpp
  Select/AMDGPUTables.cpp
  FastISel/AMDGPUFastISel.cpp
  GISel/AMDGPUCallLowering.cpp
  GISel/AMDGPUInstructionSelector.cpp
  GISel/AMDGPULegalizerInfo.cpp
  GISel/AMDGPURegisterBankInfo.cpp
  SelectionDAG/AMDGPUDAGCalls.cpp
  SelectionDAG/AMDGPUDAGLowering.cpp
  SelectionDAG/AMDGPUISelDAGToDAG.cpp
  Machine/AMDGPUAluWaits.cpp
  Machine/AMDGPUAsmPrinter.cpp
  Machine/AMDGPUCombineArithmetic.cpp
  Machine/AMDGPUCombineMasks.cpp
  Machine/AMDGPUCombiner.cpp
  Machine/AMDGPUEntryPoints.cpp
  Machine/AMDGPUErrata.cpp
  Machine/AMDGPUExpandCompounds.cpp
  Machine/AMDGPUFarBranches.cpp
  Machine/AMDGPUFinishSelection.cpp
  Machine/AMDGPUFoldAddresses.cpp
  Machine/AMDGPUFoldOperands.cpp
  Machine/AMDGPUHazards.cpp
  Machine/AMDGPUHints.cpp
  Machine/AMDGPUInsertWaits.cpp
  Machine/AMDGPUJoinTuples.cpp
  Machine/AMDGPULaneModes.cpp
  Machine/AMDGPULinearize.cpp
  Machine/AMDGPULowerMarkers.cpp
  Machine/AMDGPULowerSpills.cpp
  Machine/AMDGPUMatrixHazards.cpp
  Machine/AMDGPUMergeAccesses.cpp
  Machine/AMDGPUPackFloats.cpp
  Machine/AMDGPUPairs.cpp
  Machine/AMDGPUPerformer.cpp
  Machine/AMDGPUPressure.cpp
  Machine/AMDGPUSchedule.cpp
  Machine/AMDGPUShaderRegisters.cpp
  Machine/AMDGPUShareMoves.cpp
  Machine/AMDGPUStrictCode.cpp
  Machine/AMDGPUWaveOrder.cpp
  Machine/AMDGPUWidths.cpp

  LINK_COMPONENTS
  AMDGPUDesc AMDGPUInfo Analysis AsmPrinter BinaryFormat CodeGen CodeGenTypes
  Core Demangle GlobalISel ipo ISelCommon MC ScalarOpts SelectionDAG Support Target
  TargetParser TransformUtils

  ADD_TO_COMPONENT AMDGPU
  )

add_subdirectory(AsmParser)
add_subdirectory(Disassembler)
add_subdirectory(MCTargetDesc)
add_subdirectory(TargetInfo)
