// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Legal types and operations. Whatever needs an extended instruction has become
// a marker call by now.

#include "SPIRVISelLowering.h"
#include "MCTargetDesc/SPIRVModuleStream.h"
#include "SPIRVSubtarget.h"
#include "Select/SPIRVSelectionRules.h"
#include "llvm/CodeGen/Analysis.h"

using namespace llvm;

SPIRVTargetLowering::SPIRVTargetLowering(const TargetMachine &TM,
                                         const SPIRVSubtarget &ST)
    : CommonTargetLowering(TM), IsShader(ST.isShader()) {
  const TargetRegisterInfo &TRI = *ST.getRegisterInfo();
  for (const TargetRegisterClass *Class : TRI.regclasses()) {
    MVT VT = *TRI.legalclasstypes_begin(*Class);
    if (Class->getNumRegs() == 1 &&
        !(IsShader && VT.isVector() && VT.getVectorNumElements() > 4))
      addRegisterClass(VT, Class);
  }
  computeRegisterProperties(&TRI);
  for (MVT VT : MVT::all_valuetypes())
    if ((VT.isInteger() || VT.isFloatingPoint()) && !VT.isScalableVector())
      setActions(VT);

  setBooleanVectorContents(ZeroOrOneBooleanContent);
  setSchedulingPreference(Sched::Source);
  // Otherwise a branch on `and` or `or` becomes two, which are not structured.
  setJumpIsExpensive();
  setMinimumJumpTableEntries(2);
  setMaximumJumpTableSize(SPIRV::ModuleStream::MostCases);
  setMaxAtomicSizeInBitsSupported(64);
  setMinCmpXchgSizeInBits(32);
}

void SPIRVTargetLowering::setActions(MVT VT) {
  // The nodes before ADD hold the graph together.
  for (unsigned Node = ISD::ADD; Node != ISD::BUILTIN_OP_END; ++Node)
    setOperationAction(Node, VT, Expand);
  if (!isTypeLegal(VT))
    return;
  for (MVT Narrow : MVT::all_valuetypes()) {
    setLoadExtAction({ISD::EXTLOAD, ISD::SEXTLOAD, ISD::ZEXTLOAD}, VT, Narrow,
                     Narrow == MVT::i1 ? Promote : Expand);
    setTruncStoreAction(VT, Narrow, Expand);
  }
  auto Allow = [&](ArrayRef<unsigned> Nodes) {
    setOperationAction(Nodes, VT, Legal);
  };
  Allow({ISD::LOAD, ISD::STORE, ISD::BITCAST, ISD::FREEZE, ISD::SETCC,
         ISD::SELECT, ISD::FP_TO_SINT, ISD::FP_TO_UINT, ISD::SINT_TO_FP,
         ISD::UINT_TO_FP, ISD::EXTRACT_VECTOR_ELT});
  if (VT.isVector())
    Allow({ISD::VSELECT, ISD::BUILD_VECTOR, ISD::SCALAR_TO_VECTOR,
           ISD::CONCAT_VECTORS, ISD::INSERT_VECTOR_ELT, ISD::VECTOR_SHUFFLE,
           ISD::EXTRACT_SUBVECTOR, ISD::INSERT_SUBVECTOR});
  if (VT.isFloatingPoint())
    return Allow({ISD::ConstantFP, ISD::FADD, ISD::FSUB, ISD::FMUL, ISD::FDIV,
                  ISD::FREM, ISD::FNEG, ISD::FP_EXTEND, ISD::FP_ROUND});
  Allow({ISD::ADD, ISD::SUB, ISD::MUL, ISD::AND, ISD::OR, ISD::XOR, ISD::SHL,
         ISD::SRL, ISD::SRA, ISD::ZERO_EXTEND, ISD::SIGN_EXTEND,
         ISD::ANY_EXTEND, ISD::TRUNCATE});
  if (VT.getScalarType() != MVT::i1)
    Allow({ISD::SDIV, ISD::UDIV, ISD::SREM, ISD::UREM});
  if (VT.getScalarType() == MVT::i32 ||
      (VT.getScalarType() != MVT::i1 && !IsShader))
    Allow(ISD::CTPOP);
  if (VT != MVT::i32 && VT != MVT::i64)
    return;
  Allow({ISD::ATOMIC_LOAD, ISD::ATOMIC_STORE, ISD::ATOMIC_CMP_SWAP});
  for (const SPIRV::AtomicUpdate &Update : SPIRV::getAtomicUpdates())
    Allow(Update.Node);
}

void SPIRVTargetLowering::getClasses(
    Type *Ty, const DataLayout &DL,
    SmallVectorImpl<const TargetRegisterClass *> &Classes) const {
  SmallVector<EVT, 2> Leaves;
  ComputeValueVTs(*this, DL, Ty, Leaves);
  for (EVT Leaf : Leaves)
    Classes.push_back(getRegClassFor(Leaf.getSimpleVT()));
}

bool SPIRVTargetLowering::selectsVectorOperation(const Instruction &I) const {
  // Such as a cast to i128.
  auto IsOdd = [&](const Value *V) { return !isStorable(V->getType()); };
  if (IsOdd(&I) || any_of(I.operand_values(), IsOdd))
    return false;
  if (const auto *Call = dyn_cast<CallBase>(&I))
    return Call->getIntrinsicID() == Intrinsic::ctpop &&
           isOperationLegal(ISD::CTPOP, EVT::getEVT(I.getType()));
  if (isa<CastInst>(I) && !isa<BitCastInst>(I))
    return true;
  return isa<CmpInst>(I) || CommonTargetLowering::selectsVectorOperation(I);
}

bool SPIRVTargetLowering::supportsCallingConv(
    CallingConv::ID Convention) const {
  return is_contained({CallingConv::C, CallingConv::Fast, CallingConv::Cold,
                       CallingConv::SPIR_FUNC, CallingConv::SPIR_KERNEL},
                      Convention);
}

static bool isNarrow(Type *Ty) {
  return !Ty->isPointerTy() && Ty->getPrimitiveSizeInBits() < 32;
}

TargetLowering::AtomicExpansionKind
SPIRVTargetLowering::shouldExpandAtomicRMWInIR(AtomicRMWInst *I) const {
  return !isNarrow(I->getType()) &&
                 SPIRV::findAtomicUpdate(&SPIRV::AtomicUpdate::Operation,
                                         I->getOperation())
             ? AtomicExpansionKind::None
             : AtomicExpansionKind::CmpXChg;
}

TargetLowering::AtomicExpansionKind
SPIRVTargetLowering::shouldExpandAtomicStoreInIR(StoreInst *I) const {
  return isNarrow(I->getValueOperand()->getType()) ? AtomicExpansionKind::Expand
                                                   : AtomicExpansionKind::None;
}

MVT SPIRVTargetLowering::getScalarShiftAmountTy(const DataLayout &,
                                                EVT VT) const {
  return isTypeLegal(VT) ? VT.getSimpleVT() : MVT::i32;
}

// Widening keeps the type of a lane, where promotion would change it.
TargetLowering::LegalizeTypeAction
SPIRVTargetLowering::getPreferredVectorAction(MVT VT) const {
  return VT.getVectorElementCount().isScalar() ? TypeScalarizeVector
                                               : TypeWidenVector;
}

bool SPIRVTargetLowering::allowsMisalignedMemoryAccesses(
    EVT, unsigned, Align, MachineMemOperand::Flags, unsigned *Fast) const {
  if (Fast)
    *Fast = 0;
  return true;
}

// The combiner asks before it narrows a store, and a shader has only words.
bool SPIRVTargetLowering::allowsMemoryAccess(LLVMContext &, const DataLayout &,
                                             EVT VT, unsigned, Align,
                                             MachineMemOperand::Flags,
                                             unsigned *Fast) const {
  if (Fast)
    *Fast = 0;
  return !IsShader || VT == MVT::i32;
}
