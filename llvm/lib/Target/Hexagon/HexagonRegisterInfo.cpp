// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Reserved registers and frame index elimination.

#include "HexagonRegisterInfo.h"
#include "HexagonSubtarget.h"
#include "MCTargetDesc/HexagonForms.h"
#include "Machine/HexagonBuilder.h"

using namespace llvm;
using namespace llvm::Hexagon;

#define GET_REGINFO_TARGET_DESC
#include "HexagonGenRegisterInfo.inc"

HexagonRegisterInfo::HexagonRegisterInfo(const MCSubtargetInfo &STI)
    : HexagonGenRegisterInfo(LR, 0, 0, 0,
                             /*HwMode=*/Core(STI).VectorBytes == 64) {}

const MCPhysReg *
HexagonRegisterInfo::getCalleeSavedRegs(const MachineFunction *) const {
  return CSR_SaveList;
}

const uint32_t *
HexagonRegisterInfo::getCallPreservedMask(const MachineFunction &,
                                          CallingConv::ID) const {
  return CSR_RegMask;
}

BitVector
HexagonRegisterInfo::getReservedRegs(const MachineFunction &MF) const {
  BitVector Reserved(getNumRegs());
  for (MCRegister Reg : {Scratch, SP, FP, LR})
    markSuperRegs(Reserved, Reg);
  // c4 is the predicates.
  Reserved.set(C0, C31 + 1).reset(C4);
  if (HexagonFrameLowering::hasBasePointer(MF))
    markSuperRegs(Reserved, HexagonFrameLowering::getBasePointer(MF));
  if (MF.getSubtarget<HexagonSubtarget>().isR19Reserved())
    markSuperRegs(Reserved, R19);
  return Reserved;
}

bool HexagonRegisterInfo::isAsmClobberable(const MachineFunction &MF,
                                           MCRegister Reg) const {
  return Reg != SP && Reg != FP &&
         !(Reg == HexagonFrameLowering::getBasePointer(MF) &&
           HexagonFrameLowering::hasBasePointer(MF));
}

Register
HexagonRegisterInfo::getFrameRegister(const MachineFunction &MF) const {
  return getFrameLowering(MF)->hasFP(MF) ? FP : SP;
}

// An extender reaches any slot, except in a store of a constant, whose extender
// is for the constant, and in an access of HVX, which counts in vectors.
bool HexagonRegisterInfo::eliminateFrameIndex(MachineBasicBlock::iterator MI,
                                              int, unsigned Index,
                                              RegScavenger *) const {
  const MachineFunction &MF = *MI->getMF();
  MachineOperand &Slot = MI->getOperand(Index),
                 &Imm = MI->getOperand(Index + 1);
  Register Base;
  int64_t Unit = isVector(MI->getDesc())
                     ? MF.getSubtarget<HexagonSubtarget>().getVectorBytes()
                     : 1;
  int64_t Offset = Imm.getImm() * Unit +
                   getFrameLowering(MF)
                       ->getFrameIndexReference(MF, Slot.getIndex(), Base)
                       .getFixed();
  if (!MI->isPseudo()) {
    const Field &Place = getForm(MI->getOpcode()).Fields[Index + 1];
    if (!Place.IsExtendable && (Offset % Unit || !Place.fits(Offset / Unit)))
      Base = HexagonBuilder(*MI)
                 .emit(ADDi)
                 .use(Base)
                 .imm(std::exchange(Offset, 0))
                 .def(Scratch);
  }
  Slot.ChangeToRegister(Base, /*isDef=*/false);
  Imm.setImm(Offset / Unit);
  return false;
}
