// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Expands HVX's pseudos after allocation: zeros, and accesses to pairs and
// masks.

#include "HexagonSubtarget.h"
#include "Select/HexagonSelectionRules.h"

using namespace llvm;
using namespace llvm::Hexagon;

namespace {

/// Reaches the two vectors at the address of a pseudo.
class TwoVectors {
public:
  TwoVectors(HexagonBuilder &B, const MachineInstr &MI)
      : B(B), MI(MI),
        Bytes(B.getSubtarget<HexagonSubtarget>().getVectorBytes()) {
    reset();
  }

  /// Forgets any address that is in the scratch register.
  void reset() {
    Base = MI.getOperand(MI.mayLoad()).getReg();
    Offset = MI.getOperand(MI.mayLoad() + 1).getImm();
  }
  void load(MCRegister Reg, bool Second) { start(false, Second).def(Reg); }
  MachineInstrBuilder store(MCRegister Reg, bool Second) {
    return start(true, Second).use(Reg).insert();
  }

private:
  isel::PendingInstr start(bool IsStore, bool Second);

  HexagonBuilder &B;
  const MachineInstr &MI;
  const int64_t Bytes;
  Register Base;
  int64_t Offset = 0;
};

} // namespace

isel::PendingInstr TwoVectors::start(bool IsStore, bool Second) {
  MachineFunction &MF = *const_cast<MachineFunction *>(MI.getMF());
  const MachineMemOperand &Whole = **MI.memoperands_begin();
  MachineMemOperand::Flags Flags =
      (Whole.getFlags() & MachineMemOperand::MOVolatile) |
      (IsStore ? MachineMemOperand::MOStore : MachineMemOperand::MOLoad);
  VectorAccess Access(IsStore, Bytes, Whole.getAlign(), Bytes);
  if (!Access.findOffset(Offset + Second * Bytes))
    Base = B.emit(ADDi).use(Base).imm(std::exchange(Offset, 0)).def(Scratch);
  return B.emit(Access.Offset)
      .use(Base)
      .imm(*Access.findOffset(Offset + Second * Bytes))
      .mem(MF.getMachineMemOperand(
          Whole.getPointerInfo().getWithOffset(Second * Bytes), Flags, Bytes,
          Whole.getBaseAlign()));
}

/// A mask goes by way of v31, which is saved meanwhile.
static void accessMask(HexagonBuilder &B, const MachineInstr &MI) {
  TwoVectors Slot(B, MI);
  MachineInstrBuilder Save = Slot.store(V31, true);
  Save->getOperand(2).setIsUndef();
  if (MI.mayLoad())
    Slot.load(V31, false);
  B.emit(TFRI).imm(-1).def(Scratch);
  Slot.reset();
  if (MI.mayLoad()) {
    B.emit(V6_vandvrt).use(Scratch).use(V31).def(MI.getOperand(0).getReg());
  } else {
    B.emit(V6_vandqrt).use(Scratch).add(MI.getOperand(2)).def(V31);
    Slot.store(V31, false);
  }
  Slot.load(V31, true);
}

bool HexagonInstrInfo::expandVectorPseudo(HexagonBuilder &B,
                                          const MachineInstr &MI) {
  switch (MI.getOpcode()) {
  case VZERO:
  case VZEROPAIR: {
    Register Reg = MI.getOperand(0).getReg();
    MachineOperand Anything = MachineOperand::CreateReg(Reg, /*isDef=*/false);
    Anything.setIsUndef();
    B.emit(isPair(Reg) ? V6_vsubw_dv : V6_vxor)
        .add(Anything)
        .add(Anything)
        .def(Reg);
    return true;
  }
  case VLOADPAIR:
  case VSTOREPAIR: {
    TwoVectors Slot(B, MI);
    const MachineOperand &Pair = MI.getOperand(MI.mayLoad() ? 0 : 2);
    for (bool High : {false, true}) {
      if (MI.mayLoad())
        Slot.load(getHalf(Pair.getReg(), High), High);
      else // One half may hold nothing.
        Slot.store(getHalf(Pair.getReg(), High), High)
            .addReg(Pair.getReg(),
                    RegState::Implicit | getUndefRegState(Pair.isUndef()));
    }
    return true;
  }
  case VLOADMASK:
  case VSTOREMASK:
    accessMask(B, MI);
    return true;
  default:
    return false;
  }
}
