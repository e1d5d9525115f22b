// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Custom lowering of vectors in SelectionDAG. A vector is one integer in its
// register, so whatever moves lanes is shifts and masks. The lanes of a mask
// share the eight bits of a predicate.

#include "HexagonISelLowering.h"
#include "Select/HexagonSelectionRules.h"
#include "llvm/CodeGen/SelectionDAG.h"

using namespace llvm;
using Hexagon::isPredicateType;

namespace {

/// A lane is a word with junk above the lane's width.
class VectorLowering {
public:
  VectorLowering(SDValue Op, SelectionDAG &DAG) : Op(Op), DAG(DAG), Loc(Op) {}
  SDValue lower();

private:
  using Lanes = SmallVector<SDValue, 16>;

  SDValue number(uint64_t Value, EVT VT = MVT::i32) {
    return DAG.getConstant(Value, Loc, VT);
  }
  SDValue apply(unsigned Opcode, SDValue L, SDValue R) {
    return DAG.getNode(Opcode, Loc, L.getValueType(), L, R);
  }
  SDValue toBits(SDValue Vector);
  SDValue fromBits(SDValue Bits, MVT VT);
  SDValue position(MVT VT, SDValue Index);
  SDValue getLane(SDValue Vector, SDValue Index);
  Lanes getLanes(SDValue Vector);
  SDValue placeLane(MVT VT, SDValue Lane, SDValue Position, MVT BitsVT);
  SDValue build(MVT VT, ArrayRef<SDValue> Values);
  SDValue moveLanes();
  SDValue insert();
  SDValue compare();
  SDValue shift();
  SDValue loadMask(LoadSDNode &Load);
  SDValue storeMask(StoreSDNode &Store);

  SDValue Op;
  SelectionDAG &DAG;
  SDLoc Loc;
};

} // namespace

static unsigned getLaneWidth(MVT VT) {
  return isPredicateType(VT) ? 8 / VT.getVectorNumElements()
                             : VT.getScalarSizeInBits();
}

SDValue VectorLowering::toBits(SDValue Vector) {
  MVT VT = Vector.getSimpleValueType();
  if (isPredicateType(VT))
    return DAG.getNode(HexagonISD::FROM_MASK, Loc, MVT::i32, Vector);
  return DAG.getBitcast(MVT::getIntegerVT(VT.getSizeInBits()), Vector);
}

SDValue VectorLowering::fromBits(SDValue Bits, MVT VT) {
  return DAG.getNode(isPredicateType(VT) ? unsigned(HexagonISD::TO_MASK)
                                         : ISD::BITCAST,
                     Loc, VT, Bits);
}

SDValue VectorLowering::position(MVT VT, SDValue Index) {
  Index = apply(ISD::AND, DAG.getZExtOrTrunc(Index, Loc, MVT::i32),
                number(VT.getVectorNumElements() - 1));
  return apply(ISD::SHL, Index, number(Log2_32(getLaneWidth(VT))));
}

SDValue VectorLowering::getLane(SDValue Vector, SDValue Index) {
  SDValue Moved = apply(ISD::SRL, toBits(Vector),
                        position(Vector.getSimpleValueType(), Index));
  return DAG.getAnyExtOrTrunc(Moved, Loc, MVT::i32);
}

VectorLowering::Lanes VectorLowering::getLanes(SDValue Vector) {
  Lanes Result;
  for (unsigned I = 0; I != Vector.getValueType().getVectorNumElements(); ++I)
    Result.push_back(Vector.isUndef() ? number(0) : getLane(Vector, number(I)));
  return Result;
}

SDValue VectorLowering::placeLane(MVT VT, SDValue Lane, SDValue Position,
                                  MVT BitsVT) {
  Lane = Lane.isUndef() ? number(0) : DAG.getAnyExtOrTrunc(Lane, Loc, MVT::i32);
  if (isPredicateType(VT))
    Lane = apply(ISD::SUB, number(0), apply(ISD::AND, Lane, number(1)));
  Lane = apply(ISD::AND, Lane, number(maxUIntN(getLaneWidth(VT))));
  return apply(ISD::SHL, DAG.getZExtOrTrunc(Lane, Loc, BitsVT), Position);
}

SDValue VectorLowering::build(MVT VT, ArrayRef<SDValue> Values) {
  SDValue Words[] = {number(0), number(0)};
  for (auto [I, Lane] : enumerate(Values)) {
    unsigned Bit = I * getLaneWidth(VT);
    Words[Bit / 32] = apply(ISD::OR, Words[Bit / 32],
                            placeLane(VT, Lane, number(Bit % 32), MVT::i32));
  }
  if (VT.getSizeInBits() != 64)
    return fromBits(Words[0], VT);
  if (isa<ConstantSDNode>(Words[0]) && isa<ConstantSDNode>(Words[1]))
    return fromBits(
        number(Words[1]->getAsZExtVal() << 32 | Words[0]->getAsZExtVal(),
               MVT::i64),
        VT);
  return fromBits(DAG.getNode(isel::JOIN, Loc, MVT::i64, Words), VT);
}

SDValue VectorLowering::moveLanes() {
  MVT VT = Op.getSimpleValueType();
  Lanes All = getLanes(Op.getOperand(0));
  if (Op.getOpcode() == ISD::EXTRACT_SUBVECTOR)
    return build(VT, ArrayRef(All).slice(Op.getConstantOperandVal(1),
                                         VT.getVectorNumElements()));
  if (Op.getOpcode() == ISD::INSERT_SUBVECTOR) {
    copy(getLanes(Op.getOperand(1)), All.begin() + Op.getConstantOperandVal(2));
    return build(VT, All);
  }
  for (SDValue Next : drop_begin(Op->op_values()))
    All.append(getLanes(Next));
  if (Op.getOpcode() == ISD::CONCAT_VECTORS)
    return build(VT, All);
  Lanes Chosen;
  for (int Index : cast<ShuffleVectorSDNode>(Op)->getMask())
    Chosen.push_back(Index < 0 ? number(0) : All[Index]);
  return build(VT, Chosen);
}

SDValue VectorLowering::insert() {
  MVT VT = Op.getSimpleValueType();
  SDValue Bits = toBits(Op.getOperand(0)), At = position(VT, Op.getOperand(2));
  MVT BitsVT = Bits.getSimpleValueType();
  SDValue Hole = DAG.getNOT(
      Loc, apply(ISD::SHL, number(maxUIntN(getLaneWidth(VT)), BitsVT), At),
      BitsVT);
  return fromBits(apply(ISD::OR, apply(ISD::AND, Bits, Hole),
                        placeLane(VT, Op.getOperand(1), At, BitsVT)),
                  VT);
}

/// The hardware compares pairs, and gives a mask.
SDValue VectorLowering::compare() {
  MVT VT = Op.getSimpleValueType();
  unsigned Count = VT.getVectorNumElements();
  MVT Pair = MVT::getVectorVT(MVT::getIntegerVT(64 / Count), Count);
  ISD::CondCode Code = cast<CondCodeSDNode>(Op.getOperand(2))->get();
  auto Widen = [&](SDValue V) {
    return DAG.getExtOrTrunc(ISD::isSignedIntSetCC(Code), V, Loc, Pair);
  };
  if (isPredicateType(VT) && Op.getOperand(0).getValueType() == Pair)
    return Op;
  return DAG.getSExtOrTrunc(DAG.getSetCC(Loc, MVT::getVectorVT(MVT::i1, Count),
                                         Widen(Op.getOperand(0)),
                                         Widen(Op.getOperand(1)), Code),
                            Loc, VT);
}

SDValue VectorLowering::shift() {
  using namespace Hexagon;
  const auto *Amounts = dyn_cast<BuildVectorSDNode>(Op.getOperand(1));
  SDValue By = Amounts ? Amounts->getSplatValue() : SDValue();
  if (!By)
    return {};
  bool IsWords = Op.getValueType() == MVT::v2i32;
  unsigned Opcode = Op.getOpcode() == ISD::SHL   ? (IsWords ? VASLW : VASLH)
                    : Op.getOpcode() == ISD::SRL ? (IsWords ? VLSRW : VLSRH)
                                                 : (IsWords ? VASRW : VASRH);
  return {DAG.getMachineNode(Opcode, Loc, Op.getValueType(), Op.getOperand(0),
                             DAG.getAnyExtOrTrunc(By, Loc, MVT::i32)),
          0};
}

// In memory, a mask has one bit a lane.
SDValue VectorLowering::loadMask(LoadSDNode &Load) {
  MVT VT = Load.getSimpleValueType(0);
  SDValue Byte =
      DAG.getExtLoad(ISD::ZEXTLOAD, Loc, MVT::i32, Load.getChain(),
                     Load.getBasePtr(), Load.getPointerInfo(), MVT::i8,
                     Load.getAlign(), Load.getMemOperand()->getFlags());
  Lanes Bits;
  for (unsigned I = 0; I != VT.getVectorNumElements(); ++I)
    Bits.push_back(apply(ISD::SRL, Byte, number(I)));
  return DAG.getMergeValues(
      {VT == MVT::v8i1 ? fromBits(Byte, VT) : build(VT, Bits),
       Byte.getValue(1)},
      Loc);
}

SDValue VectorLowering::storeMask(StoreSDNode &Store) {
  SDValue Mask = Store.getValue(), Byte = number(0);
  if (Mask.getValueType() == MVT::v8i1)
    Byte = toBits(Mask);
  else
    for (auto [I, Lane] : enumerate(getLanes(Mask)))
      Byte =
          apply(ISD::OR, Byte,
                apply(ISD::SHL, apply(ISD::AND, Lane, number(1)), number(I)));
  return DAG.getTruncStore(Store.getChain(), Loc, Byte, Store.getBasePtr(),
                           Store.getPointerInfo(), MVT::i8, Store.getAlign(),
                           Store.getMemOperand()->getFlags());
}

SDValue VectorLowering::lower() {
  switch (Op.getOpcode()) {
  case ISD::BUILD_VECTOR:
  case ISD::SCALAR_TO_VECTOR:
    return build(Op.getSimpleValueType(), Lanes(Op->op_values()));
  case ISD::EXTRACT_VECTOR_ELT:
    return DAG.getAnyExtOrTrunc(getLane(Op.getOperand(0), Op.getOperand(1)),
                                Loc, Op.getValueType());
  case ISD::INSERT_VECTOR_ELT:
    return insert();
  case ISD::SETCC:
    return compare();
  case ISD::SHL:
  case ISD::SRL:
  case ISD::SRA:
    return shift();
  case ISD::LOAD:
    return loadMask(*cast<LoadSDNode>(Op));
  case ISD::STORE:
    return storeMask(*cast<StoreSDNode>(Op));
  default:
    return moveLanes();
  }
}

SDValue HexagonTargetLowering::lowerVectorOperation(SDValue Op,
                                                    SelectionDAG &DAG) {
  return VectorLowering(Op, DAG).lower();
}
