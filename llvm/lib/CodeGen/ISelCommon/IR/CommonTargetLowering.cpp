// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Lowering decisions that hold on every target.

#include "llvm/CodeGen/ISelCommon/IR/CommonTargetLowering.h"
#include "llvm/CodeGen/SelectionDAG.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::isel;

CommonTargetLowering::CommonTargetLowering(const TargetMachine &TM)
    : TargetLowering(TM) {
  setBooleanContents(ZeroOrOneBooleanContent);
  setTargetDAGCombine(ISD::BITCAST);
  // Run-time libraries of 32-bit targets have no routines for wider integers.
  setMaxDivRemBitWidthSupported(64);
  // Upstream's formula never overflows to infinity. The prepare pass has ours.
  setMaxLargeFPConvertBitWidthSupported(IntegerType::MAX_INT_BITS);
  setLibcallName({RTLIB::SHL_I128, RTLIB::SRL_I128, RTLIB::SRA_I128,
                  RTLIB::MUL_I128, RTLIB::MULO_I32, RTLIB::MULO_I64,
                  RTLIB::MULO_I128},
                 nullptr);
}

const CommonTargetLowering &
CommonTargetLowering::get(const MachineFunction &MF) {
  return *static_cast<const CommonTargetLowering *>(
      MF.getSubtarget().getTargetLowering());
}

const CommonTargetLowering &CommonTargetLowering::get(const TargetMachine &TM,
                                                      const Function &F) {
  return *static_cast<const CommonTargetLowering *>(
      TM.getSubtargetImpl(F)->getTargetLowering());
}

void CommonTargetLowering::computeRegisterProperties(
    const TargetRegisterInfo *TRI) {
  TargetLowering::computeRegisterProperties(TRI);
  for (MVT VT : MVT::fixedlen_vector_valuetypes())
    if (isTypeLegal(VT))
      LegalVectors[{VT.getVectorElementType().SimpleTy,
                    VT.getVectorNumElements()}] = VT;
}

MVT CommonTargetLowering::findLegalVector(Type *Ty) const {
  if (LegalVectors.empty() || Ty->isPtrOrPtrVectorTy())
    return {};
  return LegalVectors.lookup({MVT::getVT(Ty->getScalarType()).SimpleTy,
                              cast<FixedVectorType>(Ty)->getNumElements()});
}

bool CommonTargetLowering::isStorable(Type *Ty) const {
  switch (Ty->getTypeID()) {
  case Type::IntegerTyID: {
    unsigned Bits = Ty->getIntegerBitWidth();
    return Bits == 32 || Bits == 1 || Bits == 8 || Bits == 16 || Bits == 64;
  }
  case Type::StructTyID:
  case Type::ArrayTyID:
    return all_of(Ty->subtypes(), [&](Type *Sub) { return isStorable(Sub); });
  case Type::FixedVectorTyID:
    return findLegalVector(Ty).isValid();
  case Type::HalfTyID:
  case Type::BFloatTyID:
  case Type::FP128TyID:
    return isTypeLegal(EVT::getEVT(Ty));
  default:
    return true;
  }
}

bool CommonTargetLowering::crossesCalls(Type *Ty) const {
  if (Ty->isAggregateType())
    return all_of(Ty->subtypes(), [&](Type *Sub) { return crossesCalls(Sub); });
  return isStorable(Ty) && !(hasPredicates() && Ty->isIntOrIntVectorTy(1));
}

bool CommonTargetLowering::selectsVectorOperation(const Instruction &I) const {
  Type *Ty = I.getOperand(0)->getType();
  unsigned Node = InstructionOpcodeToISD(I.getOpcode());
  if (isa<BitCastInst>(I))
    return !Ty->isIntOrIntVectorTy(1) && !I.getType()->isIntOrIntVectorTy(1);
  if (isa<SelectInst>(I)) {
    Node = ISD::VSELECT;
    Ty = I.getType();
  }
  return !isa<CallBase, CastInst>(I) && isStorable(Ty) &&
         isOperationLegal(Node, Ty->isVectorTy() ? findLegalVector(Ty)
                                                 : EVT::getEVT(Ty));
}

EVT CommonTargetLowering::getSetCCResultType(const DataLayout &,
                                             LLVMContext &Context,
                                             EVT VT) const {
  if (!VT.isVector())
    return hasPredicates() ? MVT::i1 : MVT::i32;
  return hasPredicates()
             ? EVT::getVectorVT(Context, MVT::i1, VT.getVectorElementCount())
             : VT.changeVectorElementTypeToInteger();
}

Type *CommonTargetLowering::getCarrierType(Type *Ty,
                                           const DataLayout &DL) const {
  Type *Word = Type::getInt32Ty(Ty->getContext());
  unsigned Words = divideCeil(DL.getTypeSizeInBits(Ty), 32);
  if (Words == 1)
    return Word;
  // The leading doubleword gives the whole value its alignment.
  Type *DoubleWord = Type::getInt64Ty(Ty->getContext());
  if (Words == 2)
    return DoubleWord;
  return StructType::get(DoubleWord, ArrayType::get(Word, Words - 2));
}

// The type legalizer takes a cast from a 16-bit float that has no registers to
// a vector that it promotes for an extension. A copy keeps the combiner from
// joining the two casts that take its place.
SDValue CommonTargetLowering::PerformDAGCombine(SDNode *N,
                                                DAGCombinerInfo &Info) const {
  if (N->getOpcode() != ISD::BITCAST)
    return {};
  EVT From = N->getOperand(0).getValueType(), To = N->getValueType(0);
  if ((From != MVT::f16 && From != MVT::bf16) || isTypeLegal(From) ||
      !To.isVector())
    return {};
  SelectionDAG &DAG = Info.DAG;
  SDLoc Loc(N);
  SDValue Word = DAG.getAnyExtOrTrunc(
      DAG.getBitcast(MVT::i16, N->getOperand(0)), Loc, MVT::i32);
  Word = {DAG.getMachineNode(TargetOpcode::COPY, Loc, MVT::i32, Word), 0};
  return DAG.getBitcast(To, DAG.getAnyExtOrTrunc(Word, Loc, MVT::i16));
}

// Only thus do the selectors learn an `elementtype`.
bool CommonTargetLowering::getTgtMemIntrinsic(IntrinsicInfo &Info,
                                              const CallInst &Call,
                                              MachineFunction &,
                                              unsigned) const {
  const IntrinsicRow *Row = Intrinsics.find(Call);
  if (!Row || Row->Keyed != IntrinsicUse::Memory)
    return false;
  Info.opc =
      Call.getType()->isVoidTy() ? ISD::INTRINSIC_VOID : ISD::INTRINSIC_W_CHAIN;
  Info.memVT = Row->Type;
  Info.flags = MachineMemOperand::MOLoad | MachineMemOperand::MOStore |
               MachineMemOperand::MOVolatile;
  return true;
}

RTLIB::Libcall isel::getDivRemLibcall(bool Signed, unsigned Bits) {
  if (Bits == 32)
    return Signed ? RTLIB::SDIVREM_I32 : RTLIB::UDIVREM_I32;
  return Signed ? RTLIB::SDIVREM_I64 : RTLIB::UDIVREM_I64;
}
