// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Carries out call plans in machine instructions, for FastISel and GlobalISel.

#include "llvm/CodeGen/ISelCommon/CPU/MachineEmitter.h"
#include "llvm/CodeGen/ISelCommon/CPU/CPUTargetLowering.h"
#include "llvm/CodeGen/ISelCommon/CPU/FunctionInfo.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

using namespace llvm;
using namespace llvm::isel;

MachineEmitter::MachineEmitter(MachineFunction &MF, Predication Predicates)
    : InstrBuilder(MF, Predicates), TLI(CPUTargetLowering::get(MF)),
      WordVT(TLI.getPointerTy(MF.getDataLayout())) {}

MachineEmitter::~MachineEmitter() = default;

Register MachineEmitter::materialize(Source Value, MVT VT) {
  return Value.isImm() ? emitConstant(VT, Value.Imm) : Value.Reg;
}

// Each of these three serves only one way of holding an i64.
RegisterPair MachineEmitter::emitPairOperation(unsigned, ArrayRef<Register>,
                                               ArrayRef<Source>) {
  report_fatal_error("the target has no arithmetic on two registers");
}

RegisterPair MachineEmitter::emitAtomicPairLoad(Register, MachineMemOperand *) {
  report_fatal_error("the target has no atomic load of two registers");
}

Register MachineEmitter::emitWiden(Register, bool) {
  report_fatal_error("the target has no doubleword integer register");
}

Register MachineEmitter::emitThreadLocalCall(Register Descriptor) {
  Type *Pointer = PointerType::get(MF.getFunction().getContext(), 0);
  // The argument and the result are in the same register.
  CallPlan Plan = CallPlan::forResult(TLI, MF.getDataLayout(), Pointer,
                                      CallingConv::C, /*IsVarArg=*/false);
  Register Result;
  emitCall(MachineOperand::CreateES("__tls_get_addr"), Plan, Descriptor, Plan,
           Result);
  return Result;
}

MachineMemOperand *MachineEmitter::describe(MachinePointerInfo Where,
                                            bool IsStore, MVT VT) {
  return MF.getMachineMemOperand(
      Where, IsStore ? MachineMemOperand::MOStore : MachineMemOperand::MOLoad,
      VT.getStoreSize().getFixedValue(), Align(WordVT.getStoreSize()));
}

std::optional<Register> MachineEmitter::emitIntrinsic(Intrinsic::ID ID,
                                                      ArrayRef<Register> Args) {
  const TargetRegisterClass *WordClass = TLI.getRegClassFor(WordVT);
  switch (ID) {
  case Intrinsic::frameaddress:
    MF.getFrameInfo().setFrameAddressIsTaken(true);
    return copy(WordClass, TRI.getFrameRegister(MF));
  case Intrinsic::stacksave:
    return copy(WordClass, TLI.getStackPointerRegisterToSaveRestore());
  case Intrinsic::stackrestore:
    copy(TLI.getStackPointerRegisterToSaveRestore(), Args[0]);
    return Register();
  case Intrinsic::vastart:
    for (auto [I, Field] :
         enumerate(MF.getInfo<FunctionInfo>()->getVaListFields(MF)))
      emitStore(WordVT, emitAddress(Address::ofSlot(Field.first, Field.second)),
                Address::ofRegister(Args[0], I * WordVT.getStoreSize()),
                describe(MachinePointerInfo(), true, WordVT));
    return Register();
  default:
    return std::nullopt;
  }
}

Register MachineEmitter::receive(const CallPart &Part, Register Into) {
  if (Part.Regs.size() == 1)
    return Into ? copy(Into, Part.Regs[0])
                : copy(TLI.getRegClassFor(Part.VT), Part.Regs[0]);
  const TargetRegisterClass *WordClass = TLI.getRegClassFor(WordVT);
  Register Low = copy(WordClass, Part.Regs[0]);
  Register Whole = emitJoin(Low, copy(WordClass, Part.Regs[1]));
  return Into ? copy(Into, Whole) : Whole;
}

void MachineEmitter::storeIncomingWords(const CallPart &Part) {
  for (auto [I, Reg] : enumerate(Part.Regs))
    emitStore(WordVT, copy(TLI.getRegClassFor(WordVT), Reg),
              Address::ofSlot(Part.FrameIndex,
                              Part.Padding + I * WordVT.getStoreSize()),
              describe(MachinePointerInfo::getUnknownStack(MF), true, WordVT));
}

void MachineEmitter::emitFormals(const CallPlan &Plan,
                                 MutableArrayRef<Register> Parts) {
  auto MarkLive = [&](const CallPart &Part) {
    for (MCPhysReg Reg : Part.Regs) {
      MRI.addLiveIn(Reg);
      MBB->addLiveIn(Reg);
    }
  };
  for (auto [Part, Into] : zip_equal(Plan.Parts, Parts)) {
    MarkLive(Part);
    if (!Part.Flags.isByVal() && !Part.Regs.empty()) {
      Into = receive(Part, Into);
      continue;
    }
    storeIncomingWords(Part);
    Address Slot = Address::ofSlot(Part.FrameIndex);
    auto Where = MachinePointerInfo::getFixedStack(MF, Part.FrameIndex);
    Register Value =
        Part.Flags.isByVal()
            ? emitAddress(Slot)
            : emitLoad(Part.VT, Slot, describe(Where, false, Part.VT));
    Into = Into ? copy(Into, Value) : Value;
  }
  if (Plan.IsVarArg) {
    MarkLive(Plan.Unnamed);
    storeIncomingWords(Plan.Unnamed);
  }
}

void MachineEmitter::loadWords(ArrayRef<MCPhysReg> Regs, const Address &From,
                               Copies &Sent) {
  for (auto [I, Reg] : enumerate(Regs))
    Sent.emplace_back(Reg,
                      emitLoad(WordVT, From + I * WordVT.getStoreSize(),
                               describe(MachinePointerInfo(), false, WordVT)));
}

void MachineEmitter::send(const CallPart &Part, Register Value, Copies &Sent) {
  if (Part.Flags.isByVal()) {
    loadWords(Part.Regs, Address::ofRegister(Value), Sent);
  } else if (Part.Regs.size() == 1) {
    Sent.emplace_back(Part.Regs[0], Value);
  } else if (Part.Regs.size() == 2) {
    auto [Low, High] = emitSplit(Value);
    Sent.emplace_back(Part.Regs[0], Low);
    Sent.emplace_back(Part.Regs[1], High);
  }
}

void MachineEmitter::sendOnStack(const CallPart &Part, Register Value) {
  unsigned Word = WordVT.getStoreSize(), InRegs = Part.Regs.size() * Word;
  Address Slot = Address::ofRegister(TLI.getStackPointerRegisterToSaveRestore(),
                                     Part.Offset + int(InRegs));
  if (!Part.Flags.isByVal()) {
    auto Where = MachinePointerInfo::getStack(MF, Part.Offset);
    emitStore(Part.VT, Value, Slot, describe(Where, true, Part.VT));
    return;
  }
  Register To = emitAddress(Slot);
  emitCopyBlock(To, emitAddress(Address::ofRegister(Value, InRegs)),
                Part.StackBytes, Part.getCopyAlign(Align(Word)));
}

// The copies come last, so that no other instruction needs a register while the
// argument registers are taken.
MachineInstrBuilder
MachineEmitter::emitUsing(const Copies &Sent,
                          function_ref<MachineInstrBuilder()> Emit) {
  for (auto [Reg, Value] : Sent)
    copy(Reg, Value);
  MachineInstrBuilder MIB = Emit();
  for (auto [Reg, Value] : Sent)
    MIB.addReg(Reg, RegState::Implicit);
  return MIB;
}

void MachineEmitter::emitCall(const MachineOperand &Callee,
                              const CallPlan &ArgPlan, ArrayRef<Register> Args,
                              const CallPlan &ResultPlan,
                              MutableArrayRef<Register> Results) {
  MF.getFrameInfo().setHasCalls(true);
  MF.getFrameInfo().ensureMaxAlignment(ArgPlan.StackAlign);
  MF.getFrameInfo().setAdjustsStack(true);
  auto MarkFrame = [&](unsigned Opcode) {
    if (ArgPlan.StackSize)
      emit(Opcode).imm(ArgPlan.StackSize).imm(0).insert();
  };
  MarkFrame(TII.getCallFrameSetupOpcode());
  Copies Sent;
  for (auto [Part, Value] : zip_equal(ArgPlan.Parts, Args)) {
    send(Part, Value, Sent);
    if (Part.StackBytes)
      sendOnStack(Part, Value);
  }
  MachineInstrBuilder Call =
      emitUsing(Sent, [&] { return emitCallInstr(Callee, /*IsTail=*/false); });
  Call.addRegMask(TRI.getCallPreservedMask(MF, ArgPlan.Convention));
  MarkFrame(TII.getCallFrameDestroyOpcode());
  for (auto [Part, Into] : zip_equal(ResultPlan.Parts, Results)) {
    for (MCPhysReg Reg : Part.Regs)
      Call.addReg(Reg, RegState::ImplicitDefine);
    Into = receive(Part, Into);
  }
}

void MachineEmitter::emitTailCall(const MachineOperand &Callee,
                                  const CallPlan &ArgPlan,
                                  ArrayRef<Register> Args,
                                  bool ForwardUnnamed) {
  MachineFrameInfo &MFI = MF.getFrameInfo();
  MFI.setHasTailCall();
  Copies Sent;
  for (auto [Part, Value] : zip_equal(ArgPlan.Parts, Args)) {
    send(Part, Value, Sent);
    if (!Part.StackBytes || Part.InPlace)
      continue;
    int Slot = MFI.CreateFixedObject(Part.StackBytes, Part.Offset,
                                     /*IsImmutable=*/false);
    auto Where = MachinePointerInfo::getFixedStack(MF, Slot);
    emitStore(Part.VT, Value, Address::ofSlot(Slot),
              describe(Where, true, Part.VT));
  }
  if (ForwardUnnamed) {
    const CallPart &Unnamed = MF.getInfo<FunctionInfo>()->getFormals().Unnamed;
    loadWords(Unnamed.Regs,
              Address::ofSlot(Unnamed.FrameIndex, Unnamed.Padding), Sent);
  }
  emitUsing(Sent, [&] { return emitCallInstr(Callee, /*IsTail=*/true); });
}

void MachineEmitter::emitReturn(const CallPlan &Plan,
                                ArrayRef<Register> Parts) {
  Copies Sent;
  for (auto [Part, Value] : zip_equal(Plan.Parts, Parts))
    send(Part, Value, Sent);
  emitUsing(Sent, [&] { return emitReturnInstr(); });
}
