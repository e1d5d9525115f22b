// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// SelectionDAG's selector. Comparisons stay generic nodes until here, where
// each user gets a comparison of its own, glued to it; so the flags are never
// live across anything else.

#include "ARM.h"
#include "ARMSubtarget.h"
#include "Select/ARMSelectionRules.h"
#include "Select/ARMVectorSelector.h"
#include "llvm/CodeGen/Analysis.h"
#include "llvm/CodeGen/ISelCommon/Select/DAGSelector.h"
#include "llvm/IR/IntrinsicsARM.h"

#define DEBUG_TYPE "arm-isel"

using namespace llvm;

namespace {

class ARMDAGToDAGISel final : public isel::DAGSelector {
public:
  using DAGSelector::DAGSelector;

  bool runOnMachineFunction(MachineFunction &MF) override {
    Subtarget = &MF.getSubtarget<ARMSubtarget>();
    return SelectionDAGISel::runOnMachineFunction(MF);
  }
  void select(SDNode *N) override;
  int64_t getAlways() const override { return ARM::AL; }
  bool SelectInlineAsmMemoryOperand(const SDValue &Pointer,
                                    InlineAsm::ConstraintCode,
                                    std::vector<SDValue> &Operands) override {
    Operands.push_back(Pointer);
    return false;
  }

private:
  /// The flags, as glue, and the codes of which one holds if a value is true.
  struct Flags {
    SDValue Glue;
    SmallVector<uint8_t, 2> Codes;
  };
  /// What a machine node has beyond its own operands.
  struct Extras {
    uint8_t Code = ARM::AL;
    SDValue Chain = {}, Glue = {};
    bool SetsFlags = false;
  };

  SDValue imm(int64_t Value) {
    return CurDAG->getTargetConstant(Value, Loc, MVT::i32);
  }
  MachineSDNode *make(unsigned Opcode, ArrayRef<EVT> Types,
                      ArrayRef<SDValue> Inputs, const Extras &More);
  MachineSDNode *make(unsigned Opcode, ArrayRef<EVT> Types,
                      ArrayRef<SDValue> Inputs) {
    return make(Opcode, Types, Inputs, Extras());
  }
  SDValue makeConstant(MVT VT, uint64_t Bits);
  SDValue compareWords(SDValue L, SDValue R, const Extras &More);
  Flags compare(SDValue L, SDValue R, ISD::CondCode Code);
  Flags comparePairs(SDValue Node, bool Invert);
  Flags test(SDValue Value, bool Invert);
  SDNode *selectChoice(SDValue Condition, SDValue IfTrue, SDValue IfFalse);
  SDNode *selectBranch(SDNode *N);
  SDNode *selectIndexed(LSBaseSDNode &Access);
  SDNode *selectOrdered(AtomicSDNode &Access);
  void selectAtomic(AtomicSDNode &N);
  SDNode *selectByHand(SDNode *N);

  template <ARM::AddrMode Mode>
  bool selectOffset(SDValue Pointer, SDValue &Base, SDValue &Offset);
  bool selectIndex(SDValue Pointer, SDValue &Base, SDValue &Index);
  bool selectLowIndex(SDNode *Access, SDValue Pointer, SDValue &Base,
                      SDValue &Index);
  bool selectSlot(SDValue Pointer, SDValue &Base, SDValue &Offset);
  bool selectShiftedIndex(SDValue Pointer, SDValue &Base, SDValue &Index,
                          SDValue &Shift);

#include "ARMGenDAGISel.inc"

  const ARMSubtarget *Subtarget = nullptr;
};

} // namespace

MachineSDNode *ARMDAGToDAGISel::make(unsigned Opcode, ArrayRef<EVT> Types,
                                     ArrayRef<SDValue> Inputs,
                                     const Extras &More) {
  auto FlagsIf = [&](bool Used) {
    return CurDAG->getRegister(Used ? ARM::CPSR : ARM::NoRegister, MVT::i32);
  };
  const MCInstrDesc &Desc = TII->get(Opcode);
  SmallVector<SDValue, 8> Operands(Inputs);
  if (Desc.findFirstPredOperandIdx() >= 0)
    Operands.append({imm(More.Code), FlagsIf(More.Code != ARM::AL)});
  if (Desc.hasOptionalDef())
    Operands.push_back(FlagsIf(More.SetsFlags));
  for (SDValue Last : {More.Chain, More.Glue})
    if (Last)
      Operands.push_back(Last);
  return CurDAG->getMachineNode(Opcode, Loc, Types, Operands);
}

SDValue ARMDAGToDAGISel::makeConstant(MVT VT, uint64_t Bits) {
  ARM::ImmForm Move = ARM::getConstantMove(VT, Bits, *Subtarget);
  return {make(Move.Opcode, {VT},
               CurDAG->getTargetConstant(Move.Imm, Loc, MVT::i64)),
          0};
}

/// The amount, if \p Value is a constant shift that an instruction can hold.
static unsigned getShiftAmount(SDValue Value) {
  if (!is_contained({ISD::SHL, ISD::SRL, ISD::SRA}, Value.getOpcode()))
    return 0;
  const auto *Amount = dyn_cast<ConstantSDNode>(Value.getOperand(1));
  return Amount && Amount->getZExtValue() < 32 ? Amount->getZExtValue() : 0;
}

SDValue ARMDAGToDAGISel::compareWords(SDValue L, SDValue R,
                                      const Extras &More) {
  if (const auto *Known = dyn_cast<ConstantSDNode>(R))
    if (auto Form = ARM::getImmCompare(int32_t(Known->getSExtValue())))
      return {make(Form->Opcode, {MVT::Glue}, {L, imm(Form->Imm)}, More), 0};
  if (unsigned Amount = getShiftAmount(R)) {
    ARM::ShiftKind Kind = R.getOpcode() == ISD::SHL   ? ARM::LSL
                          : R.getOpcode() == ISD::SRL ? ARM::LSR
                                                      : ARM::ASR;
    return {make(ARM::CMPrsi, {MVT::Glue},
                 {L, R.getOperand(0), imm(Kind), imm(Amount)}, More),
            0};
  }
  return {make(ARM::CMPrr, {MVT::Glue}, {L, R}, More), 0};
}

ARMDAGToDAGISel::Flags ARMDAGToDAGISel::compare(SDValue L, SDValue R,
                                                ISD::CondCode Code) {
  if (L.getValueType().isFloatingPoint()) {
    bool IsDouble = L.getValueType() == MVT::f64;
    SDNode *Compare =
        isNullFPConstant(R)
            ? make(IsDouble ? ARM::VCMPZD : ARM::VCMPZS, {MVT::Glue}, L)
            : make(IsDouble ? ARM::VCMPD : ARM::VCMPS, {MVT::Glue}, {L, R});
    // The low four bits of a condition are those of its IR predicate. Where
    // NaNs do not matter, that is the ordered one, but "unordered" is cheaper.
    auto Predicate =
        Code == ISD::SETNE ? CmpInst::FCMP_UNE : CmpInst::Predicate(Code & 15);
    return {
        {make(ARM::FMSTAT, {MVT::Glue}, {}, {ARM::AL, {}, {Compare, 0}}), 0},
        ARM::getConditionCodes(Predicate)};
  }
  SmallVector<uint8_t, 2> Codes = ARM::getConditionCodes(getICmpCondCode(Code));
  if (!ISD::isIntEqualitySetCC(Code) || !isNullConstant(R) ||
      L.getOpcode() != ISD::AND || !L.hasOneUse())
    return {compareWords(L, R, {}), Codes};
  const auto *Mask = dyn_cast<ConstantSDNode>(L.getOperand(1));
  SDNode *Test =
      Mask && ARM::isModifiedImm(Mask->getZExtValue())
          ? make(ARM::TSTri, {MVT::Glue},
                 {L.getOperand(0), imm(Mask->getSExtValue())})
          : make(ARM::TSTrr, {MVT::Glue}, {L.getOperand(0), L.getOperand(1)});
  return {{Test, 0}, Codes};
}

ARMDAGToDAGISel::Flags ARMDAGToDAGISel::comparePairs(SDValue Node,
                                                     bool Invert) {
  auto Predicate = CmpInst::Predicate(Node.getConstantOperandVal(4));
  if (Invert)
    Predicate = CmpInst::getInversePredicate(Predicate);
  SDValue L = Node.getOperand(1), R = Node.getOperand(3);
  SDValue Glue = compareWords(Node.getOperand(0), Node.getOperand(2), {});
  if (CmpInst::isEquality(Predicate))
    return {compareWords(L, R, {ARM::EQ, {}, Glue}),
            ARM::getConditionCodes(Predicate)};
  const auto *Known = dyn_cast<ConstantSDNode>(R);
  bool IsImm = Known && ARM::isModifiedImm(Known->getZExtValue());
  return {{make(IsImm ? ARM::SBCri : ARM::SBCrr, {MVT::i32, MVT::Glue},
                {L, IsImm ? imm(Known->getSExtValue()) : R},
                {ARM::AL, {}, Glue, /*SetsFlags=*/true}),
           1},
          ARM::getConditionCodes(Predicate)};
}

ARMDAGToDAGISel::Flags ARMDAGToDAGISel::test(SDValue Value, bool Invert) {
  if (Value.getOpcode() == ARMISD::PAIR_SETCC)
    return comparePairs(Value, Invert);
  if (Value.getOpcode() == ISD::XOR && isOneConstant(Value.getOperand(1)))
    return test(Value.getOperand(0), !Invert);
  if (Value.getOpcode() != ISD::SETCC)
    return compare(Value, CurDAG->getConstant(0, Loc, MVT::i32),
                   Invert ? ISD::SETEQ : ISD::SETNE);

  SDValue L = Value.getOperand(0), R = Value.getOperand(1);
  ISD::CondCode Code = cast<CondCodeSDNode>(Value.getOperand(2))->get();
  if (Invert)
    Code = ISD::getSetCCInverse(Code, L.getValueType());
  if (L.getOpcode() == ARMISD::PAIR_SETCC && ISD::isIntEqualitySetCC(Code) &&
      (isNullConstant(R) || isOneConstant(R)))
    return comparePairs(L, (Code == ISD::SETEQ) == isNullConstant(R));
  return compare(L, R, Code);
}

SDNode *ARMDAGToDAGISel::selectChoice(SDValue Condition, SDValue IfTrue,
                                      SDValue IfFalse) {
  auto IsImm = [](SDValue V) {
    return isa<ConstantSDNode>(V) && ARM::isModifiedImm(V->getAsZExtVal());
  };
  bool Invert = IsImm(IfFalse) && !IsImm(IfTrue);
  if (Invert)
    std::swap(IfTrue, IfFalse);
  MVT VT = IfTrue.getSimpleValueType();
  unsigned Opcode = IsImm(IfTrue) ? ARM::MOVCCi : ARM::getConditionalMove(VT);
  if (IsImm(IfTrue))
    IfTrue = imm(cast<ConstantSDNode>(IfTrue)->getSExtValue());

  auto [Glue, Codes] = test(Condition, Invert);
  if (auto Choice = Codes.size() == 1
                        ? ARM::getFloatChoice(VT, Codes[0], *Subtarget)
                        : std::nullopt) {
    if (Choice->IsSwapped)
      std::swap(IfTrue, IfFalse);
    return make(Choice->Opcode, {VT}, {IfTrue, IfFalse}, {ARM::AL, {}, Glue});
  }
  for (uint8_t Code : Codes) {
    IfFalse = {
        make(Opcode, {VT, MVT::Glue}, {IfFalse, IfTrue}, {Code, {}, Glue}), 0};
    Glue = IfFalse.getValue(1);
  }
  return IfFalse.getNode();
}

SDNode *ARMDAGToDAGISel::selectBranch(SDNode *N) {
  SDValue Chain = N->getOperand(0);
  auto [Glue, Codes] = test(N->getOperand(1), /*Invert=*/false);
  for (uint8_t Code : Codes) {
    Chain = {make(ARM::Bcc, {MVT::Other, MVT::Glue}, N->getOperand(2),
                  {Code, Chain, Glue}),
             0};
    Glue = Chain.getValue(1);
  }
  return Chain.getNode();
}

SDNode *ARMDAGToDAGISel::selectIndexed(LSBaseSDNode &Access) {
  if (Access.isUnindexed())
    return nullptr;
  auto *Load = dyn_cast<LoadSDNode>(&Access);
  MVT VT = Access.getMemoryVT().getSimpleVT();
  const ARM::AccessForms &Forms =
      Subtarget->isThumb1() ? ARM::getLowForms(VT, Load)
      : Load ? ARM::getLoadForms(VT, Load->getExtensionType() == ISD::SEXTLOAD)
             : ARM::getStoreForms(VT);
  SmallVector<SDValue, 3> Inputs(Access.op_begin() + 1, Access.op_end() - 1);
  Inputs.push_back(
      imm(cast<ConstantSDNode>(Access.getOffset())->getSExtValue()));
  MachineSDNode *Result =
      make(Access.getAddressingMode() == ISD::PRE_INC ? Forms.PreIndexed
                                                      : Forms.PostIndexed,
           {Access.value_begin(), Access.value_end()}, Inputs,
           {ARM::AL, Access.getChain()});
  CurDAG->setNodeMemRefs(Result, Access.getMemOperand());
  return Result;
}

SDNode *ARMDAGToDAGISel::selectOrdered(AtomicSDNode &Access) {
  if (!isStrongerThanMonotonic(Access.getSuccessOrdering()))
    return nullptr;
  MachineSDNode *Result =
      make(ARM::getOrderedAccess(Access.getMemoryVT().getStoreSize(),
                                 Access.getOpcode() == ISD::ATOMIC_LOAD),
           {Access.value_begin(), Access.value_end()},
           SmallVector<SDValue, 2>(drop_begin(Access.ops())),
           {ARM::AL, Access.getChain()});
  CurDAG->setNodeMemRefs(Result, Access.getMemOperand());
  return Result;
}

void ARMDAGToDAGISel::selectAtomic(AtomicSDNode &N) {
  SDValue Bytes = imm(int64_t(N.getMemoryVT().getStoreSize()));
  MachineSDNode *Result = nullptr;
  for (auto [Operation, Node, Generic] : isel::getSimpleAtomicUpdates())
    if (Node == N.getOpcode())
      Result = make(
          ARM::ATOMIC_UPDATE, {MVT::i32, MVT::i32, MVT::i32, MVT::Other},
          {N.getBasePtr(), N.getVal(), imm(Operation), Bytes, N.getChain()});
  if (!Result)
    Result = make(ARM::CMP_SWAP, {MVT::i32, MVT::i32, MVT::Other},
                  {N.getOperand(3), N.getBasePtr(), N.getOperand(2), Bytes,
                   N.getChain()});
  CurDAG->setNodeMemRefs(Result, N.getMemOperand());
  ReplaceUses({&N, 0}, {Result, 0});
  ReplaceUses({&N, 1}, {Result, Result->getNumValues() - 1});
  CurDAG->RemoveDeadNode(&N);
}

/// The node whose results, from the first on, replace those of \p N; or null if
/// the patterns take it.
SDNode *ARMDAGToDAGISel::selectByHand(SDNode *N) {
  auto Op = [&](unsigned Index) { return N->getOperand(Index); };
  switch (N->getOpcode()) {
  case ISD::Constant:
    return makeConstant(MVT::i32, N->getAsZExtVal()).getNode();
  case ISD::ConstantFP:
    return makeConstant(N->getSimpleValueType(0), cast<ConstantFPSDNode>(N)
                                                      ->getValueAPF()
                                                      .bitcastToAPInt()
                                                      .getZExtValue())
        .getNode();
  case ISD::FrameIndex:
    return make(ARM::ADDri, {MVT::i32},
                {CurDAG->getTargetFrameIndex(
                     cast<FrameIndexSDNode>(N)->getIndex(), MVT::i32),
                 imm(0)});
  case ARMISD::SYMBOL:
    return make(ARM::MOVsym, {MVT::i32}, Op(0));
  case ISD::UMUL_LOHI:
  case ISD::SMUL_LOHI:
    return make(N->getOpcode() == ISD::UMUL_LOHI ? ARM::UMULL : ARM::SMULL,
                {MVT::i32, MVT::i32}, {Op(0), Op(1)});
  case ISD::SETCC:
  case ARMISD::PAIR_SETCC:
    return selectChoice({N, 0}, imm(1), makeConstant(MVT::i32, 0));
  case ISD::SELECT:
    return selectChoice(Op(0), Op(1), Op(2));
  case ISD::BRCOND:
    return selectBranch(N);
  case ARMISD::TABLE_JUMP:
    return make(ARM::BR_JT, {MVT::Other}, {Op(1), Op(2), Op(0)});
  case ISD::LOAD:
  case ISD::STORE:
    return selectIndexed(*cast<LSBaseSDNode>(N));
  case ISD::ATOMIC_LOAD:
  case ISD::ATOMIC_STORE:
    return selectOrdered(*cast<AtomicSDNode>(N));
  case ISD::ATOMIC_FENCE:
    return make(N->getConstantOperandVal(2) == SyncScope::SingleThread
                    ? ARM::MEMBARRIER
                    : ARM::DMB,
                {MVT::Other}, Op(0));
  default:
    return nullptr;
  }
}

void ARMDAGToDAGISel::select(SDNode *N) {
  auto *Atomic = dyn_cast<AtomicSDNode>(N);
  if (Atomic && Atomic->readMem() && Atomic->writeMem())
    return selectAtomic(*Atomic);
  if (N->getOpcode() == isel::COPY_BLOCK) {
    SDNode *Copy = make(
        ARM::COPY_WORDS, {MVT::i32, MVT::i32, MVT::i32, MVT::i32, MVT::Other},
        {N->getOperand(1), N->getOperand(2),
         imm(int64_t(N->getConstantOperandVal(3)) / 4), N->getOperand(0)});
    ReplaceUses({N, 0}, {Copy, Copy->getNumValues() - 1});
    return CurDAG->RemoveDeadNode(N);
  }
  if (Subtarget->hasVectors()) {
    if (SDValue Result = ARM::selectVectorNode(*N, *CurDAG)) {
      ReplaceUses(SDValue(N, 0), Result);
      return CurDAG->RemoveDeadNode(N);
    }
  }
  SDNode *Low =
      Subtarget->isThumb1() ? ARM::selectThumb1Node(*N, *CurDAG) : nullptr;
  if (SDNode *Result = Low ? Low : selectByHand(N))
    return ReplaceNode(N, Result);
  SelectCode(N);
}

template <ARM::AddrMode Mode>
bool ARMDAGToDAGISel::selectOffset(SDValue Pointer, SDValue &Base,
                                   SDValue &Offset) {
  int64_t Bytes = 0;
  Base = Pointer;
  if (CurDAG->isBaseWithConstantOffset(Pointer)) {
    int64_t Added = cast<ConstantSDNode>(Pointer.getOperand(1))->getSExtValue();
    if (ARM::isValidOffset(Subtarget->getOffsets(Mode), Added)) {
      Base = Pointer.getOperand(0);
      Bytes = Added;
    }
  }
  if (const auto *Slot = dyn_cast<FrameIndexSDNode>(Base);
      Slot && !Subtarget->isThumb1())
    Base = CurDAG->getTargetFrameIndex(Slot->getIndex(), MVT::i32);
  Offset = imm(Bytes);
  return true;
}

bool ARMDAGToDAGISel::selectIndex(SDValue Pointer, SDValue &Base,
                                  SDValue &Index) {
  if (Pointer.getOpcode() != ISD::ADD)
    return false;
  Base = Pointer.getOperand(0);
  Index = Pointer.getOperand(1);
  const auto *Known = dyn_cast<ConstantSDNode>(Index);
  return !Known ||
         !ARM::isValidOffset(Subtarget->getOffsets(ARM::AddrMode::Imm12),
                             Known->getSExtValue());
}

bool ARMDAGToDAGISel::selectLowIndex(SDNode *Access, SDValue Pointer,
                                     SDValue &Base, SDValue &Index) {
  if (Pointer.getOpcode() != ISD::ADD)
    return false;
  Base = Pointer.getOperand(0);
  Index = Pointer.getOperand(1);
  const auto *Known = dyn_cast<ConstantSDNode>(Index);
  if (!Known)
    return true;
  // A sum that is made anyway is the better base.
  auto IsAccess = [&](const SDNode *User) {
    return isa<MemSDNode>(User) &&
           cast<MemSDNode>(User)->getBasePtr() == Pointer;
  };
  ARM::AddrMode Mode =
      ARM::getLowForms(cast<MemSDNode>(Access)->getMemoryVT().getSimpleVT(),
                       true)
          .Mode;
  return !isa<FrameIndexSDNode>(Base) &&
         !ARM::isValidOffset(Mode, Known->getSExtValue()) &&
         (Known->getSExtValue() > 0 || Known->getSExtValue() < -255) &&
         all_of(Pointer->uses(), IsAccess);
}

/// A slot, or an argument's place above sp.
bool ARMDAGToDAGISel::selectSlot(SDValue Pointer, SDValue &Base,
                                 SDValue &Offset) {
  bool IsSum = CurDAG->isBaseWithConstantOffset(Pointer);
  int64_t Bytes =
      IsSum ? cast<ConstantSDNode>(Pointer.getOperand(1))->getSExtValue() : 0;
  Base = IsSum ? Pointer.getOperand(0) : Pointer;
  Offset = imm(Bytes);
  if (const auto *Slot = dyn_cast<FrameIndexSDNode>(Base)) {
    Base = CurDAG->getTargetFrameIndex(Slot->getIndex(), MVT::i32);
    return true;
  }
  if (Base.getOpcode() != ISD::CopyFromReg ||
      Base.getOperand(0).getOpcode() != ISD::CALLSEQ_START)
    return false;
  Base = Base.getOperand(1);
  return cast<RegisterSDNode>(Base)->getReg() == ARM::SP &&
         ARM::isValidOffset(ARM::AddrMode::LowSlot, Bytes);
}

bool ARMDAGToDAGISel::selectShiftedIndex(SDValue Pointer, SDValue &Base,
                                         SDValue &Index, SDValue &Shift) {
  if (!selectIndex(Pointer, Base, Index))
    return false;
  if (Base.getOpcode() == ISD::SHL)
    std::swap(Base, Index);
  unsigned Amount = Index.getOpcode() == ISD::SHL ? getShiftAmount(Index) : 0;
  if (Amount > Subtarget->getLargestIndexShift())
    Amount = 0;
  if (Amount)
    Index = Index.getOperand(0);
  Shift = imm(Amount);
  return true;
}

FunctionPass *ARM::createDAGSelector(TargetMachine &TM) {
  return isel::createDAGPass(
      isel::PassID<createDAGSelector>,
      std::make_unique<ARMDAGToDAGISel>(TM, TM.getOptLevel()));
}
