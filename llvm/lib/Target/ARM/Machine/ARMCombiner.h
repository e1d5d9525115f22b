// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Improves what any selector has made, while each register has one definition.
// The selectors see one block, and only the immediates that A32 and Thumb-2
// share.

#ifndef LLVM_LIB_TARGET_ARM_MACHINE_ARMCOMBINER_H
#define LLVM_LIB_TARGET_ARM_MACHINE_ARMCOMBINER_H

#include "ARMSubtarget.h"
#include "Machine/ARMBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

namespace llvm::ARM {

/// Each rule looks at the instruction in hand, and returns whether it has
/// replaced that.
class Combiner : ARMBuilder {
public:
  explicit Combiner(MachineFunction &MF)
      : ARMBuilder(MF.front(), MF.front().begin(), {}),
        ST(getSubtarget<ARMSubtarget>()) {}
  void run();

private:
  static Register reg(const MachineInstr &MI, unsigned Index) {
    return MI.getOperand(Index).getReg();
  }
  static uint32_t imm(const MachineInstr &MI, unsigned Index) {
    return MI.getOperand(Index).getImm();
  }
  Register reg(unsigned Index) const { return reg(*Current, Index); }
  uint32_t imm(unsigned Index) const { return imm(*Current, Index); }
  static bool setsFlags(const MachineInstr &MI) {
    return MI.definesRegister(CPSR, nullptr);
  }
  /// The index of the first source.
  unsigned first() const { return Current->getNumExplicitDefs(); }

  // ARMCombineValues.cpp
  /// The instruction that makes \p Reg, if it always executes and its sources
  /// can be used anywhere.
  MachineInstr *getDef(Register Reg) const;
  /// The same, if it is in this block and would go with its one user.
  MachineInstr *getOwnDef(Register Reg) const;
  std::optional<uint32_t> getConstant(Register Reg) const;
  struct Masked {
    Register Value;
    uint32_t Mask;
  };
  std::optional<Masked> matchMask(const MachineInstr *MI) const;
  /// The bits of \p Reg that may be set.
  uint32_t getOnes(Register Reg) const;
  uint32_t getOnes(Register Reg, SmallVectorImpl<Register> &Open,
                   unsigned &Budget) const;

  // ARMCombiner.cpp
  bool isImmediate(uint32_t Value) const {
    return (ST.isThumb() ? encodeThumbImm : encodeModifiedImm)(Value) >= 0;
  }
  Register makeConstant(uint32_t Value);
  /// The new instruction has the same result and condition, and sets the flags
  /// if the old one did.
  bool become(isel::PendingInstr &New);
  bool become(Register Value);
  bool erase();
  void eraseIfDead(Register Reg);
  bool propagateCopy();
  bool combine();

  // ARMCombineArithmetic.cpp
  bool foldConstant();
  bool foldShift();
  bool foldExtension();
  bool simplifyMask(Masked And);
  bool extractField();
  bool insertField();
  bool multiplyByShifts();
  bool accumulateProduct();

  // ARMCombineAccesses.cpp
  bool narrowStore();
  bool scaleIndex();
  bool writeBack();

  // ARMCombineFlags.cpp
  /// What last set the flags, if it is near.
  MachineInstr *findSetter() const;
  /// What makes \p Reg a 1 or a 0, by the flags as they still are.
  MachineInstr *findBoolean(Register Reg) const;
  bool foldBoolean();
  bool simplifyTest(ArrayRef<MachineOperand *> Conditions);
  bool compareWithZero(ArrayRef<MachineOperand *> Conditions);
  bool readsCarry(const MachineInstr &Sum);
  bool shareFlags();
  bool simplifyComparison();
  bool isTestedHere(Register Boolean) const;
  bool simplifyChoice();
  bool predicateChoice();

  const ARMSubtarget &ST;
  MachineInstr *Current = nullptr;
};

} // namespace llvm::ARM

#endif
