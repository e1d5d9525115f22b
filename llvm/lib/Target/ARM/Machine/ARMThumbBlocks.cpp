// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Marks the targets of Thumb-2's indirect jumps, and puts conditional
// instructions in IT blocks.

#include "ARM.h"
#include "ARMSubtarget.h"
#include "Machine/ARMBuilder.h"
#include "Machine/ARMLiteralPool.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;

// clang passes one of these for -mrestrict-it, and the other for its opposite.
static cl::opt<bool> RestrictIT(
    "arm-restrict-it", cl::Hidden,
    cl::desc("Make only the IT blocks that ARMv8 does not deprecate"));
static cl::opt<bool> DefaultIT("arm-default-it", cl::Hidden,
                               cl::desc("Make any IT block"));

/// Whether the conditional \p MI needs a branch around it. ARMv8 deprecates an
/// IT that covers more than one instruction, a wide one, or one that has to do
/// with pc, the stack or a list of registers.
static bool isSkipped(const MachineInstr &MI, const ARMInstrInfo &TII) {
  using namespace ARM;
  return RestrictIT &&
         !(is_contained({MOVi, MOVr, MOVCCi, MOVCCr, ADDri, ADDrr, SUBri, SUBrr,
                         CMPri, CMPrr},
                        MI.getOpcode()) &&
           !MI.readsRegister(SP, nullptr) &&
           !MI.modifiesRegister(SP, nullptr) && TII.getEncodedSize(MI) == 2);
}

// An IT covers up to four instructions, each on one condition or its opposite.
// Only the last may jump.
static void addITBlocks(MachineBasicBlock &MBB, bool CoversBranches,
                        const ARMInstrInfo &TII) {
  MachineOperand *State = nullptr;
  for (MachineInstr &MI : MBB) {
    if (MI.isDebugInstr())
      continue;
    if (!TII.isPredicated(MI) ||
        (MI.getOpcode() == ARM::Bcc && !CoversBranches)) {
      State = nullptr;
      continue;
    }
    int64_t Code = MI.getOperand(MI.findFirstPredOperandIdx()).getImm();
    // The lowest bit that is set ends the mask.
    int64_t Old = State ? State->getImm() : 1, End = Old & -Old;
    if (isSkipped(MI, TII)) {
      ARMBuilder(MI)
          .emit(MI.isTerminator() ? ARM::SKIP_LAST : ARM::SKIP)
          .imm(Code)
          .insert();
    } else if (End != 1 && Old >> 5 == Code >> 1 && !RestrictIT) {
      State->setImm((Code & 1 ? Old : Old ^ End) | End >> 1);
    } else {
      State = &ARMBuilder(MI)
                   .emit(MI.isTerminator() ? ARM::IT_LAST : ARM::IT)
                   .imm(Code << 4 | 8)
                   .insert()
                   ->getOperand(0);
    }
    if (MI.isTerminator())
      State = nullptr;
  }
}

/// The printer marks the function's own entry.
static void markTargets(MachineBasicBlock &MBB) {
  auto Mark = [&](MachineBasicBlock::iterator Before) {
    ARMBuilder(MBB, Before, MBB.findDebugLoc(Before)).emit(ARM::BTI).insert();
  };
  if (MBB.hasAddressTaken() || MBB.isEHPad())
    Mark(MBB.SkipPHIsAndLabels(MBB.begin()));
  if (!MBB.getParent()->exposesReturnsTwice() ||
      MBB.getParent()->getSubtarget().hasFeature(ARM::FeatureNoPadAfterSetJump))
    return;
  // A call through a register might be to setjmp too.
  for (MachineInstr &MI : MBB) {
    if (!MI.isCall() || MI.isReturn())
      continue;
    const MachineOperand &Callee = MI.getOperand(0);
    const auto *Known =
        Callee.isGlobal() ? dyn_cast<Function>(Callee.getGlobal()) : nullptr;
    if (!Known || Known->hasFnAttribute(Attribute::ReturnsTwice))
      Mark(std::next(MI.getIterator()));
  }
}

void ARM::formITBlocks(MachineFunction &MF) {
  const auto &ST = MF.getSubtarget<ARMSubtarget>();
  if (!ST.isThumb() || ST.isThumb1())
    return;
  if (ARMFrameLowering::marksTargets(MF.getFunction()))
    for_each(MF, markTargets);
  // A conditional branch outside an IT block reaches 1 MiB. An IT adds at most
  // half.
  uint64_t Bytes = 0;
  for (const MachineBasicBlock &MBB : MF) {
    Bytes += MBB.getAlignment().value();
    for (const MachineInstr &MI : MBB)
      Bytes += ST.getInstrInfo()->getInstSizeInBytes(MI);
  }
  bool IsHuge = Bytes + Bytes / 2 + countLiteralBytes(MF) >= 1 << 20;
  for (MachineBasicBlock &MBB : MF)
    addITBlocks(MBB, IsHuge, *ST.getInstrInfo());
}
