// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// SelectionDAG's selector. Constants, conditions and accesses follow the rules
// that all selectors share, and patterns take the rest.

#include "Hexagon.h"
#include "HexagonSubtarget.h"
#include "Select/HexagonSelectionRules.h"
#include "llvm/CodeGen/Analysis.h"
#include "llvm/CodeGen/ISelCommon/Select/DAGSelector.h"
#include "llvm/CodeGen/ISelCommon/Select/SymbolAccess.h"

#define DEBUG_TYPE "hexagon-isel"

using namespace llvm;
using namespace llvm::Hexagon;

namespace {

class HexagonDAGToDAGISel final : public isel::DAGSelector {
public:
  using DAGSelector::DAGSelector;

  bool runOnMachineFunction(MachineFunction &MF) override {
    Subtarget = &MF.getSubtarget<HexagonSubtarget>();
    return SelectionDAGISel::runOnMachineFunction(MF);
  }
  void select(SDNode *N) override;
  bool SelectInlineAsmMemoryOperand(const SDValue &Pointer,
                                    InlineAsm::ConstraintCode,
                                    std::vector<SDValue> &Operands) override {
    Operands.push_back(Pointer);
    return false;
  }

private:
  using Operands = SmallVector<SDValue, 5>;
  struct Condition {
    SDValue Predicate;
    bool Negated;
  };

  SDValue imm(int64_t Value) {
    return CurDAG->getTargetConstant(uint32_t(Value), Loc, MVT::i32);
  }
  SDValue make(unsigned Opcode, ArrayRef<EVT> Types, ArrayRef<SDValue> Inputs) {
    return {CurDAG->getMachineNode(Opcode, Loc, Types, Inputs), 0};
  }
  SDValue makeConstant(MVT VT, uint64_t Bits);
  Condition makeTest(unsigned Opcode, MVT VT, Operands Inputs, bool Negated,
                     bool WantsValue);
  Condition compare(SDValue SetCC, bool WantsValue);
  Condition test(SDValue Value);
  SDValue selectBoolean(SDValue SetCC);
  SDValue selectChoice(SDNode *N);
  SDValue selectField(SDNode *N);
  unsigned matchAddress(const AccessForms &Forms, SDValue Pointer,
                        Operands &Inputs);
  SDValue selectVectorAccess(LSBaseSDNode &N);
  SDValue selectAccess(MemSDNode &N);
  SDValue selectAtomicLoop(AtomicSDNode &N);
  SDValue selectByHand(SDNode *N);

#include "HexagonGenDAGISel.inc"

  const HexagonSubtarget *Subtarget = nullptr;
};

} // namespace

static std::optional<int64_t> getNumberIn(SDValue V) {
  const auto *Known = dyn_cast<ConstantSDNode>(V);
  return Known ? std::optional(Known->getSExtValue()) : std::nullopt;
}

SDValue HexagonDAGToDAGISel::makeConstant(MVT VT, uint64_t Bits) {
  auto [Opcode, Imm] = getConstantMove(VT, Bits);
  return make(Opcode, {VT}, CurDAG->getTargetConstant(Imm, Loc, MVT::i64));
}

/// If \p WantsValue, the instruction does the negating where it can.
HexagonDAGToDAGISel::Condition
HexagonDAGToDAGISel::makeTest(unsigned Opcode, MVT VT, Operands Inputs,
                              bool Negated, bool WantsValue) {
  if (getForm(Opcode).find('n') >= 0)
    Inputs.push_back(imm(WantsValue && std::exchange(Negated, false)));
  return {make(Opcode, {VT}, Inputs), Negated};
}

HexagonDAGToDAGISel::Condition HexagonDAGToDAGISel::compare(SDValue SetCC,
                                                            bool WantsValue) {
  SDValue L = SetCC.getOperand(0), R = SetCC.getOperand(1);
  MVT VT = L.getSimpleValueType(),
      Result = VT.isVector() ? SetCC.getSimpleValueType() : MVT::i1;
  ISD::CondCode Code = cast<CondCodeSDNode>(SetCC.getOperand(2))->get();
  if (VT == MVT::i1) {
    // As a signed number, true is the lesser.
    if (is_contained({ISD::SETGT, ISD::SETLE, ISD::SETULT, ISD::SETUGE}, Code))
      std::swap(L, R);
    return {make(ISD::isIntEqualitySetCC(Code) ? PXOR : PANDN, {VT}, {L, R}),
            ISD::isTrueWhenEqual(Code)};
  }
  if (VT == MVT::i32 && ISD::isIntEqualitySetCC(Code) && isNullConstant(R) &&
      L.getOpcode() == ISD::AND && L.hasOneUse()) {
    std::optional<int64_t> Mask = getNumberIn(L.getOperand(1));
    if (Mask && isPowerOf2_32(*Mask))
      return makeTest(TSTBITi, Result, {L.getOperand(0), imm(Log2_32(*Mask))},
                      Code == ISD::SETEQ, WantsValue);
    if (!Mask || fitsOffset(BITSCLRi, *Mask))
      return makeTest(Mask ? BITSCLRi : BITSCLR, Result,
                      {L.getOperand(0), Mask ? imm(*Mask) : L.getOperand(1)},
                      Code == ISD::SETNE, WantsValue);
  }

  // Where NaNs do not matter, a code's low four bits are an ordered predicate.
  CmpInst::Predicate Predicate = !VT.isFloatingPoint() ? getICmpCondCode(Code)
                                 : Code == ISD::SETNE
                                     ? CmpInst::FCMP_UNE
                                     : CmpInst::Predicate(Code & 15);
  Comparison C = getComparison(Predicate, VT, getNumberIn(R));
  Operands Inputs = {L, C.Imm ? imm(*C.Imm) : R};
  if (C.SwapsOperands)
    std::swap(Inputs[0], Inputs[1]);
  Condition Cond = makeTest(C.Opcode, Result, Inputs, C.Negated, WantsValue);
  if (C.Second)
    Cond.Predicate =
        make(POR, {Result}, {Cond.Predicate, make(C.Second, {Result}, Inputs)});
  return Cond;
}

HexagonDAGToDAGISel::Condition HexagonDAGToDAGISel::test(SDValue Value) {
  if (Value.getOpcode() == ISD::SETCC)
    return compare(Value, /*WantsValue=*/false);
  if (Value.getValueType() == MVT::i32)
    return makeTest(TSTBITi, MVT::i1, {Value, imm(0)}, false, false);
  if (Value.getOpcode() != ISD::XOR || !isAllOnesConstant(Value.getOperand(1)))
    return {Value, false};
  Condition Inner = test(Value.getOperand(0));
  return {Inner.Predicate, !Inner.Negated};
}

SDValue HexagonDAGToDAGISel::selectBoolean(SDValue SetCC) {
  MVT VT = SetCC.getSimpleValueType();
  auto [Predicate, Negated] = compare(SetCC, isPredicateType(VT));
  if (isPredicateType(VT))
    return Negated ? make(PNOT, {VT}, Predicate) : Predicate;
  SDValue Word =
      make(MUXii, {MVT::i32}, {Predicate, imm(!Negated), imm(Negated)});
  return VT == MVT::i64 ? make(COMBINEir, {VT}, {Word, imm(0)}) : Word;
}

SDValue HexagonDAGToDAGISel::selectChoice(SDNode *N) {
  MVT VT = N->getSimpleValueType(0);
  // A mask's lanes do not line up with the bytes of a single register.
  if (N->getOpcode() == ISD::VSELECT && VT.getSizeInBits() == 32)
    return {};
  auto [Predicate, Negated] = test(N->getOperand(0));
  SDValue IfTrue = N->getOperand(1 + Negated),
          IfFalse = N->getOperand(2 - Negated);
  if (isPredicateType(VT))
    return make(POR, {VT},
                {make(PAND, {VT}, {IfTrue, Predicate}),
                 make(PANDN, {VT}, {IfFalse, Predicate})});
  if (VT.getSizeInBits() == 64)
    return make(VMUX, {VT}, {Predicate, IfTrue, IfFalse});
  std::optional<int64_t> First = getNumberIn(IfTrue),
                         Second = getNumberIn(IfFalse);
  if (First && Second && isInt<8>(*Second))
    return make(MUXii, {VT}, {Predicate, imm(*First), imm(*Second)});
  if (Second)
    return make(MUXri, {VT}, {Predicate, IfTrue, imm(*Second)});
  if (First)
    return make(MUXir, {VT}, {Predicate, IfFalse, imm(*First)});
  return make(MUX, {VT}, {Predicate, IfTrue, IfFalse});
}

/// A bit field: a masked shift, or an extension within a register.
SDValue HexagonDAGToDAGISel::selectField(SDNode *N) {
  MVT VT = N->getSimpleValueType(0);
  SDValue Value = N->getOperand(0);
  bool Signed = N->getOpcode() == ISD::SIGN_EXTEND_INREG,
       IsPair = VT == MVT::i64;
  std::optional<int64_t> Mask = getNumberIn(N->getOperand(1));
  if (!Signed && !(Mask && *Mask > 0 && isMask_64(*Mask)))
    return {};
  unsigned Width =
      Signed ? cast<VTSDNode>(N->getOperand(1))->getVT().getFixedSizeInBits()
             : countr_one<uint64_t>(*Mask);
  int64_t Offset = Value.getOpcode() == ISD::SRL && Value.hasOneUse()
                       ? getNumberIn(Value.getOperand(1)).value_or(0)
                       : 0;
  if (Offset > 0 && Offset + Width <= VT.getFixedSizeInBits())
    Value = Value.getOperand(0);
  else if (IsPair   ? Width != 32
           : Signed ? Width == 1
                    : Width > 9 && Width != 16)
    Offset = 0;
  else
    return {};
  return make(Signed ? (IsPair ? EXTRACT64 : EXTRACT)
                     : (IsPair ? EXTRACTU64 : EXTRACTU),
              {VT}, {Value, imm(Width), imm(Offset)});
}

static SDValue getAbsoluteSymbol(SDValue V) {
  if (V.getOpcode() != HexagonISD::SYMBOL)
    return {};
  SDValue Symbol = V.getOperand(0);
  return isel::getAccessOf(Symbol) == isel::Absolute ? Symbol : SDValue();
}

/// Chooses among \p Forms, and appends the operands of the address.
unsigned HexagonDAGToDAGISel::matchAddress(const AccessForms &Forms,
                                           SDValue Pointer, Operands &Inputs) {
  if (SDValue Symbol = getAbsoluteSymbol(Pointer)) {
    Inputs.push_back(Symbol);
    return Forms.Absolute;
  }
  int64_t Offset = 0;
  if (CurDAG->isBaseWithConstantOffset(Pointer)) {
    Offset = *getNumberIn(Pointer.getOperand(1));
    Pointer = Pointer.getOperand(0);
  } else if (Pointer.getOpcode() == ISD::ADD) {
    SDValue Base = Pointer.getOperand(0), Index = Pointer.getOperand(1);
    if (Base.getOpcode() == ISD::SHL || getAbsoluteSymbol(Index))
      std::swap(Base, Index);
    uint64_t Shift = Index.getOpcode() == ISD::SHL
                         ? getNumberIn(Index.getOperand(1)).value_or(0)
                         : 0;
    Shift = Shift <= MostShift ? Shift : 0;
    Index = Shift ? Index.getOperand(0) : Index;
    SDValue Symbol = getAbsoluteSymbol(Base);
    Inputs.append(
        {Symbol ? Index : Base, Symbol ? Symbol : Index, imm(int64_t(Shift))});
    return Symbol ? Forms.Table : Forms.Index;
  }
  if (const auto *Slot = dyn_cast<FrameIndexSDNode>(Pointer))
    Pointer = CurDAG->getTargetFrameIndex(Slot->getIndex(), MVT::i32);
  Inputs.append({Pointer, imm(Offset)});
  return Forms.Offset;
}

SDValue HexagonDAGToDAGISel::selectVectorAccess(LSBaseSDNode &N) {
  VectorAccess Access(isa<StoreSDNode>(N), N.getMemoryVT().getStoreSize(),
                      N.getAlign(), Subtarget->getVectorBytes());
  SDValue Base = N.getBasePtr();
  std::optional<int64_t> Offset;
  if (N.isIndexed()) {
    Offset = Access.findStep(*getNumberIn(N.getOffset()));
  } else if (CurDAG->isBaseWithConstantOffset(Base)) {
    Offset = Access.findOffset(*getNumberIn(Base.getOperand(1)));
    Base = Offset ? Base.getOperand(0) : Base;
  }
  if (const auto *Slot = dyn_cast<FrameIndexSDNode>(Base);
      Slot && !N.isIndexed())
    Base = CurDAG->getTargetFrameIndex(Slot->getIndex(), MVT::i32);
  Operands Inputs = {Base, imm(Offset.value_or(0))};
  if (isa<StoreSDNode>(N))
    Inputs.push_back(N.getOperand(1));
  Inputs.push_back(N.getChain());
  return make(N.isIndexed() ? Access.Step : Access.Offset,
              {N.value_begin(), N.value_end()}, Inputs);
}

// An aligned access is atomic as it is.
SDValue HexagonDAGToDAGISel::selectAccess(MemSDNode &N) {
  unsigned Bytes = N.getMemoryVT().getStoreSize();
  auto *Load = dyn_cast<LoadSDNode>(&N);
  auto *Plain = dyn_cast<LSBaseSDNode>(&N);
  if (Bytes > 8)
    return selectVectorAccess(*Plain);
  bool IsStore =
      N.getOpcode() == ISD::STORE || N.getOpcode() == ISD::ATOMIC_STORE;
  const AccessForms &Forms =
      IsStore ? getStoreForms(Bytes)
              : getLoadForms(Bytes,
                             Load && Load->getExtensionType() == ISD::SEXTLOAD);
  Operands Inputs;
  unsigned Opcode = Forms.Step;
  if (Plain && Plain->isIndexed())
    Inputs = {N.getBasePtr(), imm(*getNumberIn(Plain->getOffset()))};
  else
    Opcode = matchAddress(Forms, N.getBasePtr(), Inputs);
  if (IsStore) {
    std::optional<int64_t> Value = getNumberIn(N.getOperand(1));
    if (Value && Opcode == Forms.Offset && Forms.Constant &&
        fitsOffset(Forms.Constant, *getNumberIn(Inputs[1])))
      Opcode = Forms.Constant;
    Inputs.push_back(Opcode == Forms.Constant
                         ? imm(SignExtend64(*Value, 8 * Bytes))
                         : N.getOperand(1));
  }
  Inputs.push_back(N.getChain());
  return make(Opcode, {N.value_begin(), N.value_end()}, Inputs);
}

SDValue HexagonDAGToDAGISel::selectAtomicLoop(AtomicSDNode &N) {
  EVT VT = N.getValueType(0);
  for (const isel::AtomicUpdate &Update : isel::getSimpleAtomicUpdates())
    if (Update.Node == N.getOpcode())
      return make(
          VT == MVT::i64 ? ATOMIC_UPDATE_64 : ATOMIC_UPDATE_32,
          {VT, MVT::i1, VT, MVT::Other},
          {N.getBasePtr(), N.getVal(), imm(Update.Operation), N.getChain()});
  return make(VT == MVT::i64 ? CMP_SWAP_64 : CMP_SWAP_32,
              {VT, MVT::i1, MVT::Other},
              {N.getBasePtr(), N.getOperand(2), N.getOperand(3), N.getChain()});
}

/// The node that replaces \p N, or null if the patterns take it.
SDValue HexagonDAGToDAGISel::selectByHand(SDNode *N) {
  auto Op = [&](unsigned Index) { return N->getOperand(Index); };
  switch (N->getOpcode()) {
  case ISD::Constant:
    return makeConstant(N->getSimpleValueType(0), N->getAsZExtVal());
  case ISD::ConstantFP:
    return makeConstant(N->getSimpleValueType(0), cast<ConstantFPSDNode>(N)
                                                      ->getValueAPF()
                                                      .bitcastToAPInt()
                                                      .getZExtValue());
  case ISD::FrameIndex:
    return make(ADDi, {MVT::i32},
                {CurDAG->getTargetFrameIndex(
                     cast<FrameIndexSDNode>(N)->getIndex(), MVT::i32),
                 imm(0)});
  case HexagonISD::SYMBOL: {
    unsigned Access = isel::getAccessOf(Op(0));
    return make(Access == isel::Absolute     ? TFRI
                : Access == isel::PCRelative ? ADDPC
                                             : ADDRESS,
                {MVT::i32}, Op(0));
  }
  case ISD::SETCC:
    return selectBoolean({N, 0});
  case ISD::SELECT:
  case ISD::VSELECT:
    return selectChoice(N);
  case ISD::BRCOND: {
    auto [Predicate, Negated] = test(Op(1));
    return make(JUMP_if, {MVT::Other},
                {Op(2), Predicate, imm(Negated), imm(0), imm(0), Op(0)});
  }
  case ISD::AND:
  case ISD::SIGN_EXTEND_INREG:
    return selectField(N);
  case ISD::LOAD:
  case ISD::STORE:
  case ISD::ATOMIC_LOAD:
  case ISD::ATOMIC_STORE:
    return selectAccess(*cast<MemSDNode>(N));
  case ISD::ATOMIC_FENCE:
    return make(N->getConstantOperandVal(2) == SyncScope::SingleThread
                    ? MEMBARRIER
                    : BARRIER,
                {MVT::Other}, Op(0));
  case isel::COPY_BLOCK:
    return make(COPY_BLOCK, {MVT::i32, MVT::i32, MVT::i32, MVT::i1, MVT::Other},
                {Op(1), Op(2), Op(3), Op(4), Op(0)});
  default:
    return isa<AtomicSDNode>(N) ? selectAtomicLoop(*cast<AtomicSDNode>(N))
                                : SDValue();
  }
}

void HexagonDAGToDAGISel::select(SDNode *N) {
  if (N->getOpcode() == ISD::INTRINSIC_W_CHAIN &&
      N->getConstantOperandVal(1) == Intrinsic::start_loop_iterations) {
    ReplaceUses({N, 0}, N->getOperand(2));
    ReplaceUses({N, 1}, N->getOperand(0));
    return CurDAG->RemoveDeadNode(N);
  }
  SDNode *Result = selectByHand(N).getNode();
  if (!Result)
    return SelectCode(N);
  if (auto *Access = dyn_cast<MemSDNode>(N))
    CurDAG->setNodeMemRefs(cast<MachineSDNode>(Result),
                           Access->getMemOperand());
  // The chain is last, after any results that only the pseudo has.
  for (unsigned I = 0; I != N->getNumValues(); ++I)
    ReplaceUses({N, I}, {Result, N->getValueType(I) == MVT::Other
                                     ? Result->getNumValues() - 1
                                     : I});
  CurDAG->RemoveDeadNode(N);
}

FunctionPass *Hexagon::createDAGSelector(TargetMachine &TM) {
  return isel::createDAGPass(
      isel::PassID<createDAGSelector>,
      std::make_unique<HexagonDAGToDAGISel>(TM, TM.getOptLevel()));
}
