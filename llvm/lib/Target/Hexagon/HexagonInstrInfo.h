// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Copies, spills, branches and predication.

#ifndef LLVM_LIB_TARGET_HEXAGON_HEXAGONINSTRINFO_H
#define LLVM_LIB_TARGET_HEXAGON_HEXAGONINSTRINFO_H

#include "Machine/HexagonBuilder.h"
#include "llvm/CodeGen/ISelCommon/CPU/CPUInstrInfo.h"

#define GET_INSTRINFO_HEADER
#include "HexagonGenInstrInfo.inc"

namespace llvm {

/// A condition is two operands: a predicate register, and whether it is
/// negated.
class HexagonInstrInfo : public isel::CPUInstrInfo<HexagonGenInstrInfo> {
public:
  HexagonInstrInfo()
      : CPUInstrInfo(Hexagon::ADJCALLSTACKDOWN, Hexagon::ADJCALLSTACKUP,
                     {Hexagon::JUMP_if, Hexagon::JUMP, 2}) {}

  static void store(HexagonBuilder &B, Register Reg, int Slot,
                    MachineFunction &MF);
  static void load(HexagonBuilder &B, Register Reg, int Slot,
                   MachineFunction &MF);
  /// Whether \p MI is sure to have a constant extender.
  static bool isExtended(const MachineInstr &MI);

  void copyPhysReg(MachineBasicBlock &MBB, MachineBasicBlock::iterator Before,
                   const DebugLoc &Loc, MCRegister To, MCRegister From,
                   bool) const override;
  void accessSlot(MachineBasicBlock &MBB, MachineBasicBlock::iterator Before,
                  const MachineOperand &Reg, int Slot,
                  const TargetRegisterClass &Class) const override;
  Register matchSlotAccess(const MachineInstr &MI, int &Slot,
                           bool IsLoad) const override;
  bool expandPostRAPseudo(MachineInstr &MI) const override;

  unsigned insertBranch(MachineBasicBlock &MBB, MachineBasicBlock *Taken,
                        MachineBasicBlock *Other, ArrayRef<MachineOperand> Cond,
                        const DebugLoc &Loc, int *) const override;
  bool
  reverseBranchCondition(SmallVectorImpl<MachineOperand> &Cond) const override;

  bool isPredicated(const MachineInstr &MI) const override;
  bool isPredicable(const MachineInstr &MI) const override;
  bool PredicateInstruction(MachineInstr &MI,
                            ArrayRef<MachineOperand> Cond) const override;
  bool ClobbersPredicate(MachineInstr &MI,
                         std::vector<MachineOperand> &Clobbers,
                         bool) const override;
  bool isProfitableToIfCvt(MachineBasicBlock &MBB, unsigned, unsigned,
                           BranchProbability) const override {
    return isWorthPredicating(MBB, 4);
  }
  bool isProfitableToIfCvt(MachineBasicBlock &IfTrue, unsigned, unsigned,
                           MachineBasicBlock &IfFalse, unsigned, unsigned,
                           BranchProbability) const override {
    return isWorthPredicating(IfTrue, 4) && isWorthPredicating(IfFalse, 4);
  }
  bool isProfitableToDupForIfCvt(MachineBasicBlock &MBB, unsigned,
                                 BranchProbability) const override {
    return isWorthPredicating(MBB, 2);
  }

private:
  // Machine/HexagonVectorPseudos.cpp
  static bool expandVectorPseudo(HexagonBuilder &B, const MachineInstr &MI);
  static bool isWorthPredicating(const MachineBasicBlock &MBB, unsigned Most);
};

} // namespace llvm

#endif
