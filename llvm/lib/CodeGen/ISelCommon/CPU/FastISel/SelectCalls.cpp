// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// FastISel for arguments, calls, returns, exceptions and intrinsics.

#include "../../IR/IntrinsicRules.h"
#include "llvm/CodeGen/Analysis.h"
#include "llvm/CodeGen/FunctionLoweringInfo.h"
#include "llvm/CodeGen/ISelCommon/CPU/CPUFastISel.h"
#include "llvm/CodeGen/ISelCommon/CPU/CPUTargetLowering.h"
#include "llvm/CodeGen/ISelCommon/CPU/FunctionInfo.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/MC/MCContext.h"

using namespace llvm;
using namespace llvm::isel;

void CPUFastISel::selectFormals() {
  const CallPlan &Plan = MF->getInfo<FunctionInfo>()->planFormals(*MF);
  if (F.hasFnAttribute(Attribute::Naked) &&
      all_of(F.args(), std::mem_fn(&Argument::use_empty)))
    return;
  SmallVector<Register, 8> Regs(Plan.Parts.size());
  Emitter.emitFormals(Plan, Regs);
  unsigned First = 0;
  for (const Argument &Arg : F.args()) {
    if (Arg.hasByValAttr())
      FuncInfo.setArgumentFrameIndex(&Arg, Plan.Parts[First].FrameIndex);
    unsigned Count = countRegisters(Arg.getType());
    define(Arg,
           reorderWords(Arg.getType(), ArrayRef(Regs).slice(First, Count)));
    First += Count;
  }
}

CPUFastISel::Registers CPUFastISel::getArgument(const Value *V,
                                                ISD::ArgFlagsTy Flags) {
  return reorderWords(V->getType(), Flags.isSExt() || Flags.isZExt()
                                        ? getExtended(V, Flags.isSExt())
                                        : getRegs(V));
}

bool CPUFastISel::selectReturn(const ReturnInst &I) {
  Registers Regs;
  if (const Value *Result = I.getReturnValue()) {
    bool Signed = F.hasRetAttribute(Attribute::SExt);
    Regs = Signed || F.hasRetAttribute(Attribute::ZExt)
               ? getExtended(Result, Signed)
               : getRegs(Result);
  }
  Emitter.emitReturn(CallPlan::forResult(Lowering, DL, F.getReturnType(),
                                         F.getCallingConv(), F.isVarArg()),
                     reorderWords(F.getReturnType(), Regs));
  return true;
}

static bool wantsTailCall(const CallBase &Call, const TargetMachine &TM) {
  return Call.isMustTailCall() ||
         (Call.isTailCall() && isInTailCallPosition(Call, TM) &&
          !Call.getCaller()
               ->getFnAttribute("disable-tail-calls")
               .getValueAsBool());
}

bool CPUFastISel::selectCallSite(const CallBase &I) {
  if (const auto *Intrinsic = dyn_cast<IntrinsicInst>(&I))
    return selectIntrinsic(*Intrinsic);
  const Value *Target = I.getCalledOperand();
  if (const auto *Asm = dyn_cast<InlineAsm>(Target))
    return define(
        I, reorderWords(I.getType(),
                        Emitter.emitInlineAsm(*Asm, I, [&](unsigned ArgNo) {
                          return SmallVector<Register, 2>(
                              getArgument(I.getArgOperand(ArgNo), {}));
                        })));
  if (const auto *Call = dyn_cast<CallInst>(&I))
    diagnoseDontCall(*Call);

  CallPlan ArgPlan = CallPlan::forArguments(Lowering, I);
  CallPlan ResultPlan = CallPlan::forResult(
      Lowering, DL, I.getType(), ArgPlan.Convention, ArgPlan.IsVarArg);
  SmallVector<Register, 8> Args;
  while (Args.size() != ArgPlan.Parts.size()) {
    const CallPart &Part = ArgPlan.Parts[Args.size()];
    append_range(Args, getArgument(I.getArgOperand(Part.ArgNo), Part.Flags));
  }
  const auto *Global = dyn_cast<GlobalValue>(Target);
  MachineOperand Callee =
      Global && Global->getValueType()->isFunctionTy()
          ? MachineOperand::CreateGA(Global, 0)
          : MachineOperand::CreateReg(getReg(Target), /*isDef=*/false);

  if (wantsTailCall(I, TM) && ArgPlan.fitTailCall(*MF, &I, ResultPlan)) {
    Emitter.emitTailCall(Callee, ArgPlan, Args,
                         I.isMustTailCall() && ArgPlan.IsVarArg);
    LeftByTailCall = true;
    return true;
  }
  if (I.hasFnAttr(Attribute::ReturnsTwice))
    MF->setExposesReturnsTwice(true);
  SmallVector<Register, 2> Results(ResultPlan.Parts.size());
  Emitter.emitCall(Callee, ArgPlan, Args, ResultPlan, Results);
  return I.getType()->isVoidTy() ||
         define(I, reorderWords(I.getType(), Results));
}

bool CPUFastISel::selectInvoke(const InvokeInst &I) {
  auto EmitLabel = [&] {
    MCSymbol *Label = MF->getContext().createTempSymbol();
    Emitter.emitRaw(TargetOpcode::EH_LABEL).addSym(Label);
    return Label;
  };
  MCSymbol *Begin = EmitLabel();
  if (!selectCallSite(I))
    return false;
  MachineBasicBlock *Pad = getBlock(I.getUnwindDest());
  MF->addInvoke(Pad, Begin, EmitLabel());
  jump(getBlock(I.getNormalDest()));
  link(Pad);
  return true;
}

bool CPUFastISel::selectLandingPad(const LandingPadInst &I) {
  MachineBasicBlock *Pad = FuncInfo.MBB;
  Pad->setIsEHPad();
  Emitter.emitRaw(TargetOpcode::EH_LABEL).addSym(MF->addLandingPad(Pad));
  SmallVector<Register, 2> Regs;
  for (Register Reg :
       {TLI.getExceptionPointerRegister(F.getPersonalityFn()),
        TLI.getExceptionSelectorRegister(F.getPersonalityFn())}) {
    Pad->addLiveIn(Reg);
    Regs.push_back(Emitter.copy(TLI.getRegClassFor(WordVT), Reg));
  }
  return define(I, Regs);
}

bool CPUFastISel::selectIntrinsic(const IntrinsicInst &I) {
  Intrinsic::ID ID = I.getIntrinsicID();
  switch (ID) {
  case Intrinsic::lifetime_start:
  case Intrinsic::lifetime_end:
  case Intrinsic::dbg_label:
    return true;
  case Intrinsic::dbg_declare:
  case Intrinsic::dbg_value:
  case Intrinsic::dbg_assign: {
    const auto &Debug = cast<DbgVariableIntrinsic>(I);
    describeVariable(Debug.hasArgList() ? nullptr
                                        : Debug.getVariableLocationOp(0),
                     Debug.getVariable(), Debug.getExpression(),
                     I.getDebugLoc(), ID == Intrinsic::dbg_declare);
    return true;
  }
  case Intrinsic::threadlocal_address:
    return define(I, getRegs(I.getOperand(0)));
  case Intrinsic::read_register:
  case Intrinsic::read_volatile_register:
  case Intrinsic::write_register: {
    Register Fixed = TLI.getRegisterByName(
        CPUTargetLowering::getVariableName(I).data(), LLT(), *MF);
    return ID == Intrinsic::write_register
               ? bool(Emitter.copy(Fixed, getReg(I.getOperand(1))))
               : define(I, Emitter.copy(TLI.getRegClassFor(WordVT), Fixed));
  }
  case Intrinsic::eh_typeid_for:
    return define(
        I, Emitter.emitConstant(
               WordVT, MF->getTypeIDFor(ExtractTypeInfo(I.getOperand(0)))));
  case Intrinsic::stackprotector: {
    const Value *Slot = I.getOperand(1);
    int Index = FuncInfo.StaticAllocaMap.lookup(cast<AllocaInst>(Slot));
    MFI.setStackProtectorIndex(Index);
    Emitter.emitStore(WordVT, getReg(I.getOperand(0)), Address::ofSlot(Index),
                      nullptr);
    return true;
  }
  case Intrinsic::fshr: {
    Register Rotated = getReg(I.getOperand(0));
    Source By = getSources(I.getOperand(2), /*Signed=*/false)[0];
    By.Imm &= I.getType()->getIntegerBitWidth() - 1;
    return define(I,
                  emitBinary(ISD::ROTR, getValueVT(I.getType()), Rotated, By));
  }
  default:
    break;
  }

  if (unsigned Node = getIntrinsicRule(ID).Node) {
    if (!isa<MinMaxIntrinsic>(I))
      return selectUnary(I, Node);
    Register L = getReg(I.getOperand(0));
    return define(I, emitBinary(Node, getValueVT(I.getType()), L,
                                getSources(I.getOperand(1), true)[0]));
  }
  SmallVector<Register, 2> Args;
  for (unsigned N = 0; N != I.arg_size(); ++N)
    if (!I.paramHasAttr(N, Attribute::ImmArg))
      append_range(Args, getRegs(I.getArgOperand(N)));
  std::optional<Register> Result = Emitter.emitIntrinsic(ID, Args);
  return Result && (!*Result || define(I, *Result));
}
