// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What Hexagon can do, as the shared layer and SelectionDAG ask it.

#ifndef LLVM_LIB_TARGET_HEXAGON_HEXAGONISELLOWERING_H
#define LLVM_LIB_TARGET_HEXAGON_HEXAGONISELLOWERING_H

#include "llvm/CodeGen/ISelCommon/CPU/CPUTargetLowering.h"

namespace llvm {

class HexagonSubtarget;

namespace HexagonISD {
enum NodeType : unsigned {
  /// The address of a target symbol node.
  SYMBOL = isel::FIRST_TARGET_NODE,
  /// A mask from the eight bits of a predicate, and back.
  TO_MASK,
  FROM_MASK,
};
} // namespace HexagonISD

class HexagonTargetLowering : public isel::CPUTargetLowering {
public:
  HexagonTargetLowering(const TargetMachine &TM, const HexagonSubtarget &ST);

  // HexagonISelLowering.cpp
  std::string findUnsupported(const Function &F) const override;
  bool supportsIntrinsic(const Function &Callee) const override;
  Value *expandOperation(Instruction &I, IRBuilderBase &B) const override;
  void finalizeLowering(MachineFunction &MF) const override;
  LegalizeTypeAction getPreferredVectorAction(MVT VT) const override;
  bool allowsMisalignedMemoryAccesses(EVT VT, unsigned, Align,
                                      MachineMemOperand::Flags,
                                      unsigned *) const override {
    return VT == VectorVT;
  }
  bool canMergeStoresTo(unsigned, EVT VT,
                        const MachineFunction &) const override {
    return VT.getSizeInBits() <= 64;
  }
  bool selectsVectorOperation(const Instruction &I) const override;
  std::unique_ptr<isel::MachineEmitter>
  createEmitter(MachineFunction &MF) const override;
  Register getExceptionPointerRegister(const Constant *) const override;
  Register getExceptionSelectorRegister(const Constant *) const override;
  bool isLegalAddressingMode(const DataLayout &DL, const AddrMode &Mode,
                             Type *Ty, unsigned, Instruction *) const override;
  bool isLegalICmpImmediate(int64_t Value) const override {
    return isInt<10>(Value);
  }
  bool isLegalAddImmediate(int64_t Value) const override {
    return isInt<16>(Value);
  }
  bool isTruncateFree(Type *From, Type *To) const override {
    return isTruncateFree(EVT::getEVT(From, true), EVT::getEVT(To, true));
  }
  bool isTruncateFree(EVT From, EVT To) const override {
    return From == MVT::i64 && To == MVT::i32;
  }
  bool isCheapToSpeculateCtlz(Type *) const override { return true; }
  bool isCheapToSpeculateCttz(Type *) const override { return true; }
  bool shouldInsertFencesForAtomic(const Instruction *) const override {
    return true;
  }
  AtomicExpansionKind
  shouldExpandAtomicRMWInIR(AtomicRMWInst *I) const override;

  // HexagonInlineAsm.cpp
  ConstraintType getConstraintType(StringRef Code) const override;
  Type *getWideAsmType(StringRef Code, Type *Ty) const override;
  std::pair<unsigned, const TargetRegisterClass *>
  getRegForInlineAsmConstraint(const TargetRegisterInfo *, StringRef Code,
                               MVT VT) const override;
  bool holdsVariable(const Function &F, MCRegister Reg,
                     bool Writes) const override;
  StringRef getAsmChoice() const override { return "{0} = #{1}\n\tjump {2}"; }

  // HexagonCallingConv.cpp
  bool supportsCallingConv(CallingConv::ID Convention) const override;
  bool savesUnnamedApart() const override;
  void placeArguments(isel::CallPlan &Plan) const override;
  void placeResults(isel::CallPlan &Plan) const override;
  Type *getCarrierType(Type *Ty, const DataLayout &DL) const override;
  MaybeAlign getCarrierAlign(Type *Ty, const DataLayout &DL) const override;

  // HexagonSequences.cpp
  MachineBasicBlock *
  EmitInstrWithCustomInserter(MachineInstr &MI,
                              MachineBasicBlock *MBB) const override;

  // SelectionDAG/HexagonDAGLowering.cpp
  const char *getTargetNodeName(unsigned Opcode) const override;
  SDValue LowerOperation(SDValue Op, SelectionDAG &DAG) const override;
  bool getPostIndexedAddressParts(SDNode *Access, SDNode *Step, SDValue &Base,
                                  SDValue &Offset, ISD::MemIndexedMode &Mode,
                                  SelectionDAG &) const override;
  bool isOffsetFoldingLegal(const GlobalAddressSDNode *Node) const override;
  bool isFPImmLegal(const APFloat &, EVT VT, bool) const override {
    return isTypeLegal(VT);
  }
  bool isShuffleMaskLegal(ArrayRef<int>, EVT) const override { return false; }

  // Select/HexagonIntrinsicTable.cpp
  static ArrayRef<isel::IntrinsicRow> getIntrinsicRows();

private:
  void setIntegerActions();
  void setFloatActions();
  void setPredicateActions();
  void setVectorActions();
  void addWideVectors();
  void expandEverything(MVT VT);
  bool isVectorArgument(Type *Ty) const;
  SDValue lowerGlobal(SDValue Op, SelectionDAG &DAG) const;
  // SelectionDAG/HexagonDAGVectors.cpp
  static SDValue lowerVectorOperation(SDValue Op, SelectionDAG &DAG);

  const HexagonSubtarget &ST;
  /// The types of HVX's registers, which are invalid without it.
  MVT VectorVT, PairVT, MaskVT;
};

} // namespace llvm

#endif
