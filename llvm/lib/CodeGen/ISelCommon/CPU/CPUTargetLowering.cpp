// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Lowering decisions that hold on every CPU.

#include "llvm/CodeGen/ISelCommon/CPU/CPUTargetLowering.h"
#include "llvm/CodeGen/ISelCommon/CPU/FunctionInfo.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::isel;

bool CPUTargetLowering::returnsInRegisters(Type *Ty, CallingConv::ID Convention,
                                           bool IsVarArg,
                                           const DataLayout &DL) const {
  return none_of(CallPlan::forResult(*this, DL, Ty, Convention, IsVarArg).Parts,
                 [](const CallPart &Part) { return Part.Regs.empty(); });
}

// With a guard in IR, the StackProtector pass writes the checks itself and no
// selector has to.
Value *CPUTargetLowering::getIRStackGuard(IRBuilderBase &Builder) const {
  Module &M = *Builder.GetInsertBlock()->getModule();
  StringRef Name = M.getStackProtectorGuardSymbol();
  return M.getOrInsertGlobal(Name.empty() ? "__stack_chk_guard" : Name,
                             Builder.getPtrTy());
}

bool CPUTargetLowering::mayBeEmittedAsTailCall(const CallInst *Call) const {
  return Call->isTailCall();
}

Register CPUTargetLowering::getRegisterByName(const char *Name, LLT,
                                              const MachineFunction &MF) const {
  Register Reg = findVariable(Name, MF.getFunction());
  MF.getInfo<FunctionInfo>()->Variables.try_emplace(Reg);
  return Reg;
}

/// Upstream takes a reserved register for a constant unless it sees a write,
/// and takes a callee to leave it alone.
static void exposeVariable(MachineFunction &MF, Register Reg) {
  const MCInstrDesc &Kill =
      MF.getSubtarget().getInstrInfo()->get(TargetOpcode::KILL);
  BuildMI(MF.front(), MF.front().begin(), {}, Kill, Reg).addReg(Reg);
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (MI.isCall() || MI.isInlineAsm())
        MachineInstrBuilder(MF, MI)
            .addReg(Reg, RegState::Implicit)
            .addReg(Reg, RegState::ImplicitDefine);
}

// The size of the call frame decides which registers the frame reserves.
void CPUTargetLowering::finalizeLowering(MachineFunction &MF) const {
  for (auto &[Reg, IsExposed] : MF.getInfo<FunctionInfo>()->Variables)
    if (!std::exchange(IsExposed, true) &&
        holdsVariable(MF.getFunction(), Reg, /*Writes=*/true))
      exposeVariable(MF, Reg);
  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
  uint64_t Largest = 0;
  for (const MachineInstr &MI :
       MF.getRegInfo().def_instructions(getStackPointerRegisterToSaveRestore()))
    if (TII.isFrameSetup(MI))
      Largest = std::max<uint64_t>(Largest, TII.getFrameSize(MI));
  MF.getFrameInfo().setMaxCallFrameSize(Largest);
  TargetLowering::finalizeLowering(MF);
}

ArrayRef<AtomicUpdate> isel::getSimpleAtomicUpdates() {
  using namespace TargetOpcode;
  static constexpr AtomicUpdate Updates[] = {
      {AtomicRMWInst::Xchg, ISD::ATOMIC_SWAP, G_ATOMICRMW_XCHG},
      {AtomicRMWInst::Add, ISD::ATOMIC_LOAD_ADD, G_ATOMICRMW_ADD},
      {AtomicRMWInst::Sub, ISD::ATOMIC_LOAD_SUB, G_ATOMICRMW_SUB},
      {AtomicRMWInst::And, ISD::ATOMIC_LOAD_AND, G_ATOMICRMW_AND},
      {AtomicRMWInst::Or, ISD::ATOMIC_LOAD_OR, G_ATOMICRMW_OR},
      {AtomicRMWInst::Xor, ISD::ATOMIC_LOAD_XOR, G_ATOMICRMW_XOR}};
  return Updates;
}

bool isel::isSimpleAtomicUpdate(AtomicRMWInst::BinOp Operation) {
  return any_of(getSimpleAtomicUpdates(), [&](const AtomicUpdate &Update) {
    return Update.Operation == Operation;
  });
}
