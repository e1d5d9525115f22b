// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What ARM can do, as the shared layer and SelectionDAG ask it.

#ifndef LLVM_LIB_TARGET_ARM_ARMISELLOWERING_H
#define LLVM_LIB_TARGET_ARM_ARMISELLOWERING_H

#include "llvm/CodeGen/ISelCommon/CPU/CPUTargetLowering.h"

namespace llvm {

class ARMSubtarget;
class ARMTargetMachine;

namespace ARMISD {
enum NodeType : unsigned {
  /// The address of a target symbol node.
  SYMBOL = isel::FIRST_TARGET_NODE,
  /// A setcc of two doublewords: low and high of each, then the predicate.
  PAIR_SETCC,
  /// Chain, index and table.
  TABLE_JUMP,
  /// Thumb-1's instructions of these names.
  PAIR_ADD,
  PAIR_SUB,
  PAIR_LESS,
};
} // namespace ARMISD

namespace ARM {
/// What arm-prepare gives a call to the non-secure state, in place of AAPCS's
/// two.
enum : CallingConv::ID { NonSecure = CallingConv::MaxID - 1, NonSecureVFP };
/// The attribute of a function in which r8 holds nothing else.
constexpr StringLiteral HandlesSwiftErrors = "arm-swift-errors";
/// That of a function whose module is written with MVE's intrinsics.
constexpr StringLiteral MeansMVE = "arm-mve-intrinsics";
} // namespace ARM

class ARMTargetLowering : public isel::CPUTargetLowering {
public:
  ARMTargetLowering(const ARMTargetMachine &TM, const ARMSubtarget &ST);

  // ARMISelLowering.cpp
  std::unique_ptr<isel::MachineEmitter>
  createEmitter(MachineFunction &MF) const override;
  bool onlyMovesDoubles() const override;
  Value *getIRStackGuard(IRBuilderBase &B) const override;
  bool useSoftFloat() const override;
  unsigned getJumpTableEncoding() const override;
  Register getExceptionPointerRegister(const Constant *) const override;
  Register getExceptionSelectorRegister(const Constant *) const override;
  bool allowsMisalignedMemoryAccesses(EVT VT, unsigned, Align Alignment,
                                      MachineMemOperand::Flags,
                                      unsigned *Fast) const override;
  bool isLegalAddressingMode(const DataLayout &DL, const AddrMode &Mode,
                             Type *Ty, unsigned, Instruction *) const override;
  bool isLegalICmpImmediate(int64_t Value) const override;
  bool isLegalAddImmediate(int64_t Value) const override;
  bool isTruncateFree(Type *From, Type *To) const override;
  bool isTruncateFree(EVT From, EVT To) const override;
  bool isCheapToSpeculateCtlz(Type *) const override {
    return isOperationLegal(ISD::CTLZ, MVT::i32);
  }
  bool isCheapToSpeculateCttz(Type *) const override {
    return isOperationLegal(ISD::CTLZ, MVT::i32);
  }
  bool isFMAFasterThanFMulAndFAdd(const MachineFunction &,
                                  EVT VT) const override {
    return isOperationLegal(ISD::FMA, VT);
  }
  bool shouldConsiderGEPOffsetSplit() const override;
  bool areJTsAllowed(const Function *F) const override;
  Value *expandOperation(Instruction &I, IRBuilderBase &B) const override;

  bool shouldInsertFencesForAtomic(const Instruction *) const override;
  AtomicExpansionKind
  shouldExpandAtomicRMWInIR(AtomicRMWInst *I) const override;
  AtomicExpansionKind shouldExpandAtomicStoreInIR(StoreInst *I) const override;
  ISD::NodeType getExtendForAtomicCmpSwapArg() const override {
    return ISD::ZERO_EXTEND;
  }

  // ARMConstraints.cpp
  ConstraintType getConstraintType(StringRef Code) const override;
  std::pair<unsigned, const TargetRegisterClass *>
  getRegForInlineAsmConstraint(const TargetRegisterInfo *TRI, StringRef Code,
                               MVT VT) const override;
  bool isValidAsmImmediate(StringRef Code, int64_t Value) const override;

  ArrayRef<MCPhysReg> getAsmPairs(bool NamesBoth) const override;
  bool holdsVariable(const Function &F, MCRegister Reg,
                     bool Writes) const override;
  StringRef getAsmChoice() const override;

  // Prepare/ARMRefusals.cpp
  std::string findUnsupported(const Function &F) const override;
  std::string findUnsupported(const Instruction &I) const override;
  bool supportsIntrinsic(const Function &Callee) const override;

  // Select/ARMFinishSelection.cpp
  MachineBasicBlock *
  EmitInstrWithCustomInserter(MachineInstr &MI,
                              MachineBasicBlock *MBB) const override;
  void finalizeLowering(MachineFunction &MF) const override;

  // Select/ARMVectorLowering.cpp
  bool hasVectorUnit() const override;
  bool selectsVectorOperation(const Instruction &I) const override;
  static bool mayFlush(const Function &F, bool HasReciprocalFlag);

  // Prepare/ARMInterleave.cpp
  unsigned getMaxSupportedInterleaveFactor() const override { return 4; }
  bool movesStructures(FixedVectorType *Member, unsigned Factor,
                       Align Alignment) const;
  bool lowerInterleavedLoad(LoadInst *Load,
                            ArrayRef<ShuffleVectorInst *> Shuffles,
                            ArrayRef<unsigned> Indices,
                            unsigned Factor) const override;
  bool lowerInterleavedStore(StoreInst *Store, ShuffleVectorInst *Shuffle,
                             unsigned Factor) const override;

  // ARMCallingConv.cpp
  bool crossesCalls(Type *Ty) const override {
    return !Ty->isVectorTy() && CPUTargetLowering::crossesCalls(Ty);
  }
  bool supportsCallingConv(CallingConv::ID Convention) const override;
  bool usesVFPRegisters(const isel::CallPlan &Plan) const;
  void placeArguments(isel::CallPlan &Plan) const override;
  void placeResults(isel::CallPlan &Plan) const override;
  Type *getCarrierType(Type *Ty, const DataLayout &DL) const override;
  MaybeAlign getCarrierAlign(Type *Ty, const DataLayout &DL) const override;
  bool
  functionArgumentNeedsConsecutiveRegisters(Type *Ty, CallingConv::ID, bool,
                                            const DataLayout &) const override;

  // SelectionDAG/ARMDAGLowering.cpp
  const char *getTargetNodeName(unsigned Opcode) const override;
  SDValue LowerOperation(SDValue Op, SelectionDAG &DAG) const override;
  void ReplaceNodeResults(SDNode *N, SmallVectorImpl<SDValue> &Results,
                          SelectionDAG &DAG) const override;
  void computeKnownBitsForTargetNode(SDValue Op, KnownBits &Known,
                                     const APInt &, const SelectionDAG &,
                                     unsigned) const override;
  ShiftLegalizationStrategy
  preferredShiftLegalizationStrategy(SelectionDAG &DAG, SDNode *Shift,
                                     unsigned Factor) const override;
  bool shouldFoldConstantShiftPairToMask(const SDNode *Shift,
                                         CombineLevel) const override;
  bool getPreIndexedAddressParts(SDNode *Access, SDValue &Base, SDValue &Offset,
                                 ISD::MemIndexedMode &Mode,
                                 SelectionDAG &DAG) const override;
  bool getPostIndexedAddressParts(SDNode *Access, SDNode *Step, SDValue &Base,
                                  SDValue &Offset, ISD::MemIndexedMode &Mode,
                                  SelectionDAG &DAG) const override;
  void AdjustInstrPostInstrSelection(MachineInstr &MI, SDNode *) const override;
  bool isOffsetFoldingLegal(const GlobalAddressSDNode *) const override {
    return false;
  }
  bool isFPImmLegal(const APFloat &, EVT VT, bool) const override {
    return isTypeLegal(VT);
  }

  // Select/ARMIntrinsicTable.cpp
  static ArrayRef<isel::IntrinsicRow> getIntrinsicRows();
  static ArrayRef<Intrinsic::ID> getDisguises();

private:
  void setIntegerActions();
  void setThumb1Actions();
  void setFloatActions();
  void addVectorClasses();
  void setVectorActions();
  SDValue lowerVectorOperation(SDValue Op, SelectionDAG &DAG) const;
  void setRuntimeRoutines();
  SDValue lowerGlobal(SDValue Op, SelectionDAG &DAG) const;

  const ARMSubtarget &ST;
};

} // namespace llvm

#endif
