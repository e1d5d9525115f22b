// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The translator makes constants and addresses in the entry block. This makes
// them anew in each block that uses them, in linear time.

#include "llvm/CodeGen/ISelCommon/Select/CommonPassConfig.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/IR/GlobalValue.h"

using namespace llvm;
using namespace TargetOpcode;

namespace {

/// The registers that stand for the entry block's, from some place on.
using Copies = SmallDenseMap<Register, Register, 8>;

} // namespace

static bool isCheap(const MachineInstr &MI) {
  if (MI.getOpcode() == G_GLOBAL_VALUE)
    return !MI.getOperand(1).getGlobal()->isThreadLocal();
  return is_contained({G_CONSTANT, G_FCONSTANT, G_FRAME_INDEX}, MI.getOpcode());
}

static void localize(MachineOperand &Use, MachineBasicBlock &MBB,
                     MachineBasicBlock::iterator Before, Copies &Made) {
  MachineFunction &MF = *MBB.getParent();
  MachineRegisterInfo &MRI = MF.getRegInfo();
  Register &Own = Made[Use.getReg()];
  if (!Own) {
    Own = MRI.cloneVirtualRegister(Use.getReg());
    MachineInstr *Clone = MF.CloneMachineInstr(MRI.getVRegDef(Use.getReg()));
    Clone->getOperand(0).setReg(Own);
    Clone->setDebugLoc(MBB.findDebugLoc(Before));
    MBB.insert(Before, Clone);
  }
  Use.setReg(Own);
}

void isel::CommonPassConfig::localizeConstants(MachineFunction &MF) {
  DenseSet<Register> Originals;
  for (const MachineInstr &MI : MF.front())
    if (isCheap(MI))
      Originals.insert(MI.getOperand(0).getReg());
  // A phi's input must be made before the call of an invoke.
  struct Exit {
    std::optional<MachineBasicBlock::iterator> Place;
    Copies Made;
  };
  DenseMap<MachineBasicBlock *, Exit> Exits;
  for (MachineBasicBlock &MBB : MF) {
    Copies Made;
    for (MachineInstr &MI : instructionsWithoutDebug(MBB.begin(), MBB.end())) {
      for (MachineOperand &Use : MI.all_uses()) {
        if (!Originals.contains(Use.getReg()))
          continue;
        if (!MI.isPHI()) {
          localize(Use, MBB, MI, Made);
          continue;
        }
        MachineBasicBlock &From = *(&Use)[1].getMBB();
        Exit &End = Exits[&From];
        if (!End.Place)
          End.Place = From.getFirstTerminatorForward();
        localize(Use, From, *End.Place, End.Made);
      }
    }
  }
}
