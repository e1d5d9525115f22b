add_llvm_component_library(LLVMISelCommon
  BranchAnalysis.cpp
  CallPlan.cpp
  CommonFrameLowering.cpp
  CommonPassConfig.cpp
  CommonTargetLowering.cpp
  CommonTargetMachine.cpp
  FunctionInfo.cpp
  InlineAsmEmitter.cpp
  InstrBuilder.cpp
  IntrinsicRules.cpp
  LoopBuilder.cpp
  MachineEmitter.cpp
  SymbolAccess.cpp
  FastISel/FastISelBase.cpp
  FastISel/FastISelPass.cpp
  FastISel/FastISelWalk.cpp
  FastISel/SelectArithmetic.cpp
  FastISel/SelectCalls.cpp
  FastISel/SelectControl.cpp
  FastISel/SelectMemory.cpp
  GISel/Combiner.cpp
  GISel/CommonCallLowering.cpp
  GISel/CommonLegalizerInfo.cpp
  GISel/GlobalISelParts.cpp
  GISel/InstructionSelectorBase.cpp
  GISel/Localizer.cpp
  GISel/Markers.cpp
  GISel/RegisterBankTable.cpp
  Legalizer/ExpandFloats.cpp
  Legalizer/ExpandIntegers.cpp
  Legalizer/ExpandMemory.cpp
  Legalizer/ExpandOperations.cpp
  Legalizer/Legalizer.cpp
  Legalizer/SplitIntegers.cpp
  Legalizer/SplitVectors.cpp
  Legalizer/Splitter.cpp
  Legalizer/WidenMasks.cpp
  Prepare/Arithmetic.cpp
  Prepare/AsmGoto.cpp
  Prepare/InlineAsm.cpp
  Prepare/Intrinsics.cpp
  Prepare/Kernels.cpp
  Prepare/Limits.cpp
  Prepare/NameCheck.cpp
  Prepare/Prepare.cpp
  Prepare/Refusals.cpp
  Prepare/Signatures.cpp
  Prepare/SplitBlocks.cpp
  SelectionDAG/DAGCalls.cpp
  SelectionDAG/DAGOperations.cpp

  DEPENDS intrinsics_gen

  LINK_COMPONENTS
  Analysis AsmPrinter CodeGen CodeGenTypes Core Demangle GlobalISel MC ScalarOpts
  SelectionDAG Support Target TargetParser TransformUtils
  )
