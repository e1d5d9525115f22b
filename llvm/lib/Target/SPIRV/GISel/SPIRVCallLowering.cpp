// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// GlobalISel's arguments, calls and returns. Each value is copied to or from a
// register of its IR type's class, which tells its neighbours their bank.

#include "SPIRVSubtarget.h"
#include "Select/SPIRVSelectionRules.h"
#include "llvm/CodeGen/GlobalISel/CallLowering.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

using namespace llvm;

namespace {

/// Emits where a MachineIRBuilder does.
class CallEmitter : public SPIRV::Emitter {
public:
  explicit CallEmitter(MachineIRBuilder &B) : Emitter(B.getMF()) {
    setInsertPoint(B.getMBB(), B.getInsertPt());
    setDebugLoc(B.getDebugLoc());
  }

  /// A new register for each leaf of \p Ty.
  SmallVector<Register, 2> create(Type *Ty) {
    SmallVector<const TargetRegisterClass *, 2> Classes;
    MF.getSubtarget<SPIRVSubtarget>().getTargetLowering()->getClasses(
        Ty, MF.getDataLayout(), Classes);
    return to_vector<2>(
        map_range(Classes, [&](const TargetRegisterClass *Class) {
          return MRI.createVirtualRegister(Class);
        }));
  }

  void send(Type *Ty, ArrayRef<Register> Leaves,
            SmallVectorImpl<Register> &Sent) {
    for (auto [Typed, Leaf] : zip(create(Ty), Leaves))
      Sent.push_back(copy(Typed, Leaf));
  }
};

struct SPIRVCallLowering final : CallLowering {
  using CallLowering::CallLowering;

  bool lowerFormalArguments(MachineIRBuilder &B, const Function &F,
                            ArrayRef<ArrayRef<Register>> VRegs,
                            FunctionLoweringInfo &) const override;
  bool lowerReturn(MachineIRBuilder &B, const Value *Result,
                   ArrayRef<Register> VRegs,
                   FunctionLoweringInfo &) const override;
  bool lowerCall(MachineIRBuilder &B, CallLoweringInfo &Info) const override;
};

} // namespace

bool SPIRVCallLowering::lowerFormalArguments(MachineIRBuilder &B,
                                             const Function &F,
                                             ArrayRef<ArrayRef<Register>> VRegs,
                                             FunctionLoweringInfo &) const {
  CallEmitter Emitter(B);
  int64_t Index = 0;
  for (const Argument &Arg : F.args()) {
    SmallVector<Register, 2> Regs = Emitter.create(Arg.getType());
    // An argument of no size has no entry.
    if (Regs.empty())
      continue;
    for (auto [Typed, Leaf] : zip_equal(Regs, VRegs.front()))
      Emitter.copy(Leaf, Emitter.emit(SPIRV::ARGUMENT).imm(Index++).def(Typed));
    VRegs = VRegs.drop_front();
  }
  return true;
}

bool SPIRVCallLowering::lowerReturn(MachineIRBuilder &B, const Value *Result,
                                    ArrayRef<Register> VRegs,
                                    FunctionLoweringInfo &) const {
  CallEmitter Emitter(B);
  SmallVector<Register, 1> Sent;
  if (Result)
    Emitter.send(Result->getType(), VRegs, Sent);
  Emitter.emitReturn(Sent);
  return true;
}

bool SPIRVCallLowering::lowerCall(MachineIRBuilder &B,
                                  CallLoweringInfo &Info) const {
  if (!Info.Callee.isGlobal())
    return false;
  CallEmitter Emitter(B);
  SmallVector<Register, 8> Args;
  for (const ArgInfo &Arg : Info.OrigArgs)
    Emitter.send(Arg.Ty, Arg.Regs, Args);
  SmallVector<Register, 2> Results = Emitter.create(Info.OrigRet.Ty);
  Emitter.emitCall(Results.empty() ? Register() : Results[0],
                   Info.Callee.getGlobal(), Args);
  if (!Results.empty())
    Emitter.copy(Info.OrigRet.Regs[0], Results[0]);
  return true;
}

std::shared_ptr<CallLowering> SPIRVSubtarget::createCallLowering() const {
  return std::make_shared<SPIRVCallLowering>(getTargetLowering());
}
