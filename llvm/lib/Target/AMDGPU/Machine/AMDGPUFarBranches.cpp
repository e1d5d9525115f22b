// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A branch reaches 128 kB. One that may not get there goes by way of a block
// that adds to the program counter.

#include "AMDGPU.h"
#include "Select/AMDGPUEmitter.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

using namespace llvm;
using namespace AMDGPU;

static SmallVector<MachineInstr *, 4> findFarBranches(MachineFunction &MF) {
  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
  MF.RenumberBlocks();
  SmallVector<int64_t, 32> Starts = {0};
  for (const MachineBasicBlock &Block : MF) {
    Starts.push_back(Starts.back());
    for (const MachineInstr &MI : Block)
      Starts.back() += TII.getInstSizeInBytes(MI);
  }
  // A branch is at most this far from the end of its block.
  constexpr int64_t Reach = (1 << 17) - 64;
  SmallVector<MachineInstr *, 4> Far;
  for (MachineBasicBlock &Block : MF)
    for (MachineInstr &MI : Block.terminators())
      if (MI.isBranch() && MI.getOpcode() != FAR_BRANCH &&
          std::abs(Starts[MI.getOperand(0).getMBB()->getNumber()] -
                   Starts[Block.getNumber() + 1]) > Reach)
        Far.push_back(&MI);
  return Far;
}

static void extend(MachineInstr &Branch) {
  MachineBasicBlock &Block = *Branch.getParent();
  MachineFunction &MF = *Block.getParent();
  if (Branch.isUnconditionalBranch()) {
    Branch.setDesc(MF.getSubtarget().getInstrInfo()->get(FAR_BRANCH));
    return Branch.addRegisterDefined(SparePair);
  }
  Emitter B(MF);
  B.setInsertPoint(Block, Block.end());
  if (&Block.back() == &Branch)
    B.emit(S_BRANCH).block(Block.getNextNode()).insert();
  MachineBasicBlock *Target = Branch.getOperand(0).getMBB();
  MachineBasicBlock *Relay = MF.CreateMachineBasicBlock();
  MF.insert(std::next(Block.getIterator()), Relay);
  Block.ReplaceUsesOfBlockWith(Target, Relay);
  Relay->addSuccessorWithoutProb(Target);
  for (const auto &Live : Target->liveins())
    Relay->addLiveIn(Live);
  B.setInsertPoint(*Relay, Relay->end());
  B.emit(FAR_BRANCH).block(Target).insert()->addRegisterDefined(SparePair);
}

void AMDGPU::extendBranches(MachineFunction &MF) {
  for (auto Far = findFarBranches(MF); !Far.empty(); Far = findFarBranches(MF))
    for (MachineInstr *Branch : Far)
      extend(*Branch);
}
