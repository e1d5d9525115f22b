// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// SelectionDAG's selector. Arithmetic, conversions and branches come from
// patterns. An instruction that serves every type alike is chosen here, which
// spares a pattern for each.

#include "SPIRV.h"
#include "Select/SPIRVSelectionRules.h"
#include "llvm/CodeGen/Analysis.h"
#include "llvm/CodeGen/ISelCommon/Select/DAGSelector.h"
#include "llvm/CodeGen/TargetLowering.h"

#define DEBUG_TYPE "spirv-isel"

using namespace llvm;

namespace {

class SPIRVDAGToDAGISel final : public isel::DAGSelector {
public:
  using DAGSelector::DAGSelector;

  void select(SDNode *N) override;

private:
  SDValue imm(uint64_t Value) {
    return CurDAG->getTargetConstant(Value, Loc, MVT::i64);
  }
  SDValue make(unsigned Opcode, EVT VT, ArrayRef<SDValue> Inputs) {
    return {CurDAG->getMachineNode(Opcode, Loc, VT, Inputs), 0};
  }
  SDValue resize(SDValue Value, EVT VT);
  SDValue shuffle(EVT VT, SDValue L, SDValue R, ArrayRef<int> Mask);
  SDValue concatenate(ArrayRef<SDValue> Parts);
  SDValue selectBitcast(SDValue Value, EVT VT);
  SDValue selectCompare(SDNode &N);
  SDValue selectLaneAccess(SDNode &N);
  SDValue selectInsertSubvector(SDNode &N);
  SDValue selectVectorOperation(SDNode &N);
  SDValue selectAccess(MemSDNode &N);
  SDValue selectByHand(SDNode &N);

#include "SPIRVGenDAGISel.inc"
};

} // namespace

/// A vector node may take or give a lane in a wider integer, and a shift its
/// amount in any.
SDValue SPIRVDAGToDAGISel::resize(SDValue Value, EVT VT) {
  if (Value.getValueType() == VT)
    return Value;
  return make(SPIRV::getResize(Value.getScalarValueSizeInBits(),
                               VT.getScalarSizeInBits()),
              VT, Value);
}

SDValue SPIRVDAGToDAGISel::selectCompare(SDNode &N) {
  SDValue L = N.getOperand(0), R = N.getOperand(1);
  EVT VT = L.getValueType();
  ISD::CondCode Code = cast<CondCodeSDNode>(N.getOperand(2))->get();
  // Float codes have the numbers of predicates. Bit 4 says that NaNs do not
  // matter.
  auto [Opcode, Swaps] = SPIRV::getComparison(
      VT.isInteger() ? getICmpCondCode(Code) : CmpInst::Predicate(Code & 15),
      VT.getScalarType() == MVT::i1);
  EVT Bool = TLI->getSetCCResultType(CurDAG->getDataLayout(),
                                     *CurDAG->getContext(), VT);
  return resize(make(Opcode, Bool, {Swaps ? R : L, Swaps ? L : R}),
                N.getValueType(0));
}

SDValue SPIRVDAGToDAGISel::selectLaneAccess(SDNode &N) {
  SDValue Vector = N.getOperand(0), Index = N.ops().back();
  EVT VT = Vector.getValueType(), Lane = VT.getVectorElementType();
  const auto *Known = dyn_cast<ConstantSDNode>(Index);
  bool IsFixed = Known && Known->getZExtValue() < VT.getVectorNumElements();
  if (IsFixed)
    Index = imm(Known->getZExtValue());
  if (N.getOpcode() == ISD::EXTRACT_VECTOR_ELT)
    return resize(make(IsFixed ? SPIRV::OpCompositeExtract
                               : SPIRV::OpVectorExtractDynamic,
                       Lane, {Vector, Index}),
                  N.getValueType(0));
  SDValue Value = resize(N.getOperand(1), Lane);
  return IsFixed
             ? make(SPIRV::OpCompositeInsert, VT, {Value, Vector, Index})
             : make(SPIRV::OpVectorInsertDynamic, VT, {Vector, Value, Index});
}

SDValue SPIRVDAGToDAGISel::shuffle(EVT VT, SDValue L, SDValue R,
                                   ArrayRef<int> Mask) {
  SmallVector<SDValue, 18> Inputs = {L, R};
  for (int Index : Mask)
    Inputs.push_back(imm(std::max(Index, 0)));
  return make(SPIRV::OpVectorShuffle, VT, Inputs);
}

// OpCompositeConstruct may take vectors, but some runtimes misread it then.
SDValue SPIRVDAGToDAGISel::concatenate(ArrayRef<SDValue> Parts) {
  if (Parts.size() == 1)
    return Parts[0];
  SDValue Low = concatenate(Parts.take_front(Parts.size() / 2));
  SDValue High = concatenate(Parts.drop_front(Parts.size() / 2));
  EVT VT =
      Low.getValueType().getDoubleNumVectorElementsVT(*CurDAG->getContext());
  return shuffle(VT, Low, High,
                 to_vector<16>(seq<int>(VT.getVectorNumElements())));
}

/// The combiner makes casts to and from vectors of bools, which go bit by bit.
SDValue SPIRVDAGToDAGISel::selectBitcast(SDValue Value, EVT VT) {
  EVT From = Value.getValueType();
  if (From == VT)
    return Value;
  if (From.getScalarType() != MVT::i1 && VT.getScalarType() != MVT::i1)
    return make(SPIRV::OpBitcast, VT, Value);
  unsigned Bits = VT.getSizeInBits();
  EVT Whole = MVT::getIntegerVT(Bits);
  auto Number = [&](unsigned N) {
    return make(SPIRV::CONSTANT, Whole, imm(N));
  };
  if (VT.getScalarType() == MVT::i1) {
    Value = selectBitcast(Value, Whole);
    SmallVector<SDValue, 16> Lanes;
    for (unsigned N = 0; N != Bits; ++N)
      Lanes.push_back(
          resize(make(SPIRV::OpShiftRightLogical, Whole, {Value, Number(N)}),
                 MVT::i1));
    return make(SPIRV::OpCompositeConstruct, VT, Lanes);
  }
  SDValue Packed = Number(0);
  for (unsigned N = 0; N != Bits; ++N) {
    SDValue Bit = resize(
        make(SPIRV::OpCompositeExtract, MVT::i1, {Value, imm(N)}), Whole);
    Packed = make(
        SPIRV::OpBitwiseOr, Whole,
        {Packed, make(SPIRV::OpShiftLeftLogical, Whole, {Bit, Number(N)})});
  }
  return selectBitcast(Packed, VT);
}

// Unlike LLVM's, SPIR-V's shuffle takes vectors of two lengths.
SDValue SPIRVDAGToDAGISel::selectInsertSubvector(SDNode &N) {
  EVT VT = N.getValueType(0);
  int Lanes = VT.getVectorNumElements();
  auto Mask = to_vector<16>(seq(Lanes));
  int *First = Mask.begin() + N.getConstantOperandVal(2);
  std::iota(First,
            First + N.getOperand(1).getValueType().getVectorNumElements(),
            Lanes);
  return shuffle(VT, N.getOperand(0), N.getOperand(1), Mask);
}

SDValue SPIRVDAGToDAGISel::selectVectorOperation(SDNode &N) {
  EVT VT = N.getValueType(0);
  int Lanes = VT.getVectorNumElements();
  SmallVector<SDValue, 16> Inputs(N.op_values());
  switch (N.getOpcode()) {
  case ISD::SCALAR_TO_VECTOR:
    Inputs.resize(Lanes, N.getOperand(0));
    [[fallthrough]];
  case ISD::BUILD_VECTOR:
    for (SDValue &Input : Inputs)
      Input = resize(Input, VT.getVectorElementType());
    return make(SPIRV::OpCompositeConstruct, VT, Inputs);
  case ISD::CONCAT_VECTORS:
    return concatenate(Inputs);
  case ISD::VECTOR_SHUFFLE:
    return shuffle(VT, Inputs[0], Inputs[1],
                   cast<ShuffleVectorSDNode>(N).getMask());
  case ISD::EXTRACT_SUBVECTOR: {
    int First = N.getConstantOperandVal(1);
    return shuffle(VT, Inputs[0], Inputs[0],
                   to_vector<16>(seq(First, First + Lanes)));
  }
  case ISD::INSERT_SUBVECTOR:
    return selectInsertSubvector(N);
  default:
    return {};
  }
}

SDValue SPIRVDAGToDAGISel::selectAccess(MemSDNode &N) {
  SmallVector<SDValue, 4> Inputs = {N.getBasePtr()};
  unsigned Opcode = 0;
  switch (N.getOpcode()) {
  case ISD::LOAD:
  case ISD::ATOMIC_LOAD:
    Opcode = N.isAtomic() ? SPIRV::OpAtomicLoad : SPIRV::OpLoad;
    break;
  case ISD::STORE:
  case ISD::ATOMIC_STORE:
    Opcode = N.isAtomic() ? SPIRV::OpAtomicStore : SPIRV::OpStore;
    Inputs.push_back(N.getOperand(1));
    break;
  case ISD::ATOMIC_CMP_SWAP:
    Opcode = SPIRV::OpAtomicCompareExchange;
    Inputs.append({N.getOperand(3), N.getOperand(2)});
    break;
  default:
    Opcode = SPIRV::findAtomicUpdate(&SPIRV::AtomicUpdate::Node, N.getOpcode())
                 ->Opcode;
    Inputs.push_back(N.getOperand(2));
  }
  EVT Held =
      N.getNumValues() == 1 ? Inputs[1].getValueType() : N.getValueType(0);
  if (Held != N.getMemoryVT())
    report_fatal_error("an access extends or truncates its value");
  Inputs.push_back(N.getChain());
  MachineSDNode *Access =
      CurDAG->getMachineNode(Opcode, Loc, N.getVTList(), Inputs);
  CurDAG->setNodeMemRefs(Access, N.getMemOperand());
  return {Access, 0};
}

SDValue SPIRVDAGToDAGISel::selectByHand(SDNode &N) {
  EVT VT = N.getValueType(0);
  switch (N.getOpcode()) {
  case ISD::Constant:
    return make(SPIRV::CONSTANT, VT, imm(N.getAsZExtVal()));
  case ISD::ConstantFP:
    return make(SPIRV::CONSTANT, VT,
                imm(cast<ConstantFPSDNode>(N)
                        .getValueAPF()
                        .bitcastToAPInt()
                        .getZExtValue()));
  case ISD::GlobalAddress:
    return make(SPIRV::SYMBOL, VT,
                CurDAG->getTargetGlobalAddress(
                    cast<GlobalAddressSDNode>(N).getGlobal(), Loc, VT));
  case ISD::FrameIndex:
    return make(
        SPIRV::SLOT, VT,
        CurDAG->getTargetFrameIndex(cast<FrameIndexSDNode>(N).getIndex(), VT));
  case ISD::SETCC:
    return selectCompare(N);
  case ISD::SELECT:
  case ISD::VSELECT: {
    SDValue Which = N.getOperand(0);
    EVT Bool = N.getOpcode() == ISD::SELECT
                   ? MVT::i1
                   : VT.changeVectorElementType(MVT::i1);
    return make(SPIRV::OpSelect, VT,
                {resize(Which, Bool), N.getOperand(1), N.getOperand(2)});
  }
  case ISD::BITCAST:
    return selectBitcast(N.getOperand(0), VT);
  case ISD::EXTRACT_VECTOR_ELT:
  case ISD::INSERT_VECTOR_ELT:
    return selectLaneAccess(N);
  case ISD::BR_JT:
    return make(
        SPIRV::TABLE_JUMP, VT,
        {N.getOperand(2),
         CurDAG->getTargetJumpTable(
             cast<JumpTableSDNode>(N.getOperand(1))->getIndex(), MVT::i32),
         N.getOperand(0)});
  case ISD::ATOMIC_FENCE:
    return make(SPIRV::FENCE, VT,
                {imm(N.getConstantOperandVal(1)),
                 imm(N.getConstantOperandVal(2)), N.getOperand(0)});
  default:
    if (auto *Access = dyn_cast<MemSDNode>(&N))
      return selectAccess(*Access);
    return VT.isVector() ? selectVectorOperation(N) : SDValue();
  }
}

void SPIRVDAGToDAGISel::select(SDNode *N) {
  if (SDValue Selected = selectByHand(*N))
    return ReplaceNode(N, Selected.getNode());
  if (is_contained({ISD::SHL, ISD::SRL, ISD::SRA}, N->getOpcode()))
    N = CurDAG->UpdateNodeOperands(
        N, N->getOperand(0), resize(N->getOperand(1), N->getValueType(0)));
  SelectCode(N);
}

FunctionPass *SPIRV::createDAGSelector(TargetMachine &TM) {
  return isel::createDAGPass(
      isel::PassID<createDAGSelector>,
      std::make_unique<SPIRVDAGToDAGISel>(TM, CodeGenOptLevel::None));
}
