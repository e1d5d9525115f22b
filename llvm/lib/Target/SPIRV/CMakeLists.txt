add_llvm_component_group(SPIRV)

set(LLVM_TARGET_DEFINITIONS SPIRV.td)
tablegen(LLVM SPIRVGenDAGISel.inc -gen-dag-isel)
tablegen(LLVM SPIRVGenFastISel.inc -gen-fast-isel)
tablegen(LLVM SPIRVGenGlobalISel.inc -gen-global-isel)
tablegen(LLVM SPIRVGenInstrInfo.inc -gen-instr-info)
tablegen(LLVM SPIRVGenRegisterBank.inc -gen-register-bank)
tablegen(LLVM SPIRVGenRegisterInfo.inc -gen-register-info)
tablegen(LLVM SPIRVGenSubtargetInfo.inc -gen-subtarget)
tablegen(LLVM SPIRVGenTables.inc -gen-searchable-tables)
add_public_tablegen_target(SPIRVCommonTableGen)

add_llvm_target(SPIRVCodeGen
  SPIRVConventions.cpp
  SPIRVISelLowering.cpp
  SPIRVSubtarget.cpp
  SPIRVTargetMachine.cpp
  SPIRVTargetTransformInfo.cpp
  Prepare/SPIRVAddressCycles.cpp
  Prepare/SPIRVBuiltins.cpp
  Prepare/SPIRVChains.cpp
  Prepare/SPIRVGroupBuiltins.cpp
  Prepare/SPIRVHandles.cpp
  Prepare/SPIRVImageBuiltins.cpp
  Prepare/SPIRVIntegerBuiltins.cpp
  Prepare/SPIRVLowerMath.cpp
  Prepare/SPIRVLowerMemory.cpp
  Prepare/SPIRVLowerOperations.cpp
  Prepare/SPIRVMarkers.cpp
  Prepare/SPIRVMathBuiltins.cpp
  Prepare/SPIRVPrepare.cpp
  Prepare/SPIRVRefusals.cpp
  Prepare/SPIRVSyncBuiltins.cpp
  Prepare/SPIRVTraps.cpp
  Prepare/Shader/SPIRVBufferLayout.cpp
  Prepare/Shader/SPIRVConvergence.cpp
  Prepare/Shader/SPIRVKernelImages.cpp
  Prepare/Shader/SPIRVKernels.cpp
  Prepare/Shader/SPIRVLogicalMemory.cpp
  Prepare/Shader/SPIRVLowerShader.cpp
  Prepare/Shader/SPIRVPlaces.cpp
  Prepare/Shader/SPIRVResources.cpp
  Prepare/Shader/SPIRVShaderIntrinsics.cpp
  Prepare/Shader/SPIRVStructurize.cpp
  Prepare/Shader/SPIRVTextures.cpp
  Prepare/Shader/SPIRVTypedBuffers.cpp
  Prepare/Shader/SPIRVUniformity.cpp
  Prepare/Shader/SPIRVWordAccesses.cpp
  Select/SPIRVSelectionRules.cpp
  FastISel/SPIRVFastISel.cpp
  GISel/SPIRVCallLowering.cpp
  GISel/SPIRVInstructionSelector.cpp
  GISel/SPIRVLegalizerInfo.cpp
  GISel/SPIRVRegisterBankInfo.cpp
  SelectionDAG/SPIRVDAGCalls.cpp
  SelectionDAG/SPIRVISelDAGToDAG.cpp
  Machine/SPIRVAddresses.cpp
  Machine/SPIRVDebugInfo.cpp
  Machine/SPIRVEntryPoints.cpp
  Machine/SPIRVFunctionWriter.cpp
  Machine/SPIRVGlobals.cpp
  Machine/SPIRVModuleWriter.cpp
  Machine/SPIRVSignatures.cpp
  Machine/SPIRVTypes.cpp
  Machine/SPIRVWriteControl.cpp
  Machine/SPIRVWriteMemory.cpp

  LINK_COMPONENTS
  Analysis CodeGen CodeGenTypes Core Demangle GlobalISel ISelCommon MC
  SPIRVDesc SPIRVInfo ScalarOpts SelectionDAG Support Target TargetParser
  TransformUtils

  ADD_TO_COMPONENT SPIRV
  )

add_subdirectory(MCTargetDesc)
add_subdirectory(TargetInfo)
