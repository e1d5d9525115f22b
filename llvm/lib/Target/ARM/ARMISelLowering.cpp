// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Legal types and operations, run-time routines, costs and inline assembly
// constraints. The IR legalizer reads the same tables as SelectionDAG's.

#include "ARMISelLowering.h"
#include "ARMSubtarget.h"
#include "ARMTargetMachine.h"
#include "Machine/ARMBuilder.h"
#include "Select/ARMEmitter.h"
#include "Select/ARMSelectionRules.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineJumpTableInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

ARMTargetLowering::ARMTargetLowering(const ARMTargetMachine &TM,
                                     const ARMSubtarget &ST)
    : CPUTargetLowering(TM), ST(ST) {
  Intrinsics = {getIntrinsicRows(), &ST};
  addRegisterClass(MVT::i32, &ARM::GPRRegClass);
  if (ST.hasVFP()) {
    addRegisterClass(MVT::f32, &ARM::SPRRegClass);
    addRegisterClass(MVT::f64, &ARM::DPRRegClass);
  }
  if (ST.hasNEON())
    addVectorClasses();
  computeRegisterProperties(ST.getRegisterInfo());
  setStackPointerRegisterToSaveRestore(ARM::SP);
  setMinFunctionAlignment(Align(ST.isThumb() ? 2 : 4));
  setMinStackArgumentAlignment(Align(4));
  setMaxAtomicSizeInBitsSupported(ST.isMClass() ? 32 : 64);
  // A table of halfwords has to reach past itself and a branch for each entry.
  if (ST.isThumb())
    setMaximumJumpTableSize(16384);
  setSchedulingPreference(Sched::RegPressure);
  MaxStoresPerMemcpy = MaxStoresPerMemmove = MaxStoresPerMemset = 8;

  setIntegerActions();
  setFloatActions();
  if (ST.hasNEON())
    setVectorActions();
  setRuntimeRoutines();
}

void ARMTargetLowering::setIntegerActions() {
  using namespace ISD;
  setOperationAction({ADDC, ADDE, SUBC, SUBE, ISD::ABS, BITREVERSE}, MVT::i32,
                     Legal);
  setOperationAction({TRAP, DEBUGTRAP}, MVT::Other, Legal);
  setOperationAction(
      {ROTL, CTPOP, MULHU, SREM, UREM, BR_CC, SELECT_CC, DYNAMIC_STACKALLOC},
      MVT::i32, Expand);
  setOperationAction({STACKSAVE, STACKRESTORE}, MVT::Other, Expand);
  setOperationAction(MULHS, MVT::i32, ST.hasDSP() ? Legal : Expand);
  setOperationAction(SIGN_EXTEND_INREG, MVT::i1, Expand);
  setLoadExtAction({EXTLOAD, ZEXTLOAD, SEXTLOAD}, MVT::i32, MVT::i1, Promote);
  setOperationAction({GlobalAddress, GlobalTLSAddress, ISD::BlockAddress,
                      ConstantPool, FRAMEADDR, CTTZ, SHL_PARTS, SRL_PARTS,
                      SRA_PARTS},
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
    setIndexedLoadAction({PRE_INC, POST_INC}, VT, Legal);
    setIndexedStoreAction({PRE_INC, POST_INC}, VT, Legal);
  }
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

std::string ARMTargetLowering::findUnsupported(const Function &F) const {
  if (ARMFrameLowering::isHandler(F, ST) &&
      (F.arg_size() || F.isVarArg() || !F.getReturnType()->isVoidTy()))
    return "an interrupt handler with arguments or a result";
  return ST.getUnsupported();
}

std::unique_ptr<isel::MachineEmitter>
ARMTargetLowering::createEmitter(MachineFunction &MF) const {
  return std::make_unique<ARMEmitter>(MF);
}

bool ARMTargetLowering::onlyMovesDoubles() const {
  return ST.hasVFP() && !ST.hasFP64();
}

/// The run-time ABI's routine keeps all but r0, r12, lr and the flags.
static void readThreadPointer(MachineInstr &Read, const ARMSubtarget &ST) {
  ARMBuilder B(Read);
  Register Result = Read.getOperand(0).getReg();
  if (unsigned Which = ST.getThreadRegister()) {
    B.emit(ARM::MRC_TP).imm(Which).def(Result);
    return;
  }
  MachineFrameInfo &Frame = Read.getMF()->getFrameInfo();
  Frame.setHasCalls(true);
  Frame.setAdjustsStack(true);
  MachineInstrBuilder Call =
      B.emit(ARM::BL).add(MachineOperand::CreateES("__aeabi_read_tp")).insert();
  for (MCPhysReg Reg : {ARM::R0, ARM::R12, ARM::CPSR})
    Call.addReg(Reg, RegState::ImplicitDefine);
  B.copy(Result, ARM::R0);
}

/// Only the pointers into the frame survive a jump back.
static void placeJump(MachineInstr &Jump, const ARMSubtarget &ST) {
  MachineFunction &MF = *Jump.getMF();
  ARMBuilder B(Jump);
  B.copy(ARM::R0, Jump.getOperand(Jump.getNumExplicitDefs()).getReg());
  if (Jump.getOpcode() == ARM::LONG_JUMP)
    return (void)B.emit(ARM::LONG_JUMP_R0).insert();
  MF.setExposesReturnsTwice(true);
  MCRegister Frame = ARMFrameLowering::getFramePointer(MF),
             Base = ARMFrameLowering::getBasePointer(MF);
  MachineInstrBuilder Set =
      B.emit(ARM::SET_JUMP_R0).imm(Frame).imm(Base).insert();
  auto Clobber = [&](MCRegister Reg) {
    Set.addReg(Reg, RegState::ImplicitDefine);
  };
  Clobber(ARM::CPSR);
  for (MCPhysReg Reg : ARM::GPRRegClass)
    if (Reg != Frame && Reg != Base && Reg != ARM::SP && Reg != ARM::PC &&
        (Reg != ARM::R9 || !ST.isR9Reserved()))
      Clobber(Reg);
  if (ST.hasVFP())
    for_each(ARM::DPRRegClass.getRegisters().take_front(ST.hasD32() ? 32 : 16),
             Clobber);
  B.copy(Jump.getOperand(0).getReg(), ARM::R0);
}

MachineBasicBlock *
ARMTargetLowering::EmitInstrWithCustomInserter(MachineInstr &MI,
                                               MachineBasicBlock *MBB) const {
  if (MI.getOpcode() == ARM::READ_TP)
    readThreadPointer(MI, ST);
  else
    placeJump(MI, ST);
  MI.eraseFromParent();
  return MBB;
}

// Few Thumb instructions take sp, so its copies must not be coalesced.
void ARMTargetLowering::finalizeLowering(MachineFunction &MF) const {
  SmallSetVector<MachineInstr *, 4> Copies;
  if (ST.isThumb())
    for (MachineInstr &MI : MF.getRegInfo().reg_nodbg_instructions(ARM::SP))
      if (MI.isCopy())
        Copies.insert(&MI);
  for (MachineInstr *Copy : Copies) {
    ARMBuilder(*Copy)
        .emit(ARM::MOVr)
        .use(Copy->getOperand(1).getReg())
        .def(Copy->getOperand(0).getReg());
    Copy->eraseFromParent();
  }
  CPUTargetLowering::finalizeLowering(MF);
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
  return Alignment >= 4 || (VT.isVector() && ST.hasNEON()) ||
         (VT.isScalarInteger() && ST.allowsUnalignedAccess());
}

bool ARMTargetLowering::isLegalAddressingMode(const DataLayout &DL,
                                              const AddrMode &Mode, Type *Ty,
                                              unsigned, Instruction *) const {
  EVT VT = getValueType(DL, Ty, /*AllowUnknown=*/true);
  bool IsPlain =
      VT.isSimple() && (isTypeLegal(VT) || VT == MVT::i8 || VT == MVT::i16);
  const ARM::AccessForms &Forms =
      ARM::getLoadForms(IsPlain ? VT.getSimpleVT() : MVT::i32);
  if (Mode.BaseGV || Mode.ScalableOffset)
    return false;
  if (Mode.Scale == 0 || (Mode.Scale == 1 && !Mode.HasBaseReg))
    return ARM::isValidOffset(ST.getOffsets(Forms.Mode), Mode.BaseOffs);
  if (Mode.BaseOffs || !Forms.Index || !Mode.HasBaseReg || VT == MVT::i64)
    return false;
  return Mode.Scale == 1 ||
         (Forms.Mode == ARM::AddrMode::Imm12 && isPowerOf2_64(Mode.Scale) &&
          Log2_64(Mode.Scale) <= ST.getLargestIndexShift());
}

bool ARMTargetLowering::isLegalICmpImmediate(int64_t Value) const {
  return ARM::getImmCompare(int32_t(Value)).has_value();
}

bool ARMTargetLowering::isLegalAddImmediate(int64_t Value) const {
  return isLegalICmpImmediate(Value);
}

bool ARMTargetLowering::isTruncateFree(Type *From, Type *To) const {
  return From->isIntegerTy(64) && To->isIntegerTy(32);
}

bool ARMTargetLowering::isTruncateFree(EVT From, EVT To) const {
  return From == MVT::i64 && To == MVT::i32;
}

// The rest become loops around a compare-and-swap.
TargetLowering::AtomicExpansionKind
ARMTargetLowering::shouldExpandAtomicRMWInIR(AtomicRMWInst *I) const {
  return I->getType()->getPrimitiveSizeInBits() <= 32 &&
                 isel::isSimpleAtomicUpdate(I->getOperation())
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

TargetLowering::ConstraintType
ARMTargetLowering::getConstraintType(StringRef Code) const {
  if (is_contained({"h", "l", "t", "w", "x"}, Code))
    return C_RegisterClass;
  if (is_contained({"Q", "Uq", "Uv"}, Code))
    return C_Memory;
  return TargetLowering::getConstraintType(Code);
}

std::pair<unsigned, const TargetRegisterClass *>
ARMTargetLowering::getRegForInlineAsmConstraint(const TargetRegisterInfo *TRI,
                                                StringRef Code, MVT VT) const {
  if (Code == "l" && ST.isThumb())
    return {0, &ARM::LowGPRRegClass};
  if (Code == "r" || Code == "l")
    return {0, &ARM::GPRRegClass};
  if (Code == "h" && ST.isThumb())
    return {0, &ARM::HighGPRRegClass};
  if (Code == "w" && VT.is128BitVector())
    return {0, ST.hasNEON() ? &ARM::QPRRegClass : nullptr};
  if (is_contained({"t", "w", "x"}, Code) && ST.hasVFP()) {
    if (VT.getSizeInBits() != 64)
      return {0, &ARM::SPRRegClass};
    return {0, Code == "w"   ? &ARM::DPRRegClass
               : Code == "t" ? &ARM::LowDPRRegClass
                             : &ARM::LowestDPRRegClass};
  }
  if (Code.equals_insensitive("{cc}"))
    return {ARM::CPSR, &ARM::CCRRegClass};

  constexpr std::pair<StringLiteral, MCPhysReg> Aliases[] = {
      {"{sb}", ARM::R9},  {"{sl}", ARM::R10}, {"{fp}", ARM::R11},
      {"{ip}", ARM::R12}, {"{r13}", ARM::SP}, {"{r14}", ARM::LR},
      {"{r15}", ARM::PC}};
  for (auto [Name, Reg] : Aliases)
    if (Code.equals_insensitive(Name))
      return {Reg, &ARM::GPRRegClass};
  auto [Reg, Class] =
      TargetLowering::getRegForInlineAsmConstraint(TRI, Code, VT);
  for (const TargetRegisterClass *Widest :
       {&ARM::GPRRegClass, &ARM::SPRRegClass, &ARM::DPRRegClass,
        &ARM::QPRRegClass})
    if (Widest->contains(Reg))
      Class = Widest;
  return {Reg, Class};
}

// A32's doubleword accesses take an even register and the next. So do Thumb's,
// where the second is left out.
ArrayRef<MCPhysReg> ARMTargetLowering::getAsmPairs(bool NamesBoth) const {
  static constexpr MCPhysReg Firsts[] = {ARM::R2, ARM::R0, ARM::R4, ARM::R8};
  return ArrayRef(Firsts).take_front(
      ST.isThumb() && NamesBoth ? 0 : 4 - ST.isR9Reserved());
}

bool ARMTargetLowering::holdsVariable(MCRegister Reg, bool) const {
  return Reg == ARM::R9 && ST.isR9Reserved();
}

bool ARMTargetLowering::isValidAsmImmediate(StringRef Code,
                                            int64_t Value) const {
  auto Fits = [&](uint32_t Bits) {
    return (ST.isThumb() ? ARM::encodeThumbImm
                         : ARM::encodeModifiedImm)(Bits) >= 0;
  };
  return StringSwitch<bool>(Code)
      .Case("I", Fits(Value))
      .Case("J", std::abs(Value) <= 4095)
      .Case("K", Fits(~Value))
      .Case("L", Fits(-Value))
      .Case("M", uint32_t(Value) <= 32 || isPowerOf2_32(Value))
      .Case("j", isUInt<16>(Value))
      .Default(false);
}
