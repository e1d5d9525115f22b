// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What the target-independent passes may do to ARM instructions.

#ifndef LLVM_LIB_TARGET_ARM_ARMINSTRINFO_H
#define LLVM_LIB_TARGET_ARM_ARMINSTRINFO_H

#include "MCTargetDesc/ARMBaseInfo.h"
#include "llvm/CodeGen/ISelCommon/CPU/CPUInstrInfo.h"

#define GET_INSTRINFO_HEADER
#include "ARMGenInstrInfo.inc"

namespace llvm {

class ARMSubtarget;
class LiveRegUnits;

namespace ARM {
CondCode getCondition(const MachineInstr &MI);
inline bool isSkip(const MachineInstr &MI) {
  return MI.getOpcode() == SKIP || MI.getOpcode() == SKIP_LAST;
}
/// How many instructions an IT, a VPT or a skip covers. Nothing may come
/// between them.
unsigned countCovered(const MachineInstr &MI);
bool leavesFlagsLive(const MachineBasicBlock &MBB);
/// Finds the condition of each instruction that reads the flags of \p Setter.
/// Fails if they are read in another way or another block, or could outlast a
/// conditional comparison.
bool findConditions(MachineInstr &Setter,
                    SmallVectorImpl<MachineOperand *> &Conditions);
/// Moves \p Live to before \p MI, which ends no register's life if it is
/// conditional.
void stepBack(LiveRegUnits &Live, const MachineInstr &MI);
/// Whether cbz or cbnz does all that these two do.
bool isZeroTest(const MachineInstr &Compare, const MachineInstr &Branch);
} // namespace ARM

/// A branch condition or a predicate is one operand: an ARM::CondCode.
/// Thumb-1's branches also have the two that they compare.
class ARMInstrInfo : public isel::CPUInstrInfo<ARMGenInstrInfo> {
public:
  ARMInstrInfo()
      : CPUInstrInfo(ARM::ADJCALLSTACKDOWN, ARM::ADJCALLSTACKUP,
                     {ARM::Bcc, ARM::B, 1}) {}

  void serve(const ARMSubtarget &Owner);

  // Copies, spills and pseudos.
  void copyPhysReg(MachineBasicBlock &MBB, MachineBasicBlock::iterator Before,
                   const DebugLoc &Loc, MCRegister To, MCRegister From,
                   bool Kill) const override;
  void accessSlot(MachineBasicBlock &MBB, MachineBasicBlock::iterator Before,
                  const MachineOperand &Reg, int Slot,
                  const TargetRegisterClass &Class) const override;
  Register matchSlotAccess(const MachineInstr &MI, int &Slot,
                           bool IsLoad) const override;
  bool isReallyTriviallyReMaterializable(const MachineInstr &MI) const override;
  bool expandPostRAPseudo(MachineInstr &MI) const override;
  /// The most that it can come to.
  unsigned getInstSizeInBytes(const MachineInstr &MI) const override;
  /// The same, given its registers as they are. A branch counts as narrow.
  unsigned getEncodedSize(const MachineInstr &MI) const;
  MCInst getNop() const override;

  // Branches.
  unsigned insertBranch(MachineBasicBlock &MBB, MachineBasicBlock *Taken,
                        MachineBasicBlock *Other, ArrayRef<MachineOperand> Cond,
                        const DebugLoc &Loc, int *) const override;
  bool
  reverseBranchCondition(SmallVectorImpl<MachineOperand> &Cond) const override;

  // If-conversion.
  bool isPredicated(const MachineInstr &MI) const override;
  bool isPredicable(const MachineInstr &MI) const override;
  bool PredicateInstruction(MachineInstr &MI,
                            ArrayRef<MachineOperand> Cond) const override;
  bool SubsumesPredicate(ArrayRef<MachineOperand> A,
                         ArrayRef<MachineOperand> B) const override;
  bool ClobbersPredicate(MachineInstr &MI,
                         std::vector<MachineOperand> &Clobbers,
                         bool) const override;
  bool isProfitableToIfCvt(MachineBasicBlock &MBB, unsigned Cycles, unsigned,
                           BranchProbability Runs) const override;
  bool isProfitableToIfCvt(MachineBasicBlock &, unsigned TrueCycles, unsigned,
                           MachineBasicBlock &, unsigned FalseCycles, unsigned,
                           BranchProbability) const override {
    return TrueCycles + FalseCycles <= 4;
  }
  bool isProfitableToDupForIfCvt(MachineBasicBlock &MBB, unsigned Cycles,
                                 BranchProbability) const override {
    return Cycles == 1 && !MBB.getParent()->getFunction().hasOptSize();
  }

  // Flag-setting forms in place of comparisons with zero.
  bool analyzeCompare(const MachineInstr &MI, Register &Left, Register &Right,
                      int64_t &Mask, int64_t &Value) const override;
  bool optimizeCompareInstr(MachineInstr &Compare, Register Left, Register,
                            int64_t, int64_t,
                            const MachineRegisterInfo *MRI) const override;

  /// Only with -g does a description follow each step of a prologue, and the
  /// code is not to differ.
  bool isSchedulingBoundary(const MachineInstr &MI,
                            const MachineBasicBlock *MBB,
                            const MachineFunction &MF) const override {
    return MI.getFlag(MachineInstr::FrameSetup) ||
           TargetInstrInfo::isSchedulingBoundary(MI, MBB, MF);
  }
  // SelectionDAG keeps loads of neighbouring words together.
  bool areLoadsFromSameBasePtr(SDNode *L, SDNode *R, int64_t &LeftOffset,
                               int64_t &RightOffset) const override;
  bool shouldScheduleLoadsNear(SDNode *, SDNode *, int64_t Low, int64_t High,
                               unsigned Count) const override {
    return High - Low == 4 * (Count + 1) && Count < 3;
  }

  // Machine/ARMOutline.cpp
  bool shouldOutlineFromFunctionByDefault(MachineFunction &MF) const override;
  bool isFunctionSafeToOutlineFrom(MachineFunction &MF,
                                   bool TakesShared) const override;
  outliner::InstrType getOutliningTypeImpl(MachineBasicBlock::iterator &MI,
                                           unsigned) const override;
  std::optional<outliner::OutlinedFunction> getOutliningCandidateInfo(
      std::vector<outliner::Candidate> &Places) const override;
  void
  buildOutlinedFrame(MachineBasicBlock &MBB, MachineFunction &MF,
                     const outliner::OutlinedFunction &Outlined) const override;
  MachineBasicBlock::iterator insertOutlinedCall(
      Module &, MachineBasicBlock &MBB, MachineBasicBlock::iterator &Before,
      MachineFunction &Callee, outliner::Candidate &Place) const override;

private:
  unsigned getSymbolBytes(const MachineInstr &Move) const;

  const ARMSubtarget *ST = nullptr;
};

} // namespace llvm

#endif
