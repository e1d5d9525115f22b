// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The nodes that Thumb-1 selects by hand: conditions, slots' addresses and
// doublewords.

#include "ARM.h"
#include "ARMSubtarget.h"
#include "Select/ARMSelectionRules.h"
#include "llvm/CodeGen/Analysis.h"
#include "llvm/CodeGen/SelectionDAG.h"

using namespace llvm;

namespace {

class Thumb1Selector {
public:
  Thumb1Selector(SDNode &N, SelectionDAG &DAG) : N(N), DAG(DAG), Loc(&N) {}
  SDNode *run();

private:
  /// The operands of an ARM::LowTest.
  struct Test {
    unsigned Code;
    SDValue Compared, With;
  };

  SDValue imm(int64_t Value) {
    return DAG.getTargetConstant(Value, Loc, MVT::i32);
  }
  SDValue make(unsigned Opcode, ArrayRef<SDValue> Inputs) {
    return {DAG.getMachineNode(Opcode, Loc, MVT::i32, Inputs), 0};
  }
  Test testBits(unsigned Code, SDValue Value, SDValue Mask);
  Test test(SDValue Condition);
  SDValue selectBoolean();
  SDValue selectChoice();

  SDNode &N;
  SelectionDAG &DAG;
  SDLoc Loc;
};

} // namespace

/// A shift drops the other bits, or brings a lone one to the sign.
Thumb1Selector::Test Thumb1Selector::testBits(unsigned Code, SDValue Value,
                                              SDValue Mask) {
  const auto *Known = dyn_cast<ConstantSDNode>(Mask);
  uint32_t Bits = Known ? Known->getZExtValue() : 0;
  auto Shift = [&](unsigned Opcode, int By) {
    return By ? make(Opcode, {Value, imm(By)}) : Value;
  };
  if (isMask_32(Bits))
    return {Code, Shift(ARM::tLSLi, countl_zero(Bits)), imm(0)};
  if (isPowerOf2_32(Bits))
    return {Code == ARM::EQ ? ARM::PL : ARM::MI,
            Shift(ARM::tLSLi, countl_zero(Bits)), imm(0)};
  if (Bits && isMask_32(~Bits))
    return {Code, Shift(ARM::tLSRi, countr_zero(Bits)), imm(0)};
  return {Code | ARM::LowTest::IsTest, Value, Mask};
}

Thumb1Selector::Test Thumb1Selector::test(SDValue Condition) {
  if (Condition.getOpcode() == ISD::XOR &&
      isOneConstant(Condition.getOperand(1))) {
    Test Opposite = test(Condition.getOperand(0));
    Opposite.Code ^= 1;
    return Opposite;
  }
  if (Condition.getOpcode() == ISD::AND && Condition.hasOneUse())
    return testBits(ARM::NE, Condition.getOperand(0), Condition.getOperand(1));
  if (Condition.getOpcode() != ISD::SETCC)
    return {ARM::NE, Condition, imm(0)};
  SDValue L = Condition.getOperand(0), R = Condition.getOperand(1);
  const auto *Known = dyn_cast<ConstantSDNode>(R);
  CmpInst::Predicate Predicate =
      getICmpCondCode(cast<CondCodeSDNode>(Condition.getOperand(2))->get());
  ARM::LowTest Rule = ARM::getLowTest(
      Predicate,
      Known ? std::optional(int32_t(Known->getSExtValue())) : std::nullopt);
  if (isNullConstant(R) && CmpInst::isEquality(Predicate) &&
      L.getOpcode() == ISD::AND && L.hasOneUse())
    return testBits(Rule.Code, L.getOperand(0), L.getOperand(1));
  // Below a power of two, nothing is left after a shift.
  if (uint32_t Limit = Known && !Rule.Byte
                           ? Known->getZExtValue() +
                                 (Rule.Code == ARM::HI || Rule.Code == ARM::LS)
                           : 0;
      CmpInst::isUnsigned(Predicate) && isPowerOf2_32(Limit))
    return {Rule.Code == ARM::LO || Rule.Code == ARM::LS ? ARM::EQ : ARM::NE,
            make(ARM::tLSRi, {L, imm(Log2_32(Limit))}), imm(0)};
  return {Rule.Code, Rule.Addend ? make(ARM::tADDi3, {L, imm(Rule.Addend)}) : L,
          Rule.Byte ? imm(*Rule.Byte) : R};
}

SDValue Thumb1Selector::selectBoolean() {
  auto [Code, Compared, With] = test({&N, 0});
  if (Code == ARM::MI)
    return make(ARM::tLSRi, {Compared, imm(31)});
  // A test for zero is the shortest.
  if (bool IsByte = With.getOpcode() == ISD::TargetConstant;
      Code == ARM::EQ && !isNullConstant(With)) {
    Compared = make(!IsByte                    ? ARM::tSUBrr
                    : With->getAsZExtVal() < 8 ? ARM::tSUBi3
                                               : ARM::tSUBi8,
                    {Compared, With});
    With = imm(0);
  }
  if (Code == ARM::NE && isNullConstant(With))
    return {
        DAG.getMachineNode(ARM::tNOT_ZERO, Loc, MVT::i32, MVT::i32, Compared),
        0};
  return make(ARM::tSETCC, {imm(Code), Compared, With});
}

SDValue Thumb1Selector::selectChoice() {
  auto IsByte = [](SDValue V) {
    return isa<ConstantSDNode>(V) && isUInt<8>(V->getAsZExtVal());
  };
  auto [Code, Compared, With] = test(N.getOperand(0));
  SDValue Then = N.getOperand(1), Else = N.getOperand(2);
  // What is overwritten should not be needed again.
  if (!IsByte(Then) &&
      (IsByte(Else) || (Then.hasOneUse() && !Else.hasOneUse()))) {
    std::swap(Then, Else);
    Code ^= 1;
  }
  return make(ARM::tSELECT,
              {Else, IsByte(Then) ? imm(int64_t(Then->getAsZExtVal())) : Then,
               imm(Code), Compared, With});
}

SDNode *Thumb1Selector::run() {
  SmallVector<SDValue, 5> Operands(N.ops());
  SDValue Slot(&N, 0);
  int64_t Offset = 0;
  switch (N.getOpcode()) {
  case ISD::SETCC:
    return selectBoolean().getNode();
  case ISD::SELECT:
    return selectChoice().getNode();
  case ISD::BRCOND: {
    auto [Code, Compared, With] = test(Operands[1]);
    return DAG.getMachineNode(
        ARM::tBRANCH, Loc, MVT::Other,
        {Operands[2], imm(Code), Compared, With, Operands[0]});
  }
  case ARMISD::SYMBOL:
    return make(ARM::tSYM, Operands).getNode();
  case ARMISD::PAIR_ADD:
  case ARMISD::PAIR_SUB:
    return DAG.getMachineNode(
        N.getOpcode() == ARMISD::PAIR_ADD ? ARM::tADD_PAIR : ARM::tSUB_PAIR,
        Loc, N.getVTList(), Operands);
  case ARMISD::PAIR_LESS:
    return make(ARM::tLESS_PAIR, Operands).getNode();
  case ISD::ADD:
  case ISD::OR:
    if (!DAG.isBaseWithConstantOffset(Slot) ||
        !isa<FrameIndexSDNode>(Operands[0]))
      return nullptr;
    Slot = Operands[0];
    Offset = cast<ConstantSDNode>(Operands[1])->getSExtValue();
    [[fallthrough]];
  case ISD::FrameIndex:
    return make(ARM::tADDslot,
                {DAG.getTargetFrameIndex(
                     cast<FrameIndexSDNode>(Slot)->getIndex(), MVT::i32),
                 imm(Offset)})
        .getNode();
  default:
    return nullptr;
  }
}

SDNode *ARM::selectThumb1Node(SDNode &N, SelectionDAG &DAG) {
  return Thumb1Selector(N, DAG).run();
}
