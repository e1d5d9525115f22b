// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Hands vector nodes to the sequences that the selectors share, and makes
// machine nodes for them.

#include "ARMSubtarget.h"
#include "Select/ARMVectorSelector.h"
#include "llvm/CodeGen/Analysis.h"
#include "llvm/CodeGen/ISelCommon/Select/Intrinsics.h"
#include <numeric>

using namespace llvm;

namespace {

class NodeSelector final : ARM::VectorSelector {
public:
  NodeSelector(SDNode &N, SelectionDAG &DAG)
      : VectorSelector(DAG.getSubtarget<ARMSubtarget>()), N(N), DAG(DAG),
        Loc(&N), TRI(*DAG.getSubtarget().getRegisterInfo()) {}
  SDValue run();

private:
  Ref emit(unsigned Opcode, ArrayRef<Ref> Inputs, std::optional<int64_t> Imm,
           unsigned Result) override;
  Ref getPart(Ref Whole, const TargetRegisterClass &WholeClass, unsigned Index,
              const TargetRegisterClass &Class) override {
    SDValue Narrowed = retype(Values[Whole], WholeClass, typeOf(WholeClass));
    return name(
        DAG.getTargetExtractSubreg(int(Index), Loc, typeOf(Class), Narrowed));
  }
  Ref join(const TargetRegisterClass &Class, ArrayRef<Ref> Parts,
           ArrayRef<unsigned> Indices) override;

  SDValue imm(int64_t Value) {
    return DAG.getTargetConstant(Value, Loc, MVT::i64);
  }
  MVT typeOf(const TargetRegisterClass &Class) const {
    // With MVE, no doubleword is a vector.
    return &Class == &ARM::VecDRegClass ? MVT::f64
                                        : *TRI.legalclasstypes_begin(Class);
  }
  SDValue retype(SDValue Value, const TargetRegisterClass &Class, EVT VT) {
    return {DAG.getMachineNode(ARM::COPY_TO_REGCLASS, Loc, VT, Value,
                               imm(Class.getID())),
            0};
  }
  Ref name(SDValue Value);
  Operand operand(unsigned Index);
  Ref selectShuffle();
  Ref selectOne();

  SDNode &N;
  SelectionDAG &DAG;
  SDLoc Loc;
  const TargetRegisterInfo &TRI;
  SmallVector<SDValue, 16> Values = {SDValue()};
};

} // namespace

NodeSelector::Ref NodeSelector::name(SDValue Value) {
  if (!is_contained(Values, Value))
    Values.push_back(Value);
  return find(Values, Value) - Values.begin();
}

NodeSelector::Ref NodeSelector::emit(unsigned Opcode, ArrayRef<Ref> Inputs,
                                     std::optional<int64_t> Imm,
                                     unsigned Result) {
  const MCInstrDesc &Desc = DAG.getSubtarget().getInstrInfo()->get(Opcode);
  SmallVector<EVT, 2> Types;
  for (const MCOperandInfo &Def : Desc.operands().take_front(Desc.getNumDefs()))
    Types.push_back(typeOf(*TRI.getRegClass(Def.RegClass)));
  auto Operands =
      to_vector(map_range(Inputs, [&](Ref Input) { return Values[Input]; }));
  if (Imm)
    Operands.push_back(imm(*Imm));
  if (Desc.operands().back().isPredicate())
    Operands.append({imm(ARM::AL), DAG.getRegister(0, MVT::i32)});
  SDNode *Made = DAG.getMachineNode(Opcode, Loc, Types, Operands);
  return name({Made, Result});
}

NodeSelector::Ref NodeSelector::join(const TargetRegisterClass &Class,
                                     ArrayRef<Ref> Parts,
                                     ArrayRef<unsigned> Indices) {
  SmallVector<SDValue, 9> Operands = {imm(Class.getID())};
  for (auto [Part, Index] : zip_equal(Parts, Indices))
    Operands.append({Values[Part], imm(Index)});
  return name(
      {DAG.getMachineNode(ARM::REG_SEQUENCE, Loc, typeOf(Class), Operands), 0});
}

NodeSelector::Operand NodeSelector::operand(unsigned Index) {
  SDValue Value = N.getOperand(Index);
  return {Value.getSimpleValueType(), name(Value),
          isel::findBits(Value, DAG.getDataLayout().isLittleEndian())};
}

NodeSelector::Ref NodeSelector::selectShuffle() {
  if (const auto *Shuffle = dyn_cast<ShuffleVectorSDNode>(&N))
    return shuffle(operand(0), operand(1), Shuffle->getMask());
  bool Joins = N.getOpcode() == ISD::CONCAT_VECTORS;
  SmallVector<int, 16> Mask(N.getValueType(0).getVectorNumElements());
  std::iota(Mask.begin(), Mask.end(), Joins ? 0 : N.getConstantOperandVal(1));
  return shuffle(operand(0), operand(Joins), Mask);
}

NodeSelector::Ref NodeSelector::selectOne() {
  MVT VT = N.getSimpleValueType(0);
  switch (N.getOpcode()) {
  case ISD::BITCAST:
    return operand(0).Value;
  case ISD::BUILD_VECTOR:
  case ISD::SCALAR_TO_VECTOR: {
    SmallVector<Operand, 16> Lanes(VT.getVectorNumElements());
    for (unsigned Index = 0; Index != N.getNumOperands(); ++Index)
      if (!N.getOperand(Index).isUndef())
        Lanes[Index] = operand(Index);
    return build(VT, Lanes);
  }
  case ISD::EXTRACT_VECTOR_ELT:
    return extract(operand(0), N.getConstantOperandVal(1), VT);
  case ISD::INSERT_VECTOR_ELT:
    return insert(operand(0), operand(1), N.getConstantOperandVal(2));
  case ISD::VECTOR_SHUFFLE:
  case ISD::CONCAT_VECTORS:
  case ISD::EXTRACT_SUBVECTOR:
    return selectShuffle();
  case ISD::SHL:
  case ISD::SRL:
  case ISD::SRA:
    return shift(N.getOpcode(), operand(0), operand(1));
  case ISD::SETCC: {
    Operand L = operand(0);
    ISD::CondCode Code = cast<CondCodeSDNode>(N.getOperand(2))->get();
    return compare(L.VT.isInteger() ? getICmpCondCode(Code)
                                    : CmpInst::Predicate(Code & 15),
                   L, operand(1));
  }
  default:
    return 0;
  }
}

SDValue NodeSelector::run() {
  MVT VT = N.getSimpleValueType(0);
  Ref Result = selectOne();
  return Result ? retype(Values[Result],
                         *DAG.getTargetLoweringInfo().getRegClassFor(VT), VT)
                : SDValue();
}

SDValue ARM::selectVectorNode(SDNode &N, SelectionDAG &DAG) {
  if (!N.getValueType(0).isVector() && none_of(N.op_values(), [](SDValue Op) {
        return Op.getValueType().isVector();
      }))
    return {};
  return NodeSelector(N, DAG).run();
}
