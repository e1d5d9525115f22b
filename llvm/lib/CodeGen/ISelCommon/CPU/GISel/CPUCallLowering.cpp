// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Converts between generic registers and the parts of a call plan.

#include "llvm/CodeGen/ISelCommon/CPU/CPUCallLowering.h"
#include "../Prepare/InlineAsm.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/ISelCommon/CPU/CPUTargetLowering.h"
#include "llvm/CodeGen/ISelCommon/CPU/FunctionInfo.h"
#include "llvm/CodeGen/ISelCommon/CPU/MachineEmitter.h"

using namespace llvm;
using namespace llvm::isel;

CPUCallLowering::CPUCallLowering(const CPUTargetLowering &TLI)
    : CallLowering(&TLI), Lowering(TLI) {}

static MachineEmitter &getEmitter(MachineIRBuilder &B) {
  MachineEmitter &Emitter =
      B.getMF().getInfo<FunctionInfo>()->getEmitter(B.getMF());
  Emitter.setInsertPoint(B.getMBB(), B.getInsertPt());
  Emitter.setDebugLoc(B.getDebugLoc());
  return Emitter;
}

/// Appends the parts of \p Leaf, each a \p VT.
static void toParts(MachineIRBuilder &B, Register Leaf, MVT VT,
                    ISD::ArgFlagsTy Flags, SmallVectorImpl<Register> &Parts) {
  LLT PartTy = LLT::scalar(VT.getSizeInBits());
  unsigned Bits = B.getMRI()->getType(Leaf).getSizeInBits();
  if (Bits == VT.getSizeInBits()) {
    Parts.push_back(Leaf);
  } else if (Bits < VT.getSizeInBits()) {
    unsigned Opcode = Flags.isSExt()   ? TargetOpcode::G_SEXT
                      : Flags.isZExt() ? TargetOpcode::G_ZEXT
                                       : TargetOpcode::G_ANYEXT;
    Parts.push_back(B.buildInstr(Opcode, {PartTy}, {Leaf}).getReg(0));
  } else {
    for (const MachineOperand &Part : B.buildUnmerge(PartTy, Leaf)->defs())
      Parts.push_back(Part.getReg());
    if (B.getDataLayout().isBigEndian())
      std::reverse(Parts.end() - Bits / VT.getSizeInBits(), Parts.end());
  }
}

static SmallVector<Register, 8>
toParts(MachineIRBuilder &B, const CallPlan &Plan, ArrayRef<Register> Leaves) {
  SmallVector<Register, 8> Parts;
  for (Register Leaf : Leaves) {
    const CallPart &Next = Plan.Parts[Parts.size()];
    toParts(B, Leaf, Next.VT, Next.Flags, Parts);
  }
  return Parts;
}

/// Has \p Receive fill a register for each part, and defines \p Leaves by them.
static void receive(MachineIRBuilder &B, const CallPlan &Plan,
                    ArrayRef<Register> Leaves,
                    function_ref<void(MutableArrayRef<Register>)> Receive) {
  MachineRegisterInfo &MRI = *B.getMRI();
  SmallVector<Register, 8> Parts;
  for (Register Leaf : Leaves) {
    unsigned Bits = MRI.getType(Leaf).getSizeInBits();
    unsigned PartBits = Plan.Parts[Parts.size()].VT.getSizeInBits();
    for (unsigned Low = 0; Low < Bits; Low += PartBits)
      Parts.push_back(Bits == PartBits ? Leaf
                                       : MRI.createGenericVirtualRegister(
                                             LLT::scalar(PartBits)));
  }
  Receive(Parts);

  size_t Next = 0;
  for (Register Leaf : Leaves) {
    unsigned Bits = MRI.getType(Leaf).getSizeInBits();
    const CallPart &Part = Plan.Parts[Next];
    size_t Count = divideCeil(Bits, Part.VT.getSizeInBits());
    Register First = Parts[Next];
    if (Count > 1) {
      if (B.getDataLayout().isBigEndian())
        std::reverse(&Parts[Next], &Parts[Next] + Count);
      B.buildMergeLikeInstr(Leaf, ArrayRef(Parts).slice(Next, Count));
    } else if (First != Leaf) {
      if (Part.Flags.isSExt() || Part.Flags.isZExt())
        First = B.buildAssertInstr(Part.Flags.isSExt()
                                       ? TargetOpcode::G_ASSERT_SEXT
                                       : TargetOpcode::G_ASSERT_ZEXT,
                                   MRI.getType(First), First, Bits)
                    .getReg(0);
      B.buildTrunc(Leaf, First);
    }
    Next += Count;
  }
}

bool CPUCallLowering::lowerFormalArguments(MachineIRBuilder &B,
                                           const Function &,
                                           ArrayRef<ArrayRef<Register>> VRegs,
                                           FunctionLoweringInfo &) const {
  MachineFunction &MF = B.getMF();
  const CallPlan &Plan = MF.getInfo<FunctionInfo>()->planFormals(MF);
  SmallVector<Register, 8> Leaves;
  for (ArrayRef<Register> Regs : VRegs)
    append_range(Leaves, Regs);
  receive(B, Plan, Leaves, [&](MutableArrayRef<Register> Parts) {
    getEmitter(B).emitFormals(Plan, Parts);
  });
  return true;
}

bool CPUCallLowering::lowerReturn(MachineIRBuilder &B, const Value *,
                                  ArrayRef<Register> VRegs,
                                  FunctionLoweringInfo &) const {
  const Function &F = B.getMF().getFunction();
  CallPlan Plan =
      CallPlan::forResult(Lowering, F.getDataLayout(), F.getReturnType(),
                          F.getCallingConv(), F.isVarArg());
  if (F.hasRetAttribute(Attribute::SExt))
    Plan.Parts[0].Flags.setSExt();
  if (F.hasRetAttribute(Attribute::ZExt))
    Plan.Parts[0].Flags.setZExt();
  SmallVector<Register, 8> Parts = toParts(B, Plan, VRegs);
  getEmitter(B).emitReturn(Plan, Parts);
  return true;
}

static void lowerInlineAsm(MachineIRBuilder &B, const InlineAsm &Asm,
                           const CallLowering::CallLoweringInfo &Info,
                           const CPUTargetLowering &TLI) {
  const CallBase &Call = *Info.CB;
  const DataLayout &DL = B.getDataLayout();
  SmallVector<Register, 4> Outputs =
      getEmitter(B).emitInlineAsm(Asm, Call, [&](unsigned ArgNo) {
        MVT VT =
            TLI.getSimpleValueType(DL, Call.getArgOperand(ArgNo)->getType());
        SmallVector<Register, 2> Parts;
        toParts(B, Info.OrigArgs[ArgNo].Regs[0], TLI.getRegisterType(VT), {},
                Parts);
        return Parts;
      });
  // Only the types of this plan's parts matter.
  CallPlan Shape =
      CallPlan::forResult(TLI, DL, Call.getType(), CallingConv::C, false);
  receive(B, Shape, Info.OrigRet.Regs, [&](MutableArrayRef<Register> Parts) {
    for (auto [Part, Output] : zip_equal(Parts, Outputs))
      getEmitter(B).copy(Part, Output);
  });
}

bool CPUCallLowering::lowerCall(MachineIRBuilder &B,
                                CallLoweringInfo &Info) const {
  // The IR legalizer makes all library calls.
  if (!Info.CB)
    return false;
  const CallBase &Call = *Info.CB;
  if (const InlineAsm *Asm = getMarkedAsm(Call)) {
    lowerInlineAsm(B, *Asm, Info, Lowering);
    return true;
  }

  CallPlan ArgPlan = CallPlan::forArguments(Lowering, Call);
  CallPlan ResultPlan =
      CallPlan::forResult(Lowering, B.getDataLayout(), Call.getType(),
                          Info.CallConv, Info.IsVarArg);
  SmallVector<Register, 8> Leaves;
  for (const ArgInfo &Arg : Info.OrigArgs)
    append_range(Leaves, Arg.Regs);
  SmallVector<Register, 8> Args = toParts(B, ArgPlan, Leaves);

  if ((Info.IsTailCall || Info.IsMustTailCall) &&
      ArgPlan.fitTailCall(B.getMF(), &Call, ResultPlan)) {
    getEmitter(B).emitTailCall(Info.Callee, ArgPlan, Args,
                               Info.IsMustTailCall && Info.IsVarArg);
    Info.LoweredTailCall = true;
    return true;
  }
  if (Call.hasFnAttr(Attribute::ReturnsTwice))
    B.getMF().setExposesReturnsTwice(true);
  receive(
      B, ResultPlan, Info.OrigRet.Regs, [&](MutableArrayRef<Register> Parts) {
        getEmitter(B).emitCall(Info.Callee, ArgPlan, Args, ResultPlan, Parts);
      });
  return true;
}
