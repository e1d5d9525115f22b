// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// GlobalISel's arguments, calls and returns. Every value has a legal type, and
// meets the emitter in a register that has a class.

#include "AMDGPUSubtarget.h"
#include "Select/AMDGPUEmitter.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/CodeGen/GlobalISel/CallLowering.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

using namespace llvm;
using namespace AMDGPU;

namespace {

/// Emits where a MachineIRBuilder does.
struct CallEmitter : Emitter {
  explicit CallEmitter(MachineIRBuilder &B) : Emitter(B.getMF()), B(B) {
    setInsertPoint(B.getMBB(), B.getInsertPt());
    setDebugLoc(B.getDebugLoc());
  }

  SmallVector<Register, 8> createFor(ArrayRef<Register> Values) {
    return map_to_vector<8>(Values, [&](Register Value) {
      return create(/*Vector=*/true,
                    alignTo(MRI.getType(Value).getSizeInBits(), 32));
    });
  }
  SmallVector<Register, 8> send(ArrayRef<Register> Values) {
    SmallVector<Register, 8> Regs = createFor(Values);
    for (auto [Reg, Value] : zip(Regs, Values))
      copy(Reg, MRI.getType(Value) == Half
                    ? B.buildAnyExt(Word, Value).getReg(0)
                    : Value);
    return Regs;
  }
  void receive(ArrayRef<Register> Values, ArrayRef<Register> Regs) {
    for (auto [Reg, Value] : zip(Regs, Values))
      MRI.getType(Value) == Half ? B.buildTrunc(Value, B.buildCopy(Word, Reg))
                                 : B.buildCopy(Value, Reg);
  }

  static constexpr LLT Half = LLT::scalar(16), Word = LLT::scalar(32);
  MachineIRBuilder &B;
};

struct AMDGPUCallLowering final : CallLowering {
  using CallLowering::CallLowering;

  bool lowerFormalArguments(MachineIRBuilder &B, const Function &,
                            ArrayRef<ArrayRef<Register>> VRegs,
                            FunctionLoweringInfo &) const override {
    SmallVector<Register, 8> Values;
    for (ArrayRef<Register> Own : VRegs)
      append_range(Values, Own);
    CallEmitter Emitter(B);
    SmallVector<Register, 8> Regs = Emitter.createFor(Values);
    Emitter.emitFormals(Regs);
    Emitter.receive(Values, Regs);
    return true;
  }
  bool lowerReturn(MachineIRBuilder &B, const Value *, ArrayRef<Register> VRegs,
                   FunctionLoweringInfo &) const override {
    CallEmitter Emitter(B);
    Emitter.emitReturn(Emitter.send(VRegs));
    return true;
  }
  bool lowerCall(MachineIRBuilder &B, CallLoweringInfo &Info) const override;
};

} // namespace

bool AMDGPUCallLowering::lowerCall(MachineIRBuilder &B,
                                   CallLoweringInfo &Info) const {
  if (!Info.CB)
    return false;
  bool IsMarker = isMarker(Info.CB->getCalledOperand());
  SmallVector<Register, 8> Args;
  for (const ArgInfo &Arg : drop_begin(Info.OrigArgs, IsMarker))
    append_range(Args, Arg.Regs);
  ArrayRef<Register> Results = Info.OrigRet.Regs;
  CallEmitter Emitter(B);
  if (IsMarker) {
    Emitter.emitMarker(getPerformedOpcode(*Info.CB), Args, Results);
    return true;
  }
  Register Target = Info.Callee.isReg()
                        ? Emitter.send(Info.Callee.getReg())[0]
                        : Emitter.emit(SYMBOL).add(Info.Callee).def();
  SmallVector<Register, 8> Regs = Emitter.createFor(Results);
  Emitter.emitCall(Target, Emitter.send(Args), Regs);
  Emitter.receive(Results, Regs);
  return true;
}

std::shared_ptr<CallLowering> AMDGPUSubtarget::createCallLowering() const {
  return std::make_shared<AMDGPUCallLowering>(getTargetLowering());
}
