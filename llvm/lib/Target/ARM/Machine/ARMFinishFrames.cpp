// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Tidies up once the blocks are in their order, after a frame has been made
// only on the paths that need it.

#include "ARM.h"
#include "ARMSubtarget.h"
#include "Machine/ARMBuilder.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/MC/MCDwarf.h"

using namespace llvm;
using namespace llvm::ARM;

/// A return may have been copied to just behind an epilogue.
static void joinReturn(MachineBasicBlock &MBB) {
  auto Return = MBB.getFirstTerminator();
  if (Return == MBB.end() || Return == MBB.begin() ||
      Return->getOpcode() != BX_RET)
    return;
  MachineInstr &Pop = *prev_nodbg(Return, MBB.begin());
  if (Pop.getOpcode() != POP || getCondition(Pop) != getCondition(*Return) ||
      Pop.explicit_operands().end()[-1].getReg() != LR)
    return;
  MachineInstrBuilder Joined =
      ARMBuilder(*Return).emitRaw(POP_RET).setMIFlags(Pop.getFlags());
  for (const MachineOperand &Op : drop_end(Pop.explicit_operands()))
    Joined.add(Op);
  Joined.addDef(PC);
  for (const MachineOperand &Op : Return->implicit_operands())
    if (Op.getReg() != LR)
      Joined.add(Op);
  Joined->clearKillInfo();
  Pop.eraseFromParent();
  Return->eraseFromParent();
}

/// The blocks that are entered with a frame.
static BitVector findFramed(MachineFunction &MF) {
  BitVector Framed(MF.getNumBlockIDs());
  for (auto It = df_begin(&MF); It != df_end(&MF); ++It) {
    if (It.getPathLength() == 1)
      continue;
    const MachineBasicBlock &From = *It.getPath(It.getPathLength() - 2);
    bool Has = Framed[From.getNumber()];
    for (const MachineInstr &MI : From)
      Has = MI.getFlag(MachineInstr::FrameSetup) ||
            (Has && !(MI.getFlag(MachineInstr::FrameDestroy) &&
                      getCondition(MI) == AL));
    Framed[It->getNumber()] = Has;
  }
  return Framed;
}

/// A debugger reads the call frame information from the top down, whatever the
/// branches do.
static void describeFrames(MachineFunction &MF) {
  std::vector<MCCFIInstruction> Prologue = MF.getFrameInstructions();
  std::vector<MCCFIInstruction> None = {MCCFIInstruction::cfiDefCfa(
      nullptr, MF.getSubtarget().getRegisterInfo()->getDwarfRegNum(SP, true),
      0)};
  for (const MCCFIInstruction &Step : Prologue)
    if (Step.getOperation() == MCCFIInstruction::OpOffset)
      None.push_back(
          MCCFIInstruction::createRestore(nullptr, Step.getRegister()));
  BitVector Framed = findFramed(MF);
  bool IsDescribed = false;
  for (MachineBasicBlock &MBB : MF) {
    ARMBuilder B(MBB, MBB.begin(), {});
    if (bool Has = Framed[MBB.getNumber()];
        std::exchange(IsDescribed, Has) != Has)
      for (const MCCFIInstruction &Step : Has ? Prologue : None)
        B.emitRaw(TargetOpcode::CFI_INSTRUCTION)
            .addCFIIndex(MF.addFrameInst(Step));
    IsDescribed |= any_of(MBB, [](const MachineInstr &MI) {
      return MI.getFlag(MachineInstr::FrameSetup);
    });
  }
}

void ARM::finishFrames(MachineFunction &MF) {
  const auto &ST = MF.getSubtarget<ARMSubtarget>();
  if (!ST.getFrameLowering()->enableShrinkWrapping(MF))
    return;
  if (ST.hasFeature(FeatureV5T))
    for_each(MF, joinReturn);
  if (!MF.getFrameInstructions().empty())
    describeFrames(MF);
}
