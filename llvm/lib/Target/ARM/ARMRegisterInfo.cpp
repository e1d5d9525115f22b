// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Reserved registers and frame index elimination.

#include "ARMRegisterInfo.h"
#include "ARMSubtarget.h"
#include "Machine/ARMBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/VirtRegMap.h"

using namespace llvm;

#define GET_REGINFO_TARGET_DESC
#include "ARMGenRegisterInfo.inc"

const MCPhysReg *
ARMRegisterInfo::getCalleeSavedRegs(const MachineFunction *MF) const {
  const Function &F = MF->getFunction();
  if (F.getCallingConv() == CallingConv::SwiftTail)
    return CSR_SwiftTail_SaveList;
  if (F.getAttributes().hasAttrSomewhere(Attribute::Nest))
    return CSR_SwiftError_SaveList;
  return MF->getSubtarget<ARMSubtarget>().isMClass() &&
                 ARMFrameLowering::maySign(F)
             ? CSR_Signed_SaveList
             : CSR_AAPCS_SaveList;
}

const uint32_t *
ARMRegisterInfo::getCallPreservedMask(const MachineFunction &,
                                      CallingConv::ID Convention) const {
  if (Convention == CallingConv::SwiftTail)
    return CSR_SwiftTail_RegMask;
  return Convention >= ARM::NonSecure ? CSR_NonSecure_RegMask
                                      : CSR_AAPCS_RegMask;
}

const uint32_t *ARMRegisterInfo::getNoPreservedMask() const {
  return CSR_None_RegMask;
}

BitVector ARMRegisterInfo::getReservedRegs(const MachineFunction &MF) const {
  const auto &ST = MF.getSubtarget<ARMSubtarget>();
  BitVector Reserved(getNumRegs());
  for (MCRegister Reg : {ARM::SP, ARM::PC, ARM::ZR, ARM::FPSCR_NZCV})
    Reserved.set(Reg);
  if (ST.getFrameLowering()->CPUFrameLowering::hasFP(MF) ||
      MF.getFunction().getFnAttribute("frame-pointer").getValueAsString() ==
          "reserved")
    markSuperRegs(Reserved, ARMFrameLowering::getFramePointer(MF));
  if (ARMFrameLowering::hasBasePointer(MF))
    markSuperRegs(Reserved, ARMFrameLowering::getBasePointer(MF));
  if (ST.isR9Reserved())
    markSuperRegs(Reserved, ARM::R9);
  if (MF.getFunction().hasFnAttribute(ARM::HandlesSwiftErrors))
    markSuperRegs(Reserved, ARM::R8);
  if (!ST.hasD32())
    Reserved.set(ARM::D16, ARM::D31 + 1)
        .set(ARM::Q8, ARM::Q15 + 1)
        .set(ARM::QQ4, ARM::QQ7 + 1);
  return Reserved;
}

const TargetRegisterClass *
ARMRegisterInfo::getPointerRegClass(const MachineFunction &MF, unsigned) const {
  return MF.getSubtarget().getTargetLowering()->getRegClassFor(MVT::i32);
}

const TargetRegisterClass *
ARMRegisterInfo::getLargestLegalSuperClass(const TargetRegisterClass *Class,
                                           const MachineFunction &MF) const {
  for (const TargetRegisterClass *Widest :
       {getPointerRegClass(MF, 0), &ARM::DPRRegClass, &ARM::QPRRegClass})
    if (Widest->hasSubClass(Class))
      return Widest;
  return Class;
}

unsigned
ARMRegisterInfo::getRegisterCostTableIndex(const MachineFunction &MF) const {
  return MF.getSubtarget<ARMSubtarget>().isThumb() &&
         MF.getFunction().hasOptSize();
}

bool ARMRegisterInfo::getRegAllocationHints(Register Reg,
                                            ArrayRef<MCPhysReg> Order,
                                            SmallVectorImpl<MCPhysReg> &Hints,
                                            const MachineFunction &MF,
                                            const VirtRegMap *Assigned,
                                            const LiveRegMatrix *Matrix) const {
  TargetRegisterInfo::getRegAllocationHints(Reg, Order, Hints, MF, Assigned,
                                            Matrix);
  auto [Kind, Other] = MF.getRegInfo().getRegAllocationHint(Reg);
  if (!Kind || !Assigned)
    return false;
  for (MCPhysReg Own : Order) {
    if (Own < ARM::R0 || Own > ARM::R11 ||
        (Own - ARM::R0) % 2 != (Kind == OddOfPair) || is_contained(Hints, Own))
      continue;
    MCRegister Mate = Kind == OddOfPair ? Own - 1 : Own + 1;
    if (Assigned->hasPhys(Other) ? Assigned->getPhys(Other) == Mate
                                 : !MF.getRegInfo().isReserved(Mate))
      Hints.push_back(Own);
  }
  return false;
}

bool ARMRegisterInfo::isAsmClobberable(const MachineFunction &MF,
                                       MCRegister Reg) const {
  return !MF.getRegInfo().isReserved(Reg);
}

Register ARMRegisterInfo::getFrameRegister(const MachineFunction &MF) const {
  return getFrameLowering(MF)->hasFP(MF) ? ARMFrameLowering::getFramePointer(MF)
                                         : ARM::SP;
}

// The stack pointer is the base only where it stays put, so its adjustment is
// always zero.
bool ARMRegisterInfo::eliminateFrameIndex(MachineBasicBlock::iterator MI, int,
                                          unsigned Index,
                                          RegScavenger *) const {
  MachineFunction &MF = *MI->getMF();
  MachineOperand &Slot = MI->getOperand(Index),
                 &Imm = MI->getOperand(Index + 1);
  Register Base;
  int64_t Offset = getFrameLowering(MF)
                       ->getFrameIndexReference(MF, Slot.getIndex(), Base)
                       .getFixed() +
                   Imm.getImm();

  // arm-thumb1-expand fits the offset.
  if (MF.getSubtarget<ARMSubtarget>().isThumb1()) {
    Slot.ChangeToRegister(Base, /*isDef=*/false);
    Imm.setImm(Offset);
    return false;
  }
  if (MI->getOpcode() == ARM::ADDri) {
    ARMBuilder(*MI).addImmediate(MI->getOperand(0).getReg(), Base, Offset);
    MI->eraseFromParent();
    return true;
  }
  int64_t Folded =
      ARM::getFoldableOffset(MF.getSubtarget<ARMSubtarget>().getOffsets(
                                 ARM::getAddrMode(MI->getDesc())),
                             Offset);
  if (Folded != Offset) {
    Register Scratch = MF.getRegInfo().createVirtualRegister(&ARM::GPRRegClass);
    ARMBuilder(*MI).addImmediate(Scratch, Base, Offset - Folded);
    Base = Scratch;
  }
  Slot.ChangeToRegister(Base, /*isDef=*/false);
  Imm.setImm(Folded);
  return false;
}
