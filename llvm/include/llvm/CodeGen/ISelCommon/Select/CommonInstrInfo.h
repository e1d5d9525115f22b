// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What the instruction information of all targets with registers shares.

#ifndef LLVM_CODEGEN_ISELCOMMON_SELECT_COMMONINSTRINFO_H
#define LLVM_CODEGEN_ISELCOMMON_SELECT_COMMONINSTRINFO_H

#include "llvm/CodeGen/ISelCommon/Select/SymbolAccess.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

namespace llvm::isel {

template <class Generated> class CommonInstrInfo : public Generated {
public:
  using Generated::Generated;

  /// In place of a copy of one part of a cheap value to a physical register,
  /// upstream's coalescer makes the whole value, over whatever is beside it.
  bool isAsCheapAsAMove(const MachineInstr &MI) const override {
    if (!MI.isAsCheapAsAMove())
      return false;
    if (!MI.getNumExplicitDefs() || !MI.getOperand(0).getReg().isVirtual())
      return true;
    const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
    Register Value = MI.getOperand(0).getReg();
    const TargetRegisterClass *Class = MRI.getRegClassOrNull(Value);
    return !Class || !Class->HasDisjunctSubRegs ||
           none_of(MRI.use_nodbg_operands(Value), [](const MachineOperand &Op) {
             return Op.getSubReg() && Op.getParent()->isCopy() &&
                    Op.getParent()->getOperand(0).getReg().isPhysical();
           });
  }

  void storeRegToStackSlot(MachineBasicBlock &MBB,
                           MachineBasicBlock::iterator Before, Register Reg,
                           bool Kill, int Slot,
                           const TargetRegisterClass *Class,
                           const TargetRegisterInfo *, Register) const final {
    accessSlot(MBB, Before, MachineOperand::CreateReg(Reg, false, false, Kill),
               Slot, *Class);
  }
  void loadRegFromStackSlot(MachineBasicBlock &MBB,
                            MachineBasicBlock::iterator Before, Register Reg,
                            int Slot, const TargetRegisterClass *Class,
                            const TargetRegisterInfo *, Register) const final {
    accessSlot(MBB, Before, MachineOperand::CreateReg(Reg, true), Slot, *Class);
  }
  Register isLoadFromStackSlot(const MachineInstr &MI, int &Slot) const final {
    return matchSlotAccess(MI, Slot, /*IsLoad=*/true);
  }
  Register isStoreToStackSlot(const MachineInstr &MI, int &Slot) const final {
    return matchSlotAccess(MI, Slot, /*IsLoad=*/false);
  }

  // Machine IR's spelling of SymbolAccess.
  std::pair<unsigned, unsigned>
  decomposeMachineOperandsTargetFlags(unsigned Flags) const final {
    return {Flags, 0};
  }
  ArrayRef<std::pair<unsigned, const char *>>
  getSerializableDirectMachineOperandTargetFlags() const final {
    static constexpr std::pair<unsigned, const char *> Names[] = {
        {PCRelative, "pcrel"},
        {BaseRelative, "sbrel"},
        {ThroughGOT, "got"},
        {ThreadOffset, "tpoff"},
        {ThreadOffsetThroughGOT, "gottpoff"},
        {ThreadDescriptor, "tlsgd"}};
    return Names;
  }

private:
  /// Reloads \p Reg if it is a definition, and spills it if not.
  virtual void accessSlot(MachineBasicBlock &MBB,
                          MachineBasicBlock::iterator Before,
                          const MachineOperand &Reg, int Slot,
                          const TargetRegisterClass &Class) const = 0;
  /// The register that \p MI moves from or to the whole of a slot.
  virtual Register matchSlotAccess(const MachineInstr &MI, int &Slot,
                                   bool IsLoad) const = 0;
};

} // namespace llvm::isel

#endif
