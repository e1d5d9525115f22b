// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Legal types and operations, run-time routines and costs. The IR legalizer
// reads the same tables as SelectionDAG's.

#include "ARMISelLowering.h"
#include "ARMSubtarget.h"
#include "ARMTargetMachine.h"
#include "Select/ARMEmitter.h"
#include "Select/ARMSelectionRules.h"
#include "llvm/CodeGen/MachineJumpTableInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

ARMTargetLowering::ARMTargetLowering(const ARMTargetMachine &TM,
                                     const ARMSubtarget &ST)
    : CPUTargetLowering(TM), ST(ST) {
  Intrinsics = {getIntrinsicRows(), &ST, getDisguises()};
  addRegisterClass(MVT::i32,
                   ST.isThumb1() ? &ARM::LowGPRRegClass : &ARM::GPRRegClass);
  if (ST.hasVFP()) {
    addRegisterClass(MVT::f32, &ARM::SPRRegClass);
    addRegisterClass(MVT::f64, &ARM::DPRRegClass);
  }
  if (ST.hasVectors())
    addVectorClasses();
  computeRegisterProperties(ST.getRegisterInfo());
  setStackPointerRegisterToSaveRestore(ARM::SP);
  setMinFunctionAlignment(Align(ST.isThumb() ? 2 : 4));
  setMinStackArgumentAlignment(Align(4));
  setMaxAtomicSizeInBitsSupported(ST.getAtomicBits());
  setMinCmpXchgSizeInBits(ST.has(ARM::LDREXB) ? 8 : 32);
  // A table of halfwords has to reach past itself and a branch for each entry.
  if (ST.isThumb())
    setMaximumJumpTableSize(16384);
  setSchedulingPreference(Sched::RegPressure);
  MaxStoresPerMemcpy = MaxStoresPerMemmove = MaxStoresPerMemset = 8;

  setIntegerActions();
  if (ST.isThumb1())
    setThumb1Actions();
  setFloatActions();
  if (ST.hasVectors())
    setVectorActions();
  setRuntimeRoutines();
}

void ARMTargetLowering::setIntegerActions() {
  using namespace ISD;
  setOperationAction({ADDC, ADDE, SUBC, SUBE, ISD::ABS}, MVT::i32, Legal);
  setOperationAction(TRAP, MVT::Other, Legal);
  auto LegalIfItHas = [&](unsigned Opcode, unsigned Node, MVT VT) {
    setOperationAction(Node, VT, ST.has(Opcode) ? Legal : Expand);
  };
  LegalIfItHas(ARM::BKPT, DEBUGTRAP, MVT::Other);
  LegalIfItHas(ARM::SMMUL, MULHS, MVT::i32);
  LegalIfItHas(ARM::RBIT, BITREVERSE, MVT::i32);
  LegalIfItHas(ARM::REV, BSWAP, MVT::i32);
  LegalIfItHas(ARM::CLZ, CTLZ, MVT::i32);
  setOperationAction({CTLZ_ZERO_UNDEF, CTTZ_ZERO_UNDEF}, MVT::i32,
                     ST.has(ARM::CLZ) ? Expand : Custom);
  setOperationAction(CTTZ, MVT::i32, ST.has(ARM::RBIT) ? Custom : Expand);
  LegalIfItHas(ARM::SXTB, SIGN_EXTEND_INREG, MVT::i8);
  LegalIfItHas(ARM::SXTH, SIGN_EXTEND_INREG, MVT::i16);
  setOperationAction(
      {ROTL, CTPOP, MULHU, SREM, UREM, BR_CC, SELECT_CC, DYNAMIC_STACKALLOC},
      MVT::i32, Expand);
  setOperationAction({STACKSAVE, STACKRESTORE}, MVT::Other, Expand);
  setOperationAction(SIGN_EXTEND_INREG, MVT::i1, Expand);
  setLoadExtAction({EXTLOAD, ZEXTLOAD, SEXTLOAD}, MVT::i32, MVT::i1, Promote);
  setOperationAction({GlobalAddress, GlobalTLSAddress, ISD::BlockAddress,
                      ConstantPool, FRAMEADDR, SHL_PARTS, SRL_PARTS, SRA_PARTS},
                     MVT::i32, Custom);
  setOperationAction({VASTART, BR_JT, EH_SJLJ_LONGJMP}, MVT::Other, Custom);
  setOperationAction(EH_SJLJ_SETJMP, MVT::i32, Custom);
  setOperationAction({SETCC, SDIVREM, UDIVREM, ATOMIC_LOAD, ATOMIC_CMP_SWAP,
                      INTRINSIC_WO_CHAIN},
                     MVT::i64, Custom);
  setOperationAction({SDIV, UDIV}, MVT::i32, ST.hasDivide() ? Legal : LibCall);
  setOperationAction({SDIVREM, UDIVREM}, MVT::i32,
                     ST.hasDivide() ? Expand : Custom);
  for (MVT VT : {MVT::i8, MVT::i16, MVT::i32}) {
    setIndexedLoadAction({PRE_INC, POST_INC}, VT,
                         ST.isThumb1() ? Expand : Legal);
    setIndexedStoreAction({PRE_INC, POST_INC}, VT,
                          ST.isThumb1() ? Expand : Legal);
  }
}

void ARMTargetLowering::setThumb1Actions() {
  using namespace ISD;
  setOperationAction({ADDC, ADDE, SUBC, SUBE, ISD::ABS, UMUL_LOHI, SMUL_LOHI,
                      SHL_PARTS, SRL_PARTS, SRA_PARTS},
                     MVT::i32, Expand);
  setOperationAction({ADD, SUB}, MVT::i64, Custom);
  setOperationAction(MUL, MVT::i64, LibCall);
  setIndexedLoadAction(POST_INC, MVT::i32, Legal);
  setIndexedStoreAction(POST_INC, MVT::i32, Legal);
  MaxStoresPerMemcpy = MaxStoresPerMemmove = 4;
  MaxStoresPerMemcpyOptSize = MaxStoresPerMemmoveOptSize = 2;
}

/// The operations on floats that only some units have.
static unsigned getFloatNode(Intrinsic::ID ID) {
  constexpr std::pair<Intrinsic::ID, unsigned> Nodes[] = {
      {Intrinsic::fma, ISD::FMA},
      {Intrinsic::maxnum, ISD::FMAXNUM},
      {Intrinsic::minnum, ISD::FMINNUM},
      {Intrinsic::round, ISD::FROUND},
      {Intrinsic::roundeven, ISD::FROUNDEVEN},
      {Intrinsic::ceil, ISD::FCEIL},
      {Intrinsic::floor, ISD::FFLOOR},
      {Intrinsic::trunc, ISD::FTRUNC},
      {Intrinsic::nearbyint, ISD::FNEARBYINT},
      {Intrinsic::rint, ISD::FRINT}};
  for (auto [Own, Node] : Nodes)
    if (Own == ID)
      return Node;
  return 0;
}

void ARMTargetLowering::setFloatActions() {
  using namespace ISD;
  for (MVT VT : {MVT::f32, MVT::f64}) {
    setOperationAction(ISD::ConstantFP, VT, Legal);
    setOperationAction({BR_CC, SELECT_CC, FCOPYSIGN, FREM, FMA, FSIN, FCOS,
                        FSINCOS, FPOW, FP16_TO_FP, FP_TO_FP16, BF16_TO_FP},
                       VT, Expand);
    for (MVT Narrow : {MVT::f16, MVT::bf16, MVT::f32}) {
      setLoadExtAction(EXTLOAD, VT, Narrow, Expand);
      setTruncStoreAction(VT, Narrow, Expand);
    }
  }
  for (const isel::IntrinsicRow &Row : getIntrinsicRows().take_while(
           [](const auto &Row) { return Row.ID <= Intrinsic::trunc; }))
    if (unsigned Node = getFloatNode(Row.ID); Node && Row.Test(ST, Row.Opcode))
      setOperationAction(Node, MVT(Row.Type), Legal);
  if (ST.hasVFP() && ST.has(ARM::VTOHALF0))
    setOperationAction({FP16_TO_FP, FP_TO_FP16}, MVT::f32, Legal);
  if (ST.hasVFP() && ST.has(ARM::VTOHALFD0))
    setOperationAction(FP_TO_FP16, MVT::f64, Legal);
  if (ST.hasVFP())
    setOperationAction(BITCAST, MVT::i64, Custom);
  if (ST.hasVFP() && !ST.hasFP64())
    setOperationAction({FADD, FSUB, FMUL, FDIV, FSQRT, FNEG, FABS}, MVT::f64,
                       Expand);
}

// The run-time ABI's helpers use the base convention even where floats
// otherwise travel in VFP registers.
void ARMTargetLowering::setRuntimeRoutines() {
  using namespace RTLIB;
  constexpr std::pair<Libcall, const char *> Helpers[] = {
      {SDIV_I32, "__aeabi_idiv"},          {UDIV_I32, "__aeabi_uidiv"},
      {SDIVREM_I32, "__aeabi_idivmod"},    {UDIVREM_I32, "__aeabi_uidivmod"},
      {SDIV_I64, "__aeabi_ldivmod"},       {UDIV_I64, "__aeabi_uldivmod"},
      {SDIVREM_I64, "__aeabi_ldivmod"},    {UDIVREM_I64, "__aeabi_uldivmod"},
      {SHL_I64, "__aeabi_llsl"},           {SRL_I64, "__aeabi_llsr"},
      {SRA_I64, "__aeabi_lasr"},           {MUL_I64, "__aeabi_lmul"},
      {ADD_F32, "__aeabi_fadd"},           {ADD_F64, "__aeabi_dadd"},
      {SUB_F32, "__aeabi_fsub"},           {SUB_F64, "__aeabi_dsub"},
      {MUL_F32, "__aeabi_fmul"},           {MUL_F64, "__aeabi_dmul"},
      {DIV_F32, "__aeabi_fdiv"},           {DIV_F64, "__aeabi_ddiv"},
      {FPEXT_F32_F64, "__aeabi_f2d"},      {FPROUND_F64_F32, "__aeabi_d2f"},
      {FPTOSINT_F32_I32, "__aeabi_f2iz"},  {FPTOSINT_F64_I32, "__aeabi_d2iz"},
      {FPTOUINT_F32_I32, "__aeabi_f2uiz"}, {FPTOUINT_F64_I32, "__aeabi_d2uiz"},
      {FPTOSINT_F32_I64, "__aeabi_f2lz"},  {FPTOSINT_F64_I64, "__aeabi_d2lz"},
      {FPTOUINT_F32_I64, "__aeabi_f2ulz"}, {FPTOUINT_F64_I64, "__aeabi_d2ulz"},
      {SINTTOFP_I32_F32, "__aeabi_i2f"},   {SINTTOFP_I32_F64, "__aeabi_i2d"},
      {UINTTOFP_I32_F32, "__aeabi_ui2f"},  {UINTTOFP_I32_F64, "__aeabi_ui2d"},
      {SINTTOFP_I64_F32, "__aeabi_l2f"},   {SINTTOFP_I64_F64, "__aeabi_l2d"},
      {UINTTOFP_I64_F32, "__aeabi_ul2f"},  {UINTTOFP_I64_F64, "__aeabi_ul2d"},
      {FPEXT_F16_F32, "__gnu_h2f_ieee"},   {FPROUND_F32_F16, "__gnu_f2h_ieee"},
      {FPROUND_F64_F16, "__gnu_d2h_ieee"}};
  // Each of these returns whether its relation holds.
  constexpr std::pair<Libcall, const char *> Comparisons[] = {
      {OEQ_F32, "__aeabi_fcmpeq"}, {OEQ_F64, "__aeabi_dcmpeq"},
      {UNE_F32, "__aeabi_fcmpeq"}, {UNE_F64, "__aeabi_dcmpeq"},
      {OLT_F32, "__aeabi_fcmplt"}, {OLT_F64, "__aeabi_dcmplt"},
      {OLE_F32, "__aeabi_fcmple"}, {OLE_F64, "__aeabi_dcmple"},
      {OGE_F32, "__aeabi_fcmpge"}, {OGE_F64, "__aeabi_dcmpge"},
      {OGT_F32, "__aeabi_fcmpgt"}, {OGT_F64, "__aeabi_dcmpgt"},
      {UO_F32, "__aeabi_fcmpun"},  {UO_F64, "__aeabi_dcmpun"}};
  for (auto [Routine, Name] :
       concat<const std::pair<Libcall, const char *>>(Helpers, Comparisons)) {
    setLibcallName(Routine, Name);
    setLibcallCallingConv(Routine, CallingConv::ARM_AAPCS);
  }
  for (auto [Routine, Name] : Comparisons)
    setCmpLibcallCC(Routine, Routine == UNE_F32 || Routine == UNE_F64
                                 ? ISD::SETEQ
                                 : ISD::SETNE);
  // libgcc has the other name alone, and compiler-rt this one.
  if (getTargetMachine().Options.EABIVersion != EABI::GNU)
    setLibcallName(FPROUND_F64_F16, "__aeabi_d2h");
  setLibcallName(CXA_END_CLEANUP, "__cxa_end_cleanup");
}

/// Keeps a funnel shift by a constant in vectors.
static Value *shiftLanes(const IntrinsicInst &Funnel, IRBuilderBase &B) {
  using namespace PatternMatch;
  unsigned Width = Funnel.getType()->getScalarSizeInBits();
  const APInt *By = nullptr;
  if (!match(Funnel.getArgOperand(2), m_APInt(By)) || By->isZero() ||
      By->uge(Width))
    return nullptr;
  Value *High = B.CreateShl(Funnel.getArgOperand(0), *By);
  return B.CreateOr(
      High, B.CreateLShr(Funnel.getArgOperand(1), Width - By->getZExtValue()));
}

Value *ARMTargetLowering::expandOperation(Instruction &I,
                                          IRBuilderBase &B) const {
  if (!ST.hasVFP() || !isa<IntrinsicInst, FPExtInst, FPTruncInst>(I) ||
      !I.getNumOperands())
    return nullptr;
  Type *From = I.getOperand(0)->getType(), *To = I.getType();
  auto Has = [&](unsigned Node, Type *Ty) {
    return Ty->isFloatingPointTy() && isOperationLegal(Node, EVT::getEVT(Ty));
  };
  if (isa<FPExtInst>(I) && From->isHalfTy() &&
      Has(ISD::FP16_TO_FP, B.getFloatTy()))
    return B.CreateFPExt(
        B.CreateIntrinsic(B.getFloatTy(), Intrinsic::convert_from_fp16,
                          B.CreateBitCast(I.getOperand(0), B.getInt16Ty())),
        To);
  if (isa<FPTruncInst>(I) && To->isHalfTy() && Has(ISD::FP_TO_FP16, From))
    return B.CreateBitCast(B.CreateIntrinsic(B.getInt16Ty(),
                                             Intrinsic::convert_to_fp16,
                                             I.getOperand(0)),
                           To);
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  switch (Intrinsic::ID ID = Call ? Call->getIntrinsicID() : 0) {
  case Intrinsic::fmuladd:
    return Has(ISD::FMA, To)
               ? B.CreateIntrinsic(To, Intrinsic::fma,
                                   SmallVector<Value *, 3>(Call->args()))
               : nullptr;
  case Intrinsic::fshl:
    return ST.hasNEON() && To->isVectorTy() ? shiftLanes(*Call, B) : nullptr;
  case Intrinsic::convert_from_fp16:
    return Has(ISD::FP16_TO_FP, To) ? &I : nullptr;
  case Intrinsic::convert_to_fp16:
    return Has(ISD::FP_TO_FP16, From) ? &I : nullptr;
  default:
    return getFloatNode(ID) && Has(getFloatNode(ID), To) ? &I : nullptr;
  }
}

// Whatever lies behind a table's jump could be run by speculation, and
// Thumb-2's table is data.
bool ARMTargetLowering::areJTsAllowed(const Function *F) const {
  return !ST.hasFeature(ARM::FeatureHardenJumps) &&
         !(ST.isExecuteOnly() && ST.isThumb() && !ST.isThumb1()) &&
         CPUTargetLowering::areJTsAllowed(F);
}

std::unique_ptr<isel::MachineEmitter>
ARMTargetLowering::createEmitter(MachineFunction &MF) const {
  return ST.isThumb1() ? createThumb1Emitter(MF)
                       : std::make_unique<ARMEmitter>(MF);
}

bool ARMTargetLowering::onlyMovesDoubles() const {
  return ST.hasVFP() && !ST.hasFP64();
}

Value *ARMTargetLowering::getIRStackGuard(IRBuilderBase &B) const {
  const Module &M = *B.GetInsertBlock()->getModule();
  if (M.getStackProtectorGuard() != "tls")
    return CPUTargetLowering::getIRStackGuard(B);
  int Offset = M.getStackProtectorGuardOffset();
  return B.CreatePtrAdd(B.CreateIntrinsic(Intrinsic::thread_pointer, {}, {}),
                        B.getInt32(Offset == INT_MAX ? 0 : Offset));
}

bool ARMTargetLowering::useSoftFloat() const { return !ST.hasVFP(); }

unsigned ARMTargetLowering::getJumpTableEncoding() const {
  return MachineJumpTableInfo::EK_Inline;
}

Register
ARMTargetLowering::getExceptionPointerRegister(const Constant *) const {
  return ARM::R0;
}

Register
ARMTargetLowering::getExceptionSelectorRegister(const Constant *) const {
  return ARM::R1;
}

bool ARMTargetLowering::allowsMisalignedMemoryAccesses(EVT VT, unsigned,
                                                       Align Alignment,
                                                       MachineMemOperand::Flags,
                                                       unsigned *Fast) const {
  if (Fast)
    *Fast = 1;
  return Alignment >= 4 || (VT.isVector() && ST.hasVectors()) ||
         (VT.isScalarInteger() && ST.allowsUnalignedAccess());
}

bool ARMTargetLowering::isLegalAddressingMode(const DataLayout &DL,
                                              const AddrMode &Mode, Type *Ty,
                                              unsigned, Instruction *) const {
  if (ST.hasMVE() && Ty->isVectorTy()) {
    unsigned Size = Log2_32(std::clamp(Ty->getScalarSizeInBits() / 8, 1U, 4U));
    return !Mode.BaseGV && !Mode.ScalableOffset &&
           Mode.Scale <= !Mode.HasBaseReg && Mode.Scale >= 0 &&
           ARM::isValidOffset(
               ARM::AddrMode(unsigned(ARM::AddrMode::Bytes) + Size),
               Mode.BaseOffs);
  }
  EVT VT = getValueType(DL, Ty, /*AllowUnknown=*/true);
  bool IsPlain =
      VT.isSimple() && (isTypeLegal(VT) || VT == MVT::i8 || VT == MVT::i16);
  MVT Accessed = IsPlain ? VT.getSimpleVT() : MVT::i32;
  const ARM::AccessForms &Forms =
      ST.isThumb1() ? ARM::getLowForms(Accessed, /*IsLoad=*/true)
                    : ARM::getLoadForms(Accessed);
  if (Mode.BaseGV || Mode.ScalableOffset)
    return false;
  if (Mode.Scale == 0 || (Mode.Scale == 1 && !Mode.HasBaseReg))
    return ARM::isValidOffset(ST.getOffsets(Forms.Mode), Mode.BaseOffs);
  if (Mode.BaseOffs || !Forms.Index || !Mode.HasBaseReg || VT == MVT::i64)
    return false;
  return Mode.Scale == 1 ||
         (ST.getOffsets(Forms.Mode) == ST.getOffsets(ARM::AddrMode::Imm12) &&
          isPowerOf2_64(Mode.Scale) &&
          Log2_64(Mode.Scale) <= ST.getLargestIndexShift());
}

bool ARMTargetLowering::isLegalICmpImmediate(int64_t Value) const {
  return ST.isThumb1() ? isUInt<8>(Value)
                       : ARM::getImmCompare(int32_t(Value)).has_value();
}

bool ARMTargetLowering::isLegalAddImmediate(int64_t Value) const {
  return ST.isThumb1() ? Value > -256 && Value < 256
                       : isLegalICmpImmediate(Value);
}

bool ARMTargetLowering::shouldConsiderGEPOffsetSplit() const {
  return ST.isThumb1();
}

bool ARMTargetLowering::isTruncateFree(Type *From, Type *To) const {
  return From->isIntegerTy(64) && To->isIntegerTy(32);
}

bool ARMTargetLowering::isTruncateFree(EVT From, EVT To) const {
  return From == MVT::i64 && To == MVT::i32;
}

bool ARMTargetLowering::shouldInsertFencesForAtomic(const Instruction *) const {
  return !ST.hasFeature(ARM::FeatureAcquire);
}

// The rest become loops around a compare-and-swap.
TargetLowering::AtomicExpansionKind
ARMTargetLowering::shouldExpandAtomicRMWInIR(AtomicRMWInst *I) const {
  unsigned Bits = I->getType()->getPrimitiveSizeInBits();
  return Bits <= 32 && (Bits == 0 || Bits >= getMinCmpXchgSizeInBits()) &&
                 !ST.isThumb1() && isel::isSimpleAtomicUpdate(I->getOperation())
             ? AtomicExpansionKind::None
             : AtomicExpansionKind::CmpXChg;
}

// Only an exclusive store writes a doubleword at once.
TargetLowering::AtomicExpansionKind
ARMTargetLowering::shouldExpandAtomicStoreInIR(StoreInst *I) const {
  return I->getValueOperand()->getType()->getPrimitiveSizeInBits() == 64
             ? AtomicExpansionKind::Expand
             : AtomicExpansionKind::None;
}
