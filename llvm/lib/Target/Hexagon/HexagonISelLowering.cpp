// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Legal types and operations, run-time routines and costs. The IR legalizer
// expands whatever is not Legal here, so Custom also marks what only
// SelectionDAG has a pattern for.

#include "HexagonISelLowering.h"
#include "HexagonSubtarget.h"
#include "MCTargetDesc/HexagonForms.h"
#include "Select/HexagonEmitter.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsHexagon.h"

using namespace llvm;
using namespace llvm::Hexagon;

static constexpr MVT::SimpleValueType Masks[] = {MVT::v2i1, MVT::v4i1,
                                                 MVT::v8i1};
static constexpr MVT::SimpleValueType PackedTypes[] = {
    MVT::v4i8, MVT::v2i16, MVT::v8i8, MVT::v4i16, MVT::v2i32};

HexagonTargetLowering::HexagonTargetLowering(const TargetMachine &TM,
                                             const HexagonSubtarget &ST)
    : CPUTargetLowering(TM), ST(ST) {
  Intrinsics = {getIntrinsicRows(), &ST};
  const TargetRegisterInfo *TRI = ST.getRegisterInfo();
  for (const TargetRegisterClass *Class :
       {&IntRegsRegClass, &DoubleRegsRegClass, &PredRegsRegClass})
    for (MVT VT : make_range(TRI->legalclasstypes_begin(*Class),
                             TRI->legalclasstypes_end(*Class)))
      addRegisterClass(VT, Class);
  if (ST.getVectorBytes())
    addWideVectors();
  computeRegisterProperties(TRI);
  setBooleanVectorContents(ZeroOrNegativeOneBooleanContent);
  setStackPointerRegisterToSaveRestore(SP);
  setMinFunctionAlignment(Align(4));
  setPrefFunctionAlignment(Align(16));
  setMinStackArgumentAlignment(Align(4));
  setMaxAtomicSizeInBitsSupported(64);
  setMinCmpXchgSizeInBits(32);
  setSchedulingPreference(Sched::Source);
  MaxStoresPerMemcpy = MaxStoresPerMemmove = MaxStoresPerMemset = 8;

  setIntegerActions();
  setFloatActions();
  setPredicateActions();
  setVectorActions();

  using namespace RTLIB;
  constexpr std::pair<Libcall, const char *> Routines[] = {
      {SDIV_I32, "__hexagon_divsi3"}, {UDIV_I32, "__hexagon_udivsi3"},
      {SREM_I32, "__hexagon_modsi3"}, {UREM_I32, "__hexagon_umodsi3"},
      {SDIV_I64, "__hexagon_divdi3"}, {UDIV_I64, "__hexagon_udivdi3"},
      {SREM_I64, "__hexagon_moddi3"}, {UREM_I64, "__hexagon_umoddi3"},
      {ADD_F64, "__hexagon_adddf3"},  {SUB_F64, "__hexagon_subdf3"},
      {MUL_F64, "__hexagon_muldf3"},  {DIV_F64, "__hexagon_divdf3"},
      {DIV_F32, "__hexagon_divsf3"}};
  for (auto [Routine, Name] : Routines)
    setLibcallName(Routine, Name);
}

void HexagonTargetLowering::setIntegerActions() {
  for (MVT VT : {MVT::i32, MVT::i64}) {
    setOperationAction(
        {ISD::ABS, ISD::SMIN, ISD::SMAX, ISD::UMIN, ISD::UMAX, ISD::BITREVERSE},
        VT, Legal);
    setOperationAction(
        {ISD::SDIV, ISD::UDIV, ISD::SREM, ISD::UREM, ISD::SDIVREM, ISD::UDIVREM,
         ISD::SMUL_LOHI, ISD::UMUL_LOHI, ISD::ROTR, ISD::SHL_PARTS,
         ISD::SRL_PARTS, ISD::SRA_PARTS, ISD::BR_CC, ISD::SELECT_CC},
        VT, Expand);
    setOperationAction({ISD::ROTL, ISD::CTPOP}, VT, Custom);
    setLoadExtAction({ISD::EXTLOAD, ISD::ZEXTLOAD, ISD::SEXTLOAD}, VT, MVT::i1,
                     Promote);
  }
  setOperationAction({ISD::CTLZ, ISD::CTTZ, ISD::BSWAP, ISD::BUILD_PAIR},
                     MVT::i64, Custom);
  setOperationAction({ISD::SADDSAT, ISD::SSUBSAT}, MVT::i32, Legal);
  setOperationAction({ISD::MULHS, ISD::MULHU}, MVT::i64, Expand);
  setOperationAction({ISD::EXTRACT_ELEMENT, ISD::DYNAMIC_STACKALLOC}, MVT::i32,
                     Expand);
  setOperationAction(ISD::SIGN_EXTEND_INREG, {MVT::i1, MVT::i8, MVT::i16},
                     Legal);
  for (MVT Narrow : {MVT::i8, MVT::i16, MVT::i32}) {
    setLoadExtAction({ISD::EXTLOAD, ISD::ZEXTLOAD, ISD::SEXTLOAD}, MVT::i64,
                     Narrow, Expand);
    setTruncStoreAction(MVT::i64, Narrow, Expand);
  }
  for (MVT VT : {MVT::i8, MVT::i16, MVT::i32, MVT::i64, MVT::f32, MVT::f64}) {
    setIndexedLoadAction(ISD::POST_INC, VT, Legal);
    setIndexedStoreAction(ISD::POST_INC, VT, Legal);
  }
  setOperationAction({ISD::GlobalAddress, ISD::GlobalTLSAddress,
                      ISD::BlockAddress, ISD::ConstantPool, ISD::JumpTable,
                      ISD::FRAMEADDR},
                     MVT::i32, Custom);
  setOperationAction(ISD::VASTART, MVT::Other, Custom);
  setOperationAction({ISD::STACKSAVE, ISD::STACKRESTORE, ISD::BR_JT},
                     MVT::Other, Expand);
  setOperationAction({ISD::TRAP, ISD::DEBUGTRAP}, MVT::Other, Legal);
}

void HexagonTargetLowering::setFloatActions() {
  for (MVT VT : {MVT::f32, MVT::f64}) {
    setOperationAction(ISD::ConstantFP, VT, Legal);
    setOperationAction({ISD::FNEG, ISD::FABS}, VT, Custom);
    setOperationAction({ISD::FDIV, ISD::FREM, ISD::FSQRT, ISD::FSIN, ISD::FCOS,
                        ISD::FSINCOS, ISD::FPOW, ISD::FCOPYSIGN,
                        ISD::FP16_TO_FP, ISD::FP_TO_FP16, ISD::BF16_TO_FP,
                        ISD::SELECT_CC, ISD::BR_CC},
                       VT, Expand);
    for (MVT Narrow : {MVT::f16, MVT::bf16, MVT::f32}) {
      setLoadExtAction(ISD::EXTLOAD, VT, Narrow, Expand);
      setTruncStoreAction(VT, Narrow, Expand);
    }
  }
  setOperationAction(ISD::FMA, MVT::f64, Expand);
  setOperationAction({ISD::FADD, ISD::FSUB}, MVT::f64,
                     ST.getVersion() >= 66 ? Legal : LibCall);
  setOperationAction(ISD::FMUL, MVT::f64,
                     ST.getVersion() >= 67 ? Legal : LibCall);
}

/// Leaves \p VT only the operations that every register class has.
void HexagonTargetLowering::expandEverything(MVT VT) {
  for (unsigned Node = ISD::ADD; Node != ISD::BUILTIN_OP_END; ++Node)
    setOperationAction(Node, VT, Expand);
  setOperationAction({ISD::AND, ISD::OR, ISD::XOR, ISD::ADD, ISD::SUB,
                      ISD::SELECT, ISD::VSELECT, ISD::FREEZE, ISD::BITCAST,
                      ISD::TRUNCATE, ISD::ANY_EXTEND, ISD::ZERO_EXTEND,
                      ISD::SIGN_EXTEND, ISD::LOAD, ISD::STORE},
                     VT, Legal);
  setOperationAction(ISD::SETCC, VT, VT.isVector() ? Custom : Legal);
  if (isPredicateType(VT)) {
    setOperationAction(ISD::MUL, VT, Legal);
    setOperationAction({ISD::LOAD, ISD::STORE}, VT, Custom);
  }
}

void HexagonTargetLowering::setPredicateActions() {
  expandEverything(MVT::i1);
  setOperationAction(
      {ISD::SINT_TO_FP, ISD::UINT_TO_FP, ISD::FP_TO_SINT, ISD::FP_TO_UINT},
      MVT::i1, Promote);
  setOperationAction(ISD::SIGN_EXTEND_INREG, MVT::i1, Legal);
}

void HexagonTargetLowering::setVectorActions() {
  for (MVT VT : concat<const MVT::SimpleValueType>(Masks, PackedTypes)) {
    expandEverything(VT);
    setOperationAction({ISD::BUILD_VECTOR, ISD::SCALAR_TO_VECTOR,
                        ISD::EXTRACT_VECTOR_ELT, ISD::INSERT_VECTOR_ELT,
                        ISD::VECTOR_SHUFFLE, ISD::CONCAT_VECTORS,
                        ISD::EXTRACT_SUBVECTOR, ISD::INSERT_SUBVECTOR},
                       VT, Custom);
    for (MVT Narrow : MVT::integer_fixedlen_vector_valuetypes()) {
      setLoadExtAction({ISD::EXTLOAD, ISD::ZEXTLOAD, ISD::SEXTLOAD}, VT, Narrow,
                       Expand);
      setTruncStoreAction(VT, Narrow, Expand);
    }
    if (VT.getSizeInBits() == 64)
      setOperationAction({ISD::SMIN, ISD::SMAX, ISD::UMIN, ISD::UMAX}, VT,
                         Legal);
  }
  setOperationAction({ISD::SADDSAT, ISD::SSUBSAT},
                     {MVT::v2i16, MVT::v4i16, MVT::v2i32}, Legal);
  setOperationAction({ISD::UADDSAT, ISD::USUBSAT},
                     {MVT::v2i16, MVT::v4i16, MVT::v8i8}, Legal);
  setOperationAction(ISD::MUL, MVT::v2i32, Legal);
  setOperationAction({ISD::SHL, ISD::SRL, ISD::SRA}, {MVT::v4i16, MVT::v2i32},
                     Custom);
}

// hexagon-lower-vectors leaves these types only intrinsics, accesses and
// copies.
void HexagonTargetLowering::addWideVectors() {
  unsigned Bytes = ST.getVectorBytes();
  VectorVT = MVT::getVectorVT(MVT::i32, Bytes / 4);
  PairVT = MVT::getVectorVT(MVT::i32, Bytes / 2);
  MaskVT = MVT::getVectorVT(MVT::i1, Bytes);
  addRegisterClass(VectorVT, &VectorRegsRegClass);
  addRegisterClass(PairVT, &VectorPairsRegClass);
  addRegisterClass(MaskVT, &MaskRegsRegClass);
  for (MVT VT : {VectorVT, PairVT, MaskVT}) {
    for (unsigned Node = ISD::ADD; Node != ISD::BUILTIN_OP_END; ++Node)
      setOperationAction(Node, VT, Expand);
    setOperationAction({ISD::LOAD, ISD::STORE, ISD::FREEZE}, VT, Legal);
  }
  setIndexedLoadAction(ISD::POST_INC, VectorVT, Legal);
  setIndexedStoreAction(ISD::POST_INC, VectorVT, Legal);
}

// Otherwise it could be widened to a vector of HVX's.
TargetLowering::LegalizeTypeAction
HexagonTargetLowering::getPreferredVectorAction(MVT VT) const {
  if (VT.isFixedLengthVector() && VT.isPow2VectorType() &&
      VT.getVectorNumElements() > 1 &&
      (VT.getFixedSizeInBits() > 64 || VT.getVectorNumElements() > 8))
    return TypeSplitVector;
  return CPUTargetLowering::getPreferredVectorAction(VT);
}

bool HexagonTargetLowering::supportsIntrinsic(const Function &Callee) const {
  switch (Callee.getIntrinsicID()) {
  case Intrinsic::thread_pointer:
    return true;
  // isel-check has scalarized those that HVX lacks.
  case Intrinsic::masked_load:
  case Intrinsic::masked_store:
    return true;
  case Intrinsic::hexagon_V6_vassignp:
  case Intrinsic::hexagon_V6_vassignp_128B:
    return MVT::getVT(Callee.getReturnType()) == PairVT;
  case Intrinsic::hexagon_V6_pred_typecast:
  case Intrinsic::hexagon_V6_pred_typecast_128B:
    return all_of(Callee.getFunctionType()->subtypes(), [&](Type *Ty) {
      uint64_t Bits = Ty->getPrimitiveSizeInBits().getKnownMinValue(),
               Bytes = ST.getVectorBytes();
      return Ty->isIntOrIntVectorTy(1) &&
             is_contained({Bytes, Bytes / 2, Bytes / 4}, Bits);
    });
  default:
    return CPUTargetLowering::supportsIntrinsic(Callee);
  }
}

Value *HexagonTargetLowering::expandOperation(Instruction &I,
                                              IRBuilderBase &B) const {
  const auto *Sum = dyn_cast<SaturatingInst>(&I);
  if (!Sum || !Sum->isSigned() || !I.getType()->isIntegerTy(32))
    return nullptr;
  return B.CreateIntrinsic(Sum->getBinaryOp() == Instruction::Add
                               ? Intrinsic::hexagon_A2_addsat
                               : Intrinsic::hexagon_A2_subsat,
                           {}, {Sum->getLHS(), Sum->getRHS()});
}

// Beside variables of unknown size, a vector's spill needs a base pointer. That
// has to be reserved before the allocator knows whether it will spill.
void HexagonTargetLowering::finalizeLowering(MachineFunction &MF) const {
  if (VectorVT.isValid() && MF.getFrameInfo().hasVarSizedObjects() &&
      ST.getRegisterInfo()->canRealignStack(MF))
    MF.getFrameInfo().ensureMaxAlignment(Align(ST.getVectorBytes()));
  CPUTargetLowering::finalizeLowering(MF);
}

// Only pairs are compared, and chosen between, lane by lane.
bool HexagonTargetLowering::selectsVectorOperation(const Instruction &I) const {
  if (!isa<ICmpInst, SelectInst>(I))
    return CPUTargetLowering::selectsVectorOperation(I);
  Type *Ty = I.getOperand(1)->getType();
  return isStorable(Ty) && Ty->getPrimitiveSizeInBits() == 64;
}

std::string HexagonTargetLowering::findUnsupported(const Function &) const {
  return ST.getUnsupported();
}

std::unique_ptr<isel::MachineEmitter>
HexagonTargetLowering::createEmitter(MachineFunction &MF) const {
  return std::make_unique<HexagonEmitter>(MF);
}

Register
HexagonTargetLowering::getExceptionPointerRegister(const Constant *) const {
  return R0;
}

Register
HexagonTargetLowering::getExceptionSelectorRegister(const Constant *) const {
  return R1;
}

bool HexagonTargetLowering::isLegalAddressingMode(const DataLayout &DL,
                                                  const AddrMode &Mode,
                                                  Type *Ty, unsigned,
                                                  Instruction *) const {
  if (Mode.BaseGV || Mode.ScalableOffset)
    return false;
  bool IsIndexed = Mode.Scale != 0 && (Mode.Scale != 1 || Mode.HasBaseReg);
  if (unsigned Bytes = ST.getVectorBytes();
      Bytes && isa<FixedVectorType>(Ty) && DL.getTypeStoreSize(Ty) >= Bytes)
    return !IsIndexed && VectorAccess(false, Bytes, Align(Bytes), Bytes)
                             .findOffset(Mode.BaseOffs);
  if (IsIndexed)
    return Mode.HasBaseReg && !Mode.BaseOffs &&
           is_contained({1, 2, 4, 8}, Mode.Scale);
  uint64_t Bytes = Ty->isSized() ? DL.getABITypeAlign(Ty).value() : 1;
  return fitsOffset(getLoadForms(std::min<uint64_t>(Bytes, 8)).Offset,
                    Mode.BaseOffs);
}

// The rest become loops around a compare-and-swap of a word or more.
TargetLowering::AtomicExpansionKind
HexagonTargetLowering::shouldExpandAtomicRMWInIR(AtomicRMWInst *I) const {
  return I->getDataLayout().getTypeSizeInBits(I->getType()) >= 32 &&
                 isel::isSimpleAtomicUpdate(I->getOperation())
             ? AtomicExpansionKind::None
             : AtomicExpansionKind::CmpXChg;
}
