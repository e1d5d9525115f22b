// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Rows of the intrinsic table, as machine nodes.

#include "llvm/CodeGen/ISelCommon/Select/Intrinsics.h"
#include "llvm/CodeGen/SelectionDAG.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

using namespace llvm;
using namespace llvm::isel;

namespace {

struct IntrinsicNode final : IntrinsicUse {
  IntrinsicNode(const SDNode &N, const TargetSubtargetInfo &ST)
      : N(N), ST(ST), HasChain(N.getOpcode() != ISD::INTRINSIC_WO_CHAIN) {
    ID = N.getConstantOperandVal(HasChain);
  }
  SDValue getArgument(unsigned Index) const {
    return N.getOperand(HasChain + 1 + Index);
  }
  MVT getType(int Which) const override {
    if (Which == Memory)
      return cast<MemSDNode>(N).getMemoryVT().getSimpleVT();
    return Which == Result ? N.getSimpleValueType(0)
                           : getArgument(Which).getSimpleValueType();
  }
  std::optional<int64_t> getConstant(unsigned Index) const override {
    return findSplat(
        findBits(getArgument(Index), ST.getTargetTriple().isLittleEndian()),
        getArgument(Index).getScalarValueSizeInBits());
  }

  const SDNode &N;
  const TargetSubtargetInfo &ST;
  bool HasChain;
};

} // namespace

std::optional<APInt> isel::findBits(SDValue Value, bool IsLittleEndian) {
  Value = peekThroughBitcasts(Value);
  if (const auto *Int = dyn_cast<ConstantSDNode>(Value))
    return Int->getAPIntValue();
  if (const auto *Float = dyn_cast<ConstantFPSDNode>(Value))
    return Float->getValueAPF().bitcastToAPInt();
  SmallVector<APInt, 1> Whole;
  BitVector Undefined;
  if (const auto *Lanes = dyn_cast<BuildVectorSDNode>(Value);
      Lanes &&
      Lanes->getConstantRawBits(IsLittleEndian, Value.getValueSizeInBits(),
                                Whole, Undefined))
    return Whole[0];
  return std::nullopt;
}

const IntrinsicRow *isel::findRow(const SDNode &N,
                                  const IntrinsicTable &Table) {
  return is_contained({ISD::INTRINSIC_WO_CHAIN, ISD::INTRINSIC_W_CHAIN,
                       ISD::INTRINSIC_VOID},
                      N.getOpcode()) &&
                 Table.ST
             ? Table.find(IntrinsicNode(N, *Table.ST))
             : nullptr;
}

// A doubleword that is not legal is two operands, or two results.
SmallVector<SDValue, 5> isel::emitIntrinsic(SelectionDAG &DAG,
                                            const IntrinsicRow &Row, SDNode &N,
                                            int64_t Always) {
  assert(!Row.IsCustom && "the passes on IR have lowered it");
  const TargetRegisterInfo &TRI = *DAG.getSubtarget().getRegisterInfo();
  const MCInstrDesc &Desc = DAG.getSubtarget().getInstrInfo()->get(Row.Opcode);
  IntrinsicNode Use(N, DAG.getSubtarget());
  SDLoc Loc(&N);
  auto Imm = [&](int64_t Value) {
    return DAG.getTargetConstant(Value, Loc, MVT::i64);
  };
  auto IsPair = [&](EVT VT) {
    return VT == MVT::i64 && !DAG.getTargetLoweringInfo().isTypeLegal(VT);
  };
  auto ClassOf = [&](unsigned Index) {
    return TRI.getRegClass(Desc.operands()[Index].RegClass);
  };
  auto TypeOf = [&](unsigned Index) {
    return MVT(*TRI.legalclasstypes_begin(*ClassOf(Index)));
  };

  SmallVector<SDValue, 8> Operands;
  for (const OperandSource &Source : Row.getSources()) {
    if (Source.Kind == OperandSource::Test)
      continue;
    if (Source.Kind != OperandSource::Registers) {
      Operands.push_back(Imm(Source.getOperand(
          Source.Count ? *Use.getConstant(Source.Index) : 0)));
    } else if (SDValue First = Use.getArgument(Source.Index);
               IsPair(First.getValueType())) {
      auto [Low, High] = DAG.SplitScalar(First, Loc, MVT::i32, MVT::i32);
      Operands.append({Low, High});
    } else if (Source.Count == 1) {
      Operands.push_back(First);
    } else {
      unsigned Index = Desc.getNumDefs() + Operands.size();
      SmallVector<SDValue, 9> Parts = {Imm(ClassOf(Index)->getID())};
      for (unsigned Number = 0; Number != Source.Count; ++Number)
        Parts.append({Use.getArgument(Source.Index + Number),
                      Imm(findPart(TRI, *ClassOf(Index), Number,
                                   First.getValueSizeInBits()))});
      Operands.emplace_back(DAG.getMachineNode(TargetOpcode::REG_SEQUENCE, Loc,
                                               TypeOf(Index), Parts),
                            0);
    }
  }
  for (const MCOperandInfo &Info :
       Desc.operands().drop_front(Desc.getNumDefs() + Operands.size()))
    Operands.push_back(Info.RegClass < 0 ? Imm(Always)
                                         : DAG.getRegister(0, MVT::i32));

  unsigned Count = N.getNumValues() - Use.HasChain;
  SmallVector<EVT, 3> Types;
  for (unsigned Index = 0; Index != Desc.getNumDefs(); ++Index)
    Types.push_back(Count == Desc.getNumDefs() ? N.getValueType(Index)
                                               : TypeOf(Index));
  if (Use.HasChain) {
    Types.push_back(MVT::Other);
    Operands.push_back(N.getOperand(0));
  }
  SDValue Made(DAG.getMachineNode(Row.Opcode, Loc, Types, Operands), 0);

  SmallVector<SDValue, 5> Results;
  for (unsigned Number = 0; Number != Count; ++Number) {
    EVT VT = N.getValueType(Number);
    if (Count == Desc.getNumDefs())
      Results.push_back(Made.getValue(Number));
    else if (IsPair(VT))
      Results.push_back(
          DAG.getNode(ISD::BUILD_PAIR, Loc, VT, Made, Made.getValue(1)));
    else
      Results.push_back(DAG.getTargetExtractSubreg(
          int(findPart(TRI, *ClassOf(0), Number, VT.getSizeInBits())), Loc, VT,
          Made));
  }
  if (Use.HasChain)
    Results.push_back(Made.getValue(Desc.getNumDefs()));
  return Results;
}
