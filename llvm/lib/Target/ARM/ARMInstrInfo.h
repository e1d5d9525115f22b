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
                         ArrayRef<MachineOperand> B) const override {
    return A[0].getImm() == B[0].getImm();
  }
  bool ClobbersPredicate(MachineInstr &MI,
                         std::vector<MachineOperand> &Clobbers,
                         bool) const override;
  bool isProfitableToIfCvt(MachineBasicBlock &, unsigned Cycles, unsigned,
                           BranchProbability) const override {
    return Cycles <= 3;
  }
  bool isProfitableToIfCvt(MachineBasicBlock &, unsigned TrueCycles, unsigned,
                           MachineBasicBlock &, unsigned FalseCycles, unsigned,
                           BranchProbability) const override {
    return TrueCycles + FalseCycles <= 4;
  }
  bool isProfitableToDupForIfCvt(MachineBasicBlock &, unsigned Cycles,
                                 BranchProbability) const override {
    return Cycles == 1;
  }

  // Flag-setting forms in place of comparisons with zero.
  bool analyzeCompare(const MachineInstr &MI, Register &Left, Register &Right,
                      int64_t &Mask, int64_t &Value) const override;
  bool optimizeCompareInstr(MachineInstr &Compare, Register Left, Register,
                            int64_t, int64_t,
                            const MachineRegisterInfo *MRI) const override;

private:
  unsigned getSymbolBytes(const MachineOperand &Symbol) const;

  const ARMSubtarget *ST = nullptr;
};

} // namespace llvm

#endif
