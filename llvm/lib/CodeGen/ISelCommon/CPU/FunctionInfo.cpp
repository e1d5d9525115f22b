// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Gives formal arguments their stack objects.

#include "llvm/CodeGen/ISelCommon/CPU/FunctionInfo.h"
#include "llvm/CodeGen/ISelCommon/CPU/CPUTargetLowering.h"
#include "llvm/CodeGen/ISelCommon/CPU/MachineEmitter.h"
#include "llvm/CodeGen/MachineFrameInfo.h"

using namespace llvm;
using namespace llvm::isel;

FunctionInfo::FunctionInfo(const Function &F, const TargetSubtargetInfo *)
    : Formals(F.getCallingConv(), F.isVarArg()) {}

FunctionInfo::~FunctionInfo() = default;

const CallPlan &FunctionInfo::planFormals(MachineFunction &MF) {
  const Function &F = MF.getFunction();
  MachineFrameInfo &MFI = MF.getFrameInfo();
  Formals = CallPlan::forFormals(CPUTargetLowering::get(MF), F);

  // A musttail call overwrites the incoming slots.
  bool Immutable = Formals.StackSize == 0 || none_of(F, [](const auto &BB) {
                     return BB.getTerminatingMustTailCall();
                   });
  unsigned Word = MF.getDataLayout().getPointerSize();
  auto MakeAddressable = [&](CallPart &Part) {
    // There is no frame to store them in.
    if (F.hasFnAttribute(Attribute::Naked))
      Part.Regs = {};

    unsigned Size = Part.Regs.size() * Word + Part.StackBytes;
    Part.FrameIndex =
        MFI.CreateFixedObject(std::max(Size, Word), Part.Offset,
                              /*IsImmutable=*/false, /*isAliased=*/true);
  };
  for (CallPart &Part : Formals.Parts) {
    if (Part.Flags.isByVal())
      MakeAddressable(Part);
    else if (Part.StackBytes)
      Part.FrameIndex =
          MFI.CreateFixedObject(Part.StackBytes, Part.Offset, Immutable);
  }
  if (!F.isVarArg())
    return Formals;
  CallPart &Unnamed = Formals.Unnamed;
  MakeAddressable(Unnamed);
  VaListFields = {{Unnamed.FrameIndex, 0}};
  if (CPUTargetLowering::get(MF).savesUnnamedApart()) {
    int End = int(Unnamed.Padding + Unnamed.Regs.size() * Word);
    Unnamed.FrameIndex = MFI.CreateStackObject(
        std::max(End, 1), Align(2 * Word), /*isSpillSlot=*/false);
    VaListFields.insert(VaListFields.begin(),
                        {{Unnamed.FrameIndex, int(Unnamed.Padding)},
                         {Unnamed.FrameIndex, End}});
  }
  return Formals;
}

ArrayRef<std::pair<int, int>>
FunctionInfo::getVaListFields(MachineFunction &MF) {
  // Machine IR that was read from a file comes without the plan.
  if (VaListFields.empty())
    planFormals(MF);
  return VaListFields;
}

MachineEmitter &FunctionInfo::getEmitter(MachineFunction &MF) {
  if (!Emitter)
    Emitter = CPUTargetLowering::get(MF).createEmitter(MF);
  return *Emitter;
}
