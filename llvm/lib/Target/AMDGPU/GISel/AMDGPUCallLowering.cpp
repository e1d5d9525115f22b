// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// GlobalISel's arguments, calls and returns. Every value has a legal type, and
// gets its place after selection.

#include "AMDGPUSubtarget.h"
#include "Select/AMDGPUEmitter.h"
#include "llvm/CodeGen/GlobalISel/CallLowering.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

using namespace llvm;
using namespace AMDGPU;

namespace {

/// Emits where a MachineIRBuilder does.
struct CallEmitter : Emitter {
  explicit CallEmitter(MachineIRBuilder &B) : Emitter(B.getMF()) {
    setInsertPoint(B.getMBB(), B.getInsertPt());
    setDebugLoc(B.getDebugLoc());
  }

  void take(ArrayRef<Register> Regs, bool IsVector) {
    for (Register Reg : Regs)
      emitTake(Reg, IsVector || MRI.getType(Reg) == LLT::scalar(1));
  }
};

struct AMDGPUCallLowering final : CallLowering {
  using CallLowering::CallLowering;

  bool lowerFormalArguments(MachineIRBuilder &B, const Function &,
                            ArrayRef<ArrayRef<Register>> VRegs,
                            FunctionLoweringInfo &) const override {
    for (ArrayRef<Register> Regs : VRegs)
      CallEmitter(B).take(Regs, /*IsVector=*/true);
    return true;
  }
  bool lowerReturn(MachineIRBuilder &B, const Value *, ArrayRef<Register> VRegs,
                   FunctionLoweringInfo &) const override {
    CallEmitter(B).emitReturn(VRegs);
    return true;
  }
  bool lowerCall(MachineIRBuilder &B, CallLoweringInfo &Info) const override;
};

} // namespace

bool AMDGPUCallLowering::lowerCall(MachineIRBuilder &B,
                                   CallLoweringInfo &Info) const {
  if (!Info.CB)
    return false;
  unsigned Opcode = getPerformedOpcode(*Info.CB);
  SmallVector<Register, 8> Args;
  if (Opcode == S_SWAPPC_B64)
    Args.push_back(Info.Callee.isReg()
                       ? Info.Callee.getReg()
                       : B.buildGlobalValue(LLT::pointer(FlatSpace, 64),
                                            Info.Callee.getGlobal())
                             .getReg(0));
  for (const ArgInfo &Arg : drop_begin(Info.OrigArgs, Opcode != S_SWAPPC_B64))
    append_range(Args, Arg.Regs);
  CallEmitter Emitter(B);
  Emitter.emitPerform(Opcode, Args);
  if (!Info.OrigRet.Ty->isVoidTy())
    Emitter.take(Info.OrigRet.Regs, hasVectorResults(Opcode));
  return true;
}

std::shared_ptr<CallLowering> AMDGPUSubtarget::createCallLowering() const {
  return std::make_shared<AMDGPUCallLowering>(getTargetLowering());
}
