add_llvm_component_group(ARM)

set(LLVM_TARGET_DEFINITIONS ARM.td)
tablegen(LLVM ARMGenAsmWriter.inc -gen-asm-writer)
tablegen(LLVM ARMGenDAGISel.inc -gen-dag-isel)
tablegen(LLVM ARMGenFastISel.inc -gen-fast-isel)
tablegen(LLVM ARMGenGlobalISel.inc -gen-global-isel)
tablegen(LLVM ARMGenMCCodeEmitter.inc -gen-emitter)
tablegen(LLVM ARMGenRegisterBank.inc -gen-register-bank)
tablegen(LLVM ARMGenRegisterInfo.inc -gen-register-info)
tablegen(LLVM ARMGenTables.inc -gen-searchable-tables)

# The CPUs are those of LLVM's TargetParser, which also knows what each one has.
find_file(ARM_PARSER_TABLE llvm/TargetParser/ARMTargetParser.def
          PATHS ${LLVM_MAIN_INCLUDE_DIR} ${LLVM_INCLUDE_DIRS} NO_DEFAULT_PATH NO_CACHE REQUIRED)
file(STRINGS "${ARM_PARSER_TABLE}" cpus REGEX "^ARM_CPU_NAME\\(\"")
list(TRANSFORM cpus REPLACE "^[^\"]*(\"[^\"]*\").*" "\\1")
list(TRANSFORM cpus REPLACE "invalid" "generic")
list(JOIN cpus ", " cpus)
set(LLVM_TARGET_DEFINITIONS "${CMAKE_CURRENT_BINARY_DIR}/ARMProcessors.td")
file(CONFIGURE OUTPUT "${LLVM_TARGET_DEFINITIONS}" CONTENT
     "include \"ARM.td\"\nforeach name = [${cpus}] in def : Core<name>;\n")
tablegen(LLVM ARMGenInstrInfo.inc -gen-instr-info)
tablegen(LLVM ARMGenSubtargetInfo.inc -gen-subtarget)
add_public_tablegen_target(ARMCommonTableGen)

add_llvm_target(ARMCodeGen
  ARMCallingConv.cpp
  ARMConstraints.cpp
  ARMFrameLowering.cpp
  ARMISelLowering.cpp
  ARMInstrInfo.cpp
  ARMRegisterInfo.cpp
  ARMSubtarget.cpp
  ARMTargetMachine.cpp
  ARMTargetTransformInfo.cpp
  Prepare/ARMCallBuilder.cpp
  Prepare/ARMEmulateThreadLocals.cpp
  Prepare/ARMInterleave.cpp
  Prepare/ARMLowerAtomics.cpp
  Prepare/ARMLowerHalves.cpp
  Prepare/ARMLowerSjLj.cpp
  Prepare/ARMLowerSwift.cpp
  Prepare/ARMLowerVectorIntrinsics.cpp
  Prepare/ARMPrepare.cpp
  Prepare/ARMRefusals.cpp
  Prepare/ARMSystemRegisters.cpp
  MVE/ARMCountLoops.cpp
  MVE/ARMFinishLoops.cpp
  MVE/ARMFormBlocks.cpp
  MVE/ARMLanewise.cpp
  MVE/ARMLowerVectors.cpp
  MVE/ARMPrintVectors.cpp
  MVE/ARMReductions.cpp
  MVE/ARMReshapeVectors.cpp
  MVE/ARMShuffles.cpp
  MVE/ARMVectorAccesses.cpp
  MVE/ARMVectorBuilder.cpp
  MVE/ARMVectorMemory.cpp
  MVE/ARMVectorUnit.cpp
  Select/ARMEmitMemory.cpp
  Select/ARMEmitter.cpp
  Select/ARMFinishSelection.cpp
  Select/ARMIntrinsicTable.cpp
  Select/ARMSelectionRules.cpp
  Select/ARMThumb1Emitter.cpp
  Select/ARMVectorLowering.cpp
  Select/ARMVectorSelector.cpp
  Select/ARMVectorShuffles.cpp
  FastISel/ARMFastISel.cpp
  GISel/ARMGenericVectors.cpp
  GISel/ARMInstructionSelector.cpp
  GISel/ARMLegalizerInfo.cpp
  GISel/ARMRegisterBankInfo.cpp
  SelectionDAG/ARMDAGLowering.cpp
  SelectionDAG/ARMDAGThumb1.cpp
  SelectionDAG/ARMDAGVectors.cpp
  SelectionDAG/ARMISelDAGToDAG.cpp
  Machine/ARMAsmPrinter.cpp
  Machine/ARMBuildAttributes.cpp
  Machine/ARMBuilder.cpp
  Machine/ARMCombineAccesses.cpp
  Machine/ARMCombineArithmetic.cpp
  Machine/ARMCombineFlags.cpp
  Machine/ARMCombineValues.cpp
  Machine/ARMCombiner.cpp
  Machine/ARMExpandLoops.cpp
  Machine/ARMFinishFrames.cpp
  Machine/ARMLiteralPool.cpp
  Machine/ARMMergeAccesses.cpp
  Machine/ARMOutline.cpp
  Machine/ARMPrintAddresses.cpp
  Machine/ARMPrintJumps.cpp
  Machine/ARMPrintOperands.cpp
  Machine/ARMPrintSecure.cpp
  Machine/ARMPrologue.cpp
  Machine/ARMShorten.cpp
  Machine/ARMThumb1Expand.cpp
  Machine/ARMThumbBlocks.cpp
  Machine/ARMThumbLayout.cpp

  LINK_COMPONENTS
  ARMDesc ARMInfo Analysis AsmPrinter CodeGen CodeGenTypes Core GlobalISel
  ISelCommon MC SelectionDAG Support Target TargetParser TransformUtils

  ADD_TO_COMPONENT ARM
  )

add_subdirectory(AsmParser)
add_subdirectory(Disassembler)
add_subdirectory(MCTargetDesc)
add_subdirectory(TargetInfo)
