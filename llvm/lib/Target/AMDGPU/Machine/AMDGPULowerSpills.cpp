// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Turns spills into instructions. A vector register goes to an accumulator that
// is to spare, or to the frame. A scalar goes to a lane of a vector register
// that is otherwise unused, or by way of one to the frame when those run out.
// Callee-saved scalars are spilled too.

#include "AMDGPU.h"
#include "AMDGPUFunctionInfo.h"
#include "AMDGPUSubtarget.h"
#include "Select/AMDGPUEmitter.h"
#include "llvm/CodeGen/ISelCommon/IR/Refusals.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineFunction.h"

using namespace llvm;
using namespace AMDGPU;

namespace {

class SpillLowerer : Emitter {
public:
  explicit SpillLowerer(MachineFunction &MF)
      : Emitter(MF), Info(AMDGPUFunctionInfo::get(MF)),
        Frame(MF.getFrameInfo()),
        Registers(*MF.getSubtarget<AMDGPUSubtarget>().getRegisterInfo()) {}

  void run();

private:
  void saveKeptScalars();
  void assignLanes();
  bool findAccumulators(const MachineInstr &MI);
  void moveLanes(const MachineInstr &MI,
                 function_ref<MCRegister(unsigned)> Holder, unsigned First);
  void lower(const MachineInstr &MI);

  AMDGPUFunctionInfo &Info;
  MachineFrameInfo &Frame;
  const AMDGPURegisterInfo &Registers;
  /// The lanes of the holders are numbered as one run.
  SmallVector<MCRegister, 4> Holders;
  DenseMap<int, unsigned> FirstLanes;
  MCRegister Carrier;
  /// The first accumulator of each slot that has some, and the first of those
  /// that are left.
  DenseMap<int, unsigned> FirstAccumulators;
  unsigned NextAccumulator = 0;
};

} // namespace

void SpillLowerer::saveKeptScalars() {
  MachineBasicBlock &Entry = MF.front(), &Exit = MF.back();
  if (Exit.empty() || Exit.back().getOpcode() != S_SETPC_B64)
    return;
  for (MCPhysReg Reg :
       Registers.findModified(MF, AMDGPURegisterInfo::getKeptScalars())) {
    int Slot = Frame.CreateSpillStackObject(4, Align(4));
    Entry.addLiveIn(Reg);
    TII.storeRegToStackSlot(Entry, Entry.begin(), Reg, /*isKill=*/true, Slot,
                            &SReg32RegClass, &TRI, {});
    TII.loadRegFromStackSlot(Exit, Exit.back(), Reg, Slot, &SReg32RegClass,
                             &TRI, {});
  }
}

void SpillLowerer::assignLanes() {
  SmallVector<int, 16> Slots;
  unsigned Next = MF.getSubtarget().getFrameLowering()->hasFP(MF),
           Wanted = Next;
  for (int Slot = 0; Slot != Frame.getObjectIndexEnd(); ++Slot) {
    if (Frame.getStackID(Slot) == TargetStackID::SGPRSpill &&
        !Frame.isDeadObjectIndex(Slot)) {
      Slots.push_back(Slot);
      Wanted += Frame.getObjectSize(Slot) / 4;
    }
  }
  for (unsigned Number = 0;
       Number != Info.VectorLimit && Holders.size() * C.WaveSize < Wanted;
       ++Number)
    if (MCRegister Reg = getVector(Number);
        (!Frame.hasCalls() || Registers.survivesCalls(Reg)) &&
        !(Reg == Relay && Info.UsesAccumulators) &&
        !MRI.isPhysRegUsed(Reg, /*SkipRegMaskTest=*/true))
      Holders.push_back(Reg);
  // The allocator leaves enough, but inline assembly may name any register.
  if (Holders.size() * C.WaveSize < Wanted && Holders.size() <= Next) {
    isel::diagnose(MF.getFunction(),
                   "inline assembly leaves no vector register for the spills "
                   "of scalar ones",
                   {});
    Holders.resize(Next + 1, getVector(0));
  }
  if (!Info.IsEntry)
    for (MCRegister Reg : concat<MCRegister>(Holders, Info.Dedicated))
      Info.WholeWave.emplace_back(Reg,
                                  Frame.CreateSpillStackObject(4, Align(4)));
  if (Holders.size() * C.WaveSize < Wanted)
    Carrier = Holders.pop_back_val();

  for (int Slot : Slots) {
    unsigned Words = Frame.getObjectSize(Slot) / 4;
    if (Next + Words > Holders.size() * C.WaveSize) {
      Frame.setStackID(Slot, TargetStackID::Default);
      Frame.setObjectSize(Slot, 4);
      continue;
    }
    FirstLanes[Slot] = std::exchange(Next, Next + Words);
    Frame.RemoveStackObject(Slot);
  }
}

/// Returns whether the slot of a vector's spill has accumulators.
bool SpillLowerer::findAccumulators(const MachineInstr &MI) {
  int Slot = MI.getOperand(1).getIndex();
  unsigned Words = Frame.getObjectSize(Slot) / 4;
  if (FirstAccumulators.contains(Slot))
    return true;
  if (NextAccumulator + Words > Info.AccumulatorLimit)
    return false;
  FirstAccumulators[Slot] =
      std::exchange(NextAccumulator, NextAccumulator + Words);
  Info.UsesAccumulators = true;
  return true;
}

void SpillLowerer::moveLanes(const MachineInstr &MI,
                             function_ref<MCRegister(unsigned)> Holder,
                             unsigned First) {
  MCRegister Reg = MI.getOperand(0).getReg();
  for (auto [Index, Word] : enumerate(Registers.getWords(Reg))) {
    unsigned Lane = First + Index;
    if (MI.getOpcode() == RELOAD) {
      emit(V_READLANE_B32).use(Holder(Lane)).imm(Lane % C.WaveSize).def(Word);
      continue;
    }
    MachineInstrBuilder Write = emit(V_WRITELANE_B32)
                                    .use(Word)
                                    .imm(Lane % C.WaveSize)
                                    .insert({Holder(Lane)});
    Write->getOperand(1).setIsUndef(MI.getOperand(0).isUndef());
    // Part of a tuple may be undefined.
    if (Word != Reg && !MI.getOperand(0).isUndef())
      Write.addReg(Reg, RegState::Implicit);
  }
}

void SpillLowerer::lower(const MachineInstr &MI) {
  bool Stores = MI.getOpcode() == SPILL;
  Register Reg = MI.getOperand(0).getReg();
  const MachineOperand &Slot = MI.getOperand(1);
  SmallVector<MCRegister, 4> Words = Registers.getWords(Reg);
  if (Registers.isVector(Reg) && findAccumulators(MI)) {
    MCRegister Next = A0 + FirstAccumulators[Slot.getIndex()];
    for (MCRegister Word : Words) {
      TII.copyPhysReg(*MBB, InsertPt, Loc, Stores ? Next : Word,
                      Stores ? Word : Next, /*KillSrc=*/false);
      Next = Next + 1;
    }
    return;
  }
  if (Stores)
    (Registers.isVector(Reg) ? Info.VectorSpills : Info.ScalarSpills) +=
        Words.size();
  if (Registers.isVector(Reg)) {
    for (auto [Index, Word] : enumerate(Words))
      emitFrameAccess(*this, Stores, Word, Slot, 4 * Index);
    return;
  }
  if (auto Found = FirstLanes.find(Slot.getIndex()); Found != FirstLanes.end())
    return moveLanes(
        MI, [&](unsigned Lane) { return Holders[Lane / C.WaveSize]; },
        Found->second);
  auto Carry = [&] { moveLanes(MI, [&](unsigned) { return Carrier; }, 0); };
  if (Stores)
    Carry();
  withLanes(*this, int64_t(maxUIntN(Words.size())),
            [&] { emitFrameAccess(*this, Stores, Carrier, Slot); });
  if (!Stores)
    Carry();
}

void SpillLowerer::run() {
  if (!Info.IsEntry)
    saveKeptScalars();
  assignLanes();
  // A caller's and a callee's accumulators are not known.
  if (!Info.IsEntry || Frame.hasCalls())
    NextAccumulator = Info.AccumulatorLimit;
  for (unsigned Number = NextAccumulator;
       Info.UsesAccumulators && Number != Info.AccumulatorLimit; ++Number)
    if (MRI.isPhysRegUsed(A0 + Number))
      NextAccumulator = Number + 1;
  for (MachineBasicBlock &Block : MF) {
    for (MachineInstr &MI : make_early_inc_range(Block)) {
      if (MI.getOpcode() != SPILL && MI.getOpcode() != RELOAD)
        continue;
      setInsertPoint(MI);
      lower(MI);
      MI.eraseFromParent();
    }
  }
  for (int Slot : make_first_range(FirstAccumulators))
    Frame.RemoveStackObject(Slot);
}

void AMDGPU::lowerSpills(MachineFunction &MF) { SpillLowerer(MF).run(); }
