// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Custom lowering in SelectionDAG: symbols, doublewords and indexed addresses.

#include "ARMSubtarget.h"
#include "Select/ARMSelectionRules.h"
#include "llvm/CodeGen/Analysis.h"
#include "llvm/CodeGen/ISelCommon/Select/Intrinsics.h"
#include "llvm/CodeGen/SelectionDAG.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

const char *ARMTargetLowering::getTargetNodeName(unsigned Opcode) const {
  static const char *const Names[] = {
      "ARMISD::SYMBOL",   "ARMISD::PAIR_SETCC", "ARMISD::TABLE_JUMP",
      "ARMISD::PAIR_ADD", "ARMISD::PAIR_SUB",   "ARMISD::PAIR_LESS"};
  return Opcode < ARMISD::SYMBOL ? CPUTargetLowering::getTargetNodeName(Opcode)
                                 : Names[Opcode - ARMISD::SYMBOL];
}

SDValue ARMTargetLowering::lowerGlobal(SDValue Op, SelectionDAG &DAG) const {
  SDLoc Loc(Op);
  const auto *Node = cast<GlobalAddressSDNode>(Op);
  isel::SymbolAccess Access =
      ARM::getSymbolAccess(Node->getGlobal(), DAG.getMachineFunction());
  SDValue Result = DAG.getNode(
      ARMISD::SYMBOL, Loc, MVT::i32,
      DAG.getTargetGlobalAddress(Node->getGlobal(), Loc, MVT::i32, 0, Access));
  if (Access == isel::ThreadDescriptor)
    Result = callThreadLocal(Result, DAG);
  else if (Access >= isel::ThreadOffset)
    Result = DAG.getNode(
        ISD::ADD, Loc, MVT::i32, Result,
        DAG.getNode(ISD::INTRINSIC_WO_CHAIN, Loc, MVT::i32,
                    DAG.getConstant(Intrinsic::thread_pointer, Loc, MVT::i32)));
  return DAG.getMemBasePlusOffset(Result, TypeSize::getFixed(Node->getOffset()),
                                  Loc);
}

static SDValue lowerPairCompare(SDValue Op, SelectionDAG &DAG, bool IsThumb1) {
  SDLoc Loc(Op);
  CmpInst::Predicate Predicate =
      getICmpCondCode(cast<CondCodeSDNode>(Op.getOperand(2))->get());
  SDValue L = Op.getOperand(0), R = Op.getOperand(1);
  // The generic expansion needs only one word for these, or one instruction.
  bool NeedsBoth = !IsThumb1 && CmpInst::isSigned(Predicate) &&
                   ARM::needsSwapForPairs(Predicate) == isNullConstant(R);
  if (((isNullConstant(R) || isAllOnesConstant(R)) && !NeedsBoth) ||
      (IsThumb1 && CmpInst::isEquality(Predicate)))
    return {};
  if (const auto *Known = dyn_cast<ConstantSDNode>(R);
      IsThumb1 && Known &&
      uint32_t(Known->getZExtValue()) ==
          (ARM::needsSwapForPairs(Predicate) ? ~0U : 0))
    return {};
  if (ARM::needsSwapForPairs(Predicate)) {
    std::swap(L, R);
    Predicate = CmpInst::getSwappedPredicate(Predicate);
  }
  auto [LowL, HighL] = DAG.SplitScalar(L, Loc, MVT::i32, MVT::i32);
  auto [LowR, HighR] = DAG.SplitScalar(R, Loc, MVT::i32, MVT::i32);
  if (IsThumb1)
    return DAG.getSetCC(
        Loc, Op.getValueType(),
        DAG.getNode(
            ARMISD::PAIR_LESS, Loc, MVT::i32, LowL, HighL, LowR, HighR,
            DAG.getTargetConstant(CmpInst::isSigned(Predicate), Loc, MVT::i32)),
        DAG.getConstant(0, Loc, MVT::i32),
        ICmpInst::isLT(Predicate) ? ISD::SETLT : ISD::SETGE);
  return DAG.getZExtOrTrunc(
      DAG.getNode(ARMISD::PAIR_SETCC, Loc, MVT::i32, LowL, HighL, LowR, HighR,
                  DAG.getTargetConstant(Predicate, Loc, MVT::i32)),
      Loc, Op.getValueType());
}

SDValue ARMTargetLowering::LowerOperation(SDValue Op, SelectionDAG &DAG) const {
  SDLoc Loc(Op);
  switch (Op.getOpcode()) {
  case ISD::GlobalAddress:
  case ISD::GlobalTLSAddress:
    return lowerGlobal(Op, DAG);
  case ISD::BlockAddress:
  case ISD::ConstantPool:
    return DAG.getNode(
        ARMISD::SYMBOL, Loc, MVT::i32,
        getLocalSymbol(
            Op, ARM::getSymbolAccess(nullptr, DAG.getMachineFunction()), DAG));
  case ISD::BR_JT:
    return DAG.getNode(
        ARMISD::TABLE_JUMP, Loc, MVT::Other, Op.getOperand(0), Op.getOperand(2),
        DAG.getTargetJumpTable(
            cast<JumpTableSDNode>(Op.getOperand(1))->getIndex(), MVT::i32));
  case ISD::SETCC:
    return Op.getValueType().isVector()
               ? lowerVectorOperation(Op, DAG)
               : lowerPairCompare(Op, DAG, ST.isThumb1());
  case ISD::EH_SJLJ_SETJMP:
  case ISD::EH_SJLJ_LONGJMP:
    return {DAG.getMachineNode(
                Op.getOpcode() == ISD::EH_SJLJ_SETJMP ? ARM::SET_JUMP
                                                      : ARM::LONG_JUMP,
                Loc, Op->getVTList(), {Op.getOperand(1), Op.getOperand(0)}),
            0};
  case ISD::CTTZ:
    return DAG.getNode(
        ISD::CTLZ, Loc, MVT::i32,
        DAG.getNode(ISD::BITREVERSE, Loc, MVT::i32, Op.getOperand(0)));
  case ISD::CTLZ_ZERO_UNDEF:
  case ISD::CTTZ_ZERO_UNDEF:
    return callRoutine(
        Op.getOpcode() == ISD::CTLZ_ZERO_UNDEF ? "__clzsi2" : "__ctzsi2",
        CallingConv::ARM_AAPCS, Type::getInt32Ty(*DAG.getContext()),
        Op.getOperand(0), Loc, DAG);
  case ISD::SHL_PARTS:
  case ISD::SRL_PARTS:
  case ISD::SRA_PARTS: {
    unsigned Node = Op.getOpcode() == ISD::SHL_PARTS   ? ISD::SHL
                    : Op.getOpcode() == ISD::SRL_PARTS ? ISD::SRL
                                                       : ISD::SRA;
    return {DAG.getMachineNode(ARM::SHIFT_PAIR, Loc, Op->getVTList(),
                               {Op.getOperand(0), Op.getOperand(1),
                                Op.getOperand(2),
                                DAG.getTargetConstant(Node, Loc, MVT::i32)}),
            0};
  }
  case ISD::FADD:
  case ISD::FSUB:
  case ISD::FMUL:
  case ISD::FMA:
  case ISD::INSERT_VECTOR_ELT:
  case ISD::EXTRACT_VECTOR_ELT:
  case ISD::SINT_TO_FP:
  case ISD::UINT_TO_FP:
  case ISD::FP_TO_SINT:
  case ISD::FP_TO_UINT:
    return lowerVectorOperation(Op, DAG);
  case ISD::BITCAST: {
    if (Op.getValueType() != MVT::f64)
      return {};
    auto [Low, High] =
        DAG.SplitScalar(Op.getOperand(0), Loc, MVT::i32, MVT::i32);
    return DAG.getNode(isel::JOIN, Loc, MVT::f64, Low, High);
  }
  default:
    return CPUTargetLowering::LowerOperation(Op, DAG);
  }
}

/// A doubleword exclusive load or compare-and-swap, which needs a register
/// pair.
static SDNode *selectPairAtomic(AtomicSDNode &N, ArrayRef<unsigned> Words,
                                SelectionDAG &DAG) {
  SDLoc Loc(&N);
  auto Imm = [&](unsigned Value) {
    return DAG.getTargetConstant(Value, Loc, MVT::i32);
  };
  MachineSDNode *Result = nullptr;
  if (N.getOpcode() == ISD::ATOMIC_LOAD) {
    Result = DAG.getMachineNode(isStrongerThanMonotonic(N.getSuccessOrdering())
                                    ? ARM::LDAEXD
                                    : ARM::LDREXD,
                                Loc, MVT::Untyped, MVT::Other,
                                {N.getBasePtr(), Imm(ARM::AL),
                                 DAG.getRegister(0, MVT::i32), N.getChain()});
  } else {
    auto [Low, High] =
        DAG.SplitScalar(N.getOperand(2), Loc, MVT::i32, MVT::i32);
    auto [NewLow, NewHigh] =
        DAG.SplitScalar(N.getOperand(3), Loc, MVT::i32, MVT::i32);
    SDNode *New = DAG.getMachineNode(ARM::REG_SEQUENCE, Loc, MVT::Untyped,
                                     {Imm(ARM::GPRPairRegClassID), NewLow,
                                      Imm(Words[0]), NewHigh, Imm(Words[1])});
    Result = DAG.getMachineNode(
        ARM::CMP_SWAP_64, Loc, MVT::Untyped, MVT::i32, MVT::Other,
        {SDValue(New, 0), N.getBasePtr(), Low, High, N.getChain()});
  }
  DAG.setNodeMemRefs(Result, N.getMemOperand());
  return Result;
}

void ARMTargetLowering::ReplaceNodeResults(SDNode *N,
                                           SmallVectorImpl<SDValue> &Results,
                                           SelectionDAG &DAG) const {
  SDLoc Loc(N);
  auto AddPair = [&](SDValue Low, SDValue High) {
    Results.push_back(DAG.getNode(ISD::BUILD_PAIR, Loc, MVT::i64, Low, High));
  };
  if (const isel::IntrinsicRow *Row = isel::findRow(*N, Intrinsics)) {
    append_range(Results, isel::emitIntrinsic(DAG, *Row, *N, ARM::AL));
  } else if (auto *Atomic = dyn_cast<AtomicSDNode>(N)) {
    ArrayRef<unsigned> Words = ST.getPairWords();
    SDValue Pair(selectPairAtomic(*Atomic, Words, DAG), 0);
    SDValue Low =
        DAG.getTargetExtractSubreg(int(Words[0]), Loc, MVT::i32, Pair);
    AddPair(Low,
            DAG.getTargetExtractSubreg(int(Words[1]), Loc, MVT::i32, Pair));
    Results.push_back(Pair.getValue(Pair->getNumValues() - 1));
  } else if (N->getOpcode() == ISD::ADD || N->getOpcode() == ISD::SUB) {
    auto [LowL, HighL] =
        DAG.SplitScalar(N->getOperand(0), Loc, MVT::i32, MVT::i32);
    auto [LowR, HighR] =
        DAG.SplitScalar(N->getOperand(1), Loc, MVT::i32, MVT::i32);
    SDValue Words = DAG.getNode(
        N->getOpcode() == ISD::ADD ? ARMISD::PAIR_ADD : ARMISD::PAIR_SUB, Loc,
        DAG.getVTList(MVT::i32, MVT::i32), LowL, HighL, LowR, HighR);
    AddPair(Words, Words.getValue(1));
  } else if (N->getOpcode() == ISD::SDIVREM || N->getOpcode() == ISD::UDIVREM) {
    append_range(Results, LowerOperation({N, 0}, DAG)->op_values());
  } else if (N->getOpcode() == ISD::BITCAST &&
             N->getOperand(0).getValueType() == MVT::f64) {
    SDValue Words = DAG.getNode(
        isel::SPLIT, Loc, DAG.getVTList(MVT::i32, MVT::i32), N->getOperand(0));
    AddPair(Words, Words.getValue(1));
  }
}

TargetLowering::ShiftLegalizationStrategy
ARMTargetLowering::preferredShiftLegalizationStrategy(SelectionDAG &DAG,
                                                      SDNode *Shift,
                                                      unsigned Factor) const {
  if (Shift->getValueType(0) == MVT::i64 &&
      DAG.getMachineFunction().getFunction().hasMinSize())
    return ShiftLegalizationStrategy::LowerToLibcall;
  return CPUTargetLowering::preferredShiftLegalizationStrategy(DAG, Shift,
                                                               Factor);
}

// In Thumb-1 a mask needs a register.
bool ARMTargetLowering::shouldFoldConstantShiftPairToMask(
    const SDNode *Shift, CombineLevel Level) const {
  return !ST.isThumb1() &&
         CPUTargetLowering::shouldFoldConstantShiftPairToMask(Shift, Level);
}

void ARMTargetLowering::computeKnownBitsForTargetNode(SDValue Op,
                                                      KnownBits &Known,
                                                      const APInt &,
                                                      const SelectionDAG &,
                                                      unsigned) const {
  Known.resetAll();
  if (Op.getOpcode() == ARMISD::PAIR_SETCC)
    Known.Zero.setBitsFrom(1);
}

/// Whether \p Sum adds a constant that \p Access can write back.
static bool matchStep(SDNode *Access, SDNode *Sum, SDValue &Base,
                      SDValue &Offset, const ARMSubtarget &ST) {
  if (!isa<LSBaseSDNode>(Access) || Sum->getOpcode() != ISD::ADD)
    return false;
  auto *Load = dyn_cast<LoadSDNode>(Access);
  auto *Step = dyn_cast<ConstantSDNode>(Sum->getOperand(1));
  const ARM::AccessForms &Forms =
      ARM::getLoadForms(cast<LSBaseSDNode>(Access)->getMemoryVT().getSimpleVT(),
                        Load && Load->getExtensionType() == ISD::SEXTLOAD);
  Base = Sum->getOperand(0);
  Offset = Sum->getOperand(1);
  if (ST.isThumb1())
    return Step && Step->getSExtValue() == 4 &&
           cast<LSBaseSDNode>(Access)->getMemoryVT() == MVT::i32 &&
           cast<LSBaseSDNode>(Access)->isSimple();
  return Step &&
         ARM::isValidOffset(ST.getSteps(Forms.Mode), Step->getSExtValue());
}

bool ARMTargetLowering::getPreIndexedAddressParts(SDNode *Access, SDValue &Base,
                                                  SDValue &Offset,
                                                  ISD::MemIndexedMode &Mode,
                                                  SelectionDAG &) const {
  Mode = ISD::PRE_INC;
  return matchStep(Access, cast<MemSDNode>(Access)->getBasePtr().getNode(),
                   Base, Offset, ST);
}

bool ARMTargetLowering::getPostIndexedAddressParts(SDNode *Access, SDNode *Step,
                                                   SDValue &Base,
                                                   SDValue &Offset,
                                                   ISD::MemIndexedMode &Mode,
                                                   SelectionDAG &) const {
  Mode = ISD::POST_INC;
  return matchStep(Access, Step, Base, Offset, ST) &&
         Base == cast<MemSDNode>(Access)->getBasePtr();
}

// A DAG node can name CPSR in the optional def's place, but only as a use.
void ARMTargetLowering::AdjustInstrPostInstrSelection(MachineInstr &MI,
                                                      SDNode *) const {
  MachineOperand &Flags = MI.getOperand(MI.getDesc().getNumOperands() - 1);
  if (Flags.getReg())
    Flags.setIsDef();
}
