// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The hardware does not wait for a load before it uses the register. This adds
// s_waitcnt, as late and as loose as the order of accesses allows. No result is
// still on its way at the end of a block, or at a call.

#include "AMDGPU.h"
#include "AMDGPUEmitter.h"
#include "AMDGPUFunctionInfo.h"
#include "AMDGPUSubtarget.h"
#include "llvm/CodeGen/MachineFunctionPass.h"

using namespace llvm;
using namespace AMDGPU;

namespace {

class Waiter : Emitter {
public:
  explicit Waiter(MachineFunction &MF)
      : Emitter(MF),
        Registers(*MF.getSubtarget<AMDGPUSubtarget>().getRegisterInfo()) {}

  void run();

private:
  /// The accesses of one unit, numbered from 1.
  struct Queue {
    unsigned Issued = 0, Done = 0, LastLoad = 0;
  };
  struct Load {
    Unit By = NoUnit;
    unsigned Number = 0;
  };

  void require(Counts &Needed, Load Pending) const;
  Counts findNeeds(const MachineInstr &MI) const;
  Counts findAllLoads() const;
  void wait(Counts Needed);
  void note(Counts Left);
  void issue(const MachineInstr &MI);

  const AMDGPURegisterInfo &Registers;
  Queue Queues[LocalMemory + 1];
  Load Loads[RegisterNumbers];
};

struct AMDGPUInsertWaits : MachineFunctionPass {
  static char ID;

  AMDGPUInsertWaits() : MachineFunctionPass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    Waiter(MF).run();
    return true;
  }
};

} // namespace

char AMDGPUInsertWaits::ID;
INITIALIZE_PASS(AMDGPUInsertWaits, "amdgpu-insert-waits",
                "Wait for AMDGPU's loads", false, false)

FunctionPass *llvm::createAMDGPUInsertWaitsPass() {
  return new AMDGPUInsertWaits();
}

/// The others may finish in any order.
static bool keepsOrder(Unit By) {
  return By == VectorMemory || By == LocalMemory;
}

constexpr Counts Everything = {0, Counts::AnyExport, 0};

void Waiter::require(Counts &Needed, Load Pending) const {
  const Queue &Own = Queues[Pending.By];
  if (Pending.Number <= Own.Done)
    return;
  unsigned Later = keepsOrder(Pending.By) ? Own.Issued - Pending.Number : 0;
  if (Pending.By == VectorMemory || Pending.By == FlatMemory)
    Needed.Vector = std::min({Needed.Vector, Later, Counts::AnyVector - 1});
  if (Pending.By != VectorMemory)
    Needed.Local = std::min({Needed.Local, Later, Counts::AnyLocal - 1});
}

Counts Waiter::findAllLoads() const {
  Counts Needed;
  for (Unit By : {ScalarMemory, VectorMemory, FlatMemory, LocalMemory})
    require(Needed, {By, Queues[By].LastLoad});
  return Needed;
}

Counts Waiter::findNeeds(const MachineInstr &MI) const {
  // A caller may assume that stores have finished too.
  if (MI.getOpcode() == S_BARRIER || MI.getOpcode() == S_SETPC_B64)
    return Everything;
  if (MI.getOpcode() == S_ENDPGM)
    return {};
  if (MI.isCall() || MI.isTerminator())
    return findAllLoads();
  Counts Needed;
  Unit Own = getUnit(MI.getDesc());
  for (const MachineOperand &Op : MI.operands()) {
    if (!Op.isReg())
      continue;
    auto [First, End] = Registers.getSpan(Op.getReg());
    for (const Load &Pending : ArrayRef(Loads).slice(First, End - First))
      if (Op.isUse() || Pending.By != Own || !keepsOrder(Own))
        require(Needed, Pending);
  }
  return Needed;
}

void Waiter::note(Counts Left) {
  for (Unit By : {ScalarMemory, VectorMemory, FlatMemory, LocalMemory}) {
    Queue &Own = Queues[By];
    bool IsDrained = (By == ScalarMemory || !Left.Vector) && !Left.Local;
    unsigned Count = By == VectorMemory ? Left.Vector : Left.Local;
    unsigned Any = By == VectorMemory ? Counts::AnyVector : Counts::AnyLocal;
    if (IsDrained)
      Own.Done = Own.Issued;
    else if (keepsOrder(By) && Count != Any && Own.Issued - Own.Done > Count)
      Own.Done = Own.Issued - Count;
  }
}

void Waiter::wait(Counts Needed) {
  if (Needed.encode() == Counts().encode())
    return;
  note(Needed);
  if (InsertPt != MBB->begin() &&
      std::prev(InsertPt)->getOpcode() == S_WAITCNT) {
    MachineOperand &Field = std::prev(InsertPt)->getOperand(0);
    Counts Old = Counts::decode(Field.getImm());
    return Field.setImm(Counts{std::min(Old.Vector, Needed.Vector),
                               std::min(Old.Export, Needed.Export),
                               std::min(Old.Local, Needed.Local)}
                            .encode());
  }
  emit(S_WAITCNT).imm(Needed.encode()).insert();
}

void Waiter::issue(const MachineInstr &MI) {
  if (MI.getOpcode() == S_WAITCNT)
    note(Counts::decode(MI.getOperand(0).getImm()));
  Unit By = getUnit(MI.getDesc());
  if (By < ScalarMemory)
    return;
  Queue &Own = Queues[By];
  ++Own.Issued;
  for (const MachineOperand &Def : MI.defs()) {
    auto [First, End] = Registers.getSpan(Def.getReg());
    std::fill(Loads + First, Loads + End, Load{By, Own.LastLoad = Own.Issued});
  }
}

void Waiter::run() {
  // A caller need not wait for the arguments that it loads.
  if (!AMDGPUFunctionInfo::get(MF).IsKernel) {
    setInsertPoint(MF.front(), MF.front().begin());
    wait({0, 0, 0});
  }
  for (MachineBasicBlock &Block : MF) {
    for (MachineInstr &MI : Block) {
      if (MI.isMetaInstruction())
        continue;
      setInsertPoint(MI);
      wait(findNeeds(MI));
      issue(MI);
    }
    setInsertPoint(Block, Block.end());
    if (Block.succ_empty())
      note(Everything);
    wait(findAllLoads());
  }
}
