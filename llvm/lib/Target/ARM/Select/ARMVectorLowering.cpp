// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Which vector types and operations are legal.

#include "ARMSubtarget.h"
#include "Select/ARMVectorSelector.h"
#include "llvm/CodeGen/SelectionDAG.h"

using namespace llvm;
using namespace ARM;

static constexpr MVT Doublewords[] = {MVT::v8i8, MVT::v4i16, MVT::v2i32,
                                      MVT::v2f32};
static constexpr MVT Quadwords[] = {MVT::v16i8, MVT::v8i16, MVT::v4i32,
                                    MVT::v2i64, MVT::v4f32, MVT::v2f64};

bool ARMTargetLowering::hasVectorUnit() const { return ST.hasVectors(); }

void ARMTargetLowering::addVectorClasses() {
  for (MVT VT : ST.hasNEON() ? ArrayRef(Doublewords) : std::nullopt)
    addRegisterClass(VT, &VecDRegClass);
  for (MVT VT : Quadwords)
    addRegisterClass(VT, &QPRRegClass);
}

void ARMTargetLowering::setVectorActions() {
  using namespace ISD;
  using namespace Family;
  // A node is legal where its family has a member.
  constexpr std::pair<unsigned, unsigned> IntegerNodes[] = {
      {ADD, VADD},       {SUB, VSUB},       {ISD::MUL, VMUL},
      {SHL, VSHLu},      {SRL, VSHLu},      {SRA, VSHLs},
      {SMIN, VMINs},     {SMAX, VMAXs},     {UMIN, VMINu},
      {UMAX, VMAXu},     {ISD::ABS, VABS},  {SADDSAT, VQADDs},
      {UADDSAT, VQADDu}, {SSUBSAT, VQSUBs}, {USUBSAT, VQSUBu},
      {CTLZ, VCLZ},      {CTPOP, VCNT},     {SETCC, VCEQ},
      {TRUNCATE, VMOVN}};
  setBooleanVectorContents(ZeroOrNegativeOneBooleanContent);
  for (MVT VT : concat<const MVT>(Doublewords, Quadwords)) {
    for (unsigned Node = 0; Node != BUILTIN_OP_END; ++Node)
      setOperationAction(Node, VT, Expand);
    for (MVT Narrow : MVT::fixedlen_vector_valuetypes()) {
      setLoadExtAction({EXTLOAD, ZEXTLOAD, SEXTLOAD}, VT, Narrow, Expand);
      setTruncStoreAction(VT, Narrow, Expand);
    }
    setOperationAction({LOAD, STORE, BITCAST, UNDEF, FREEZE, SELECT,
                        BUILD_VECTOR, SCALAR_TO_VECTOR},
                       VT, Legal);
    setOperationAction({INSERT_VECTOR_ELT, EXTRACT_VECTOR_ELT}, VT, Custom);
    // For MVE, arm-lower-vectors has chosen all other instructions.
    if (!ST.hasNEON())
      continue;
    setOperationAction({VECTOR_SHUFFLE, CONCAT_VECTORS, EXTRACT_SUBVECTOR}, VT,
                       Legal);
    if (VT.getScalarType() == MVT::f32) {
      setOperationAction({FNEG, FABS}, VT, Legal);
      setOperationAction({FADD, FSUB, FMUL, SETCC}, VT, Custom);
      if (ST.has(VFMAv2f32))
        setOperationAction(FMA, VT, Custom);
    }
    if (!VT.isInteger())
      continue;
    setOperationAction({AND, OR, XOR}, VT, Legal);
    for (auto [Node, Kin] : IntegerNodes)
      if (Family::find(Kin, VT))
        setOperationAction(Node, VT, Legal);
    if (VT.is128BitVector() && VT != MVT::v16i8)
      setOperationAction({ANY_EXTEND, ZERO_EXTEND, SIGN_EXTEND}, VT, Legal);
  }
  // The action of a conversion goes by its integers alone.
  if (ST.hasNEON())
    setOperationAction({SINT_TO_FP, UINT_TO_FP, FP_TO_SINT, FP_TO_UINT},
                       {MVT::v2i32, MVT::v4i32, MVT::v4i16}, Custom);
}

/// Whether an operation on floats may go to NEON or MVE, which flush denormals.
/// Of the fast-math flags, arcp alone can be set by a header and changes
/// nothing else in a sum, a product or a comparison: our arm_neon.h marks its
/// own so.
bool ARMTargetLowering::mayFlush(const Function &F, bool HasReciprocalFlag) {
  return HasReciprocalFlag || F.hasFnAttribute(MeansMVE) ||
         F.getFnAttribute("unsafe-fp-math").getValueAsBool() ||
         F.getDenormalMode(APFloat::IEEEsingle()) ==
             DenormalMode::getPreserveSign();
}

static SDValue unrollComparison(SDValue Op, SelectionDAG &DAG) {
  SDLoc Loc(Op);
  SmallVector<SDValue, 4> Left, Right, Lanes;
  DAG.ExtractVectorElements(Op.getOperand(0), Left);
  DAG.ExtractVectorElements(Op.getOperand(1), Right);
  for (auto [L, R] : zip_equal(Left, Right))
    Lanes.push_back(DAG.getNegative(
        DAG.getNode(ISD::SETCC, Loc, MVT::i32, L, R, Op.getOperand(2)), Loc,
        MVT::i32));
  return DAG.getBuildVector(Op.getValueType(), Loc, Lanes);
}

SDValue ARMTargetLowering::lowerVectorOperation(SDValue Op,
                                                SelectionDAG &DAG) const {
  unsigned Node = Op.getOpcode();
  if (Node == ISD::INSERT_VECTOR_ELT || Node == ISD::EXTRACT_VECTOR_ELT)
    return isa<ConstantSDNode>(Op->ops().back().get()) ? Op : SDValue();
  if (is_contained({ISD::FADD, ISD::FSUB, ISD::FMUL, ISD::FMA, ISD::SETCC},
                   Node)) {
    if (mayFlush(DAG.getMachineFunction().getFunction(),
                 Op->getFlags().hasAllowReciprocal()))
      return Op;
    return Node == ISD::SETCC ? unrollComparison(Op, DAG)
                              : DAG.UnrollVectorOp(Op.getNode());
  }
  SDLoc Loc(Op);
  SDValue From = Op.getOperand(0);
  if (Op.getValueType() == MVT::v4i16)
    return DAG.getNode(ISD::TRUNCATE, Loc, MVT::v4i16,
                       DAG.getNode(Node, Loc, MVT::v4i32, From));
  if (From.getValueType() == MVT::v4i16)
    return DAG.getNode(
        Node, Loc, MVT::v4f32,
        DAG.getExtOrTrunc(Node == ISD::SINT_TO_FP, From, Loc, MVT::v4i32));
  return From.getValueSizeInBits() == Op.getValueSizeInBits()
             ? Op
             : DAG.UnrollVectorOp(Op.getNode());
}

bool ARMTargetLowering::selectsVectorOperation(const Instruction &I) const {
  Type *From = I.getOperand(0)->getType(), *To = I.getType();
  if (!isStorable(From) || (!isStorable(To) && !isa<FCmpInst>(I)))
    return false;
  if (!ST.hasNEON() &&
      !isa<ExtractElementInst, InsertElementInst, BitCastInst>(I))
    return isa<SelectInst>(I) && !From->isVectorTy();
  unsigned FromBits = From->getScalarSizeInBits(),
           ToBits = To->getScalarSizeInBits();
  switch (I.getOpcode()) {
  case Instruction::ExtractElement:
  case Instruction::InsertElement: {
    const auto *Lane =
        dyn_cast<ConstantInt>(I.getOperand(I.getNumOperands() - 1));
    return Lane &&
           Lane->getValue().ult(cast<FixedVectorType>(From)->getNumElements());
  }
  case Instruction::FAdd:
  case Instruction::FSub:
  case Instruction::FMul:
  case Instruction::FCmp:
    return FromBits == 32 && mayFlush(*I.getFunction(), I.hasAllowReciprocal());
  case Instruction::Call:
    return To->isVectorTy() && Intrinsics.find(cast<CallInst>(I)) &&
           (cast<CallInst>(I).getIntrinsicID() != Intrinsic::fma ||
            mayFlush(*I.getFunction(), I.hasAllowReciprocal()));
  case Instruction::ShuffleVector:
  case Instruction::BitCast:
  case Instruction::Trunc:
  case Instruction::ZExt:
  case Instruction::SExt:
    return true;
  case Instruction::SIToFP:
  case Instruction::UIToFP:
  case Instruction::FPToSI:
  case Instruction::FPToUI:
    return FromBits == 32 && ToBits == 32;
  default:
    return CPUTargetLowering::selectsVectorOperation(I);
  }
}
