// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Reserved and preserved registers, and the addresses of frame slots.

#include "AMDGPURegisterInfo.h"
#include "AMDGPUFunctionInfo.h"
#include "AMDGPUSubtarget.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

#define GET_REGINFO_TARGET_DESC
#include "AMDGPUGenRegisterInfo.inc"
#include "Select/AMDGPUEmitter.h"

using namespace llvm;
using namespace AMDGPU;

static_assert(S0 + 101 == S101 && V0 + 255 == V255 && A0 + 255 == A255);

const TargetRegisterClass *AMDGPU::getClass(bool Vector, unsigned Bits) {
  if (!Vector)
    return Bits <= 32    ? &SReg32RegClass
           : Bits <= 64  ? &SReg64RegClass
           : Bits <= 128 ? &SReg128RegClass
           : Bits <= 256 ? &SReg256RegClass
                         : &SReg512RegClass;
  static const TargetRegisterClass *const Short[] = {
      &VReg32RegClass, &VReg64RegClass, &VReg96RegClass, &VReg128RegClass};
  return Bits <= 128   ? Short[(Bits - 1) / 32]
         : Bits <= 256 ? &VReg256RegClass
         : Bits <= 288 ? &VReg288RegClass
         : Bits <= 512 ? &VReg512RegClass
                       : &VReg1024RegClass;
}

const TargetRegisterClass *AMDGPU::getAccumulatorClass(unsigned Bits) {
  static const TargetRegisterClass *const Classes[] = {
      &AReg32RegClass,  &AReg64RegClass,  &AReg128RegClass,
      &AReg256RegClass, &AReg512RegClass, &AReg1024RegClass};
  return Classes[Log2_32_Ceil(std::max(Bits, 32U) / 32)];
}

unsigned AMDGPU::getSubRegister(unsigned First, unsigned Words) {
  static constexpr unsigned Pairs[] = {sub0_sub1, sub2_sub3, sub4_sub5,
                                       sub6_sub7};
  static_assert(sub0 + 31 == sub31);
  return Words == 1 ? sub0 + First : Pairs[First / 2];
}

AMDGPURegisterInfo::AMDGPURegisterInfo()
    : AMDGPUGenRegisterInfo(ReturnAddressPair) {
  for (const TargetRegisterClass *Class : regclasses())
    for (MCPhysReg Reg : *Class)
      WordCounts[Reg] = getRegSizeInBits(*Class) / 32;
}

SmallVector<MCRegister, 4> AMDGPURegisterInfo::getWords(MCRegister Reg) const {
  if (WordCounts[Reg] == 1)
    return {Reg};
  SmallVector<MCRegister, 4> Words;
  for (unsigned I = 0; I != WordCounts[Reg]; ++I)
    Words.push_back(getSubReg(Reg, getSubRegister(I)));
  return Words;
}

ArrayRef<MCPhysReg> AMDGPURegisterInfo::getKeptScalars() {
  return ArrayRef(KeptScalars_SaveList).drop_back();
}

bool AMDGPURegisterInfo::survivesCalls(MCRegister Reg) const {
  return !MachineOperand::clobbersPhysReg(Kept_RegMask, Reg);
}

// Scalar registers are saved in lanes, along with those that are spilled.
const MCPhysReg *
AMDGPURegisterInfo::getCalleeSavedRegs(const MachineFunction *MF) const {
  static const MCPhysReg None = 0;
  const auto &Info = AMDGPUFunctionInfo::get(*MF);
  return Info.IsEntry ? &None
         : Info.UsesAccumulators && Info.Hardware.SinceCDNA2
             ? KeptWithAccumulators_SaveList
             : KeptVectors_SaveList;
}

const uint32_t *
AMDGPURegisterInfo::getCallPreservedMask(const MachineFunction &,
                                         CallingConv::ID) const {
  return Kept_RegMask;
}

BitVector AMDGPURegisterInfo::reserveBeyond(unsigned Scalars, unsigned Vectors,
                                            unsigned Accumulators) const {
  BitVector Reserved(getNumRegs());
  for (MCPhysReg Reg :
       {S0, S1, S2, S3, S26, S27, S28, S29, S32, S33, M0, EXEC_LO, EXEC_HI,
        FLAT_SCRATCH_LO, FLAT_SCRATCH_HI, TTMP7, TTMP8, TTMP9, NOTHING})
    markSuperRegs(Reserved, Reg);
  for (unsigned Reg = 1; Reg != getNumRegs(); ++Reg)
    if (getSpan(Reg).second > (isAccumulator(Reg)
                                   ? FirstAccumulator + Accumulators
                                   : FirstVector + Vectors))
      Reserved.set(Reg);
  if (Accumulators)
    markSuperRegs(Reserved, Relay);
  for (unsigned Number = Scalars; Number <= S101 - S0; ++Number)
    markSuperRegs(Reserved, getScalar(Number));
  return Reserved;
}

BitVector AMDGPURegisterInfo::getReservedRegs(const MachineFunction &MF) const {
  // Spilled scalars always find these free.
  constexpr unsigned SetAside = 2;
  const auto &Info = AMDGPUFunctionInfo::get(MF);
  unsigned Vectors = Info.IsLinear ? 0 : Info.VectorLimit - SetAside;
  unsigned Accumulators =
      Info.IsLinear || !Info.UsesAccumulators ? 0 : Info.AccumulatorLimit;
  BitVector &Usual =
      ReservedByLimits[{Info.ScalarLimit, Vectors, Accumulators}];
  if (Usual.empty())
    Usual = reserveBeyond(Info.ScalarLimit, Vectors, Accumulators);
  BitVector Reserved = Usual;
  for (MCRegister Reg : Info.Dedicated)
    markSuperRegs(Reserved, Reg);
  if (Info.RunsInQuads)
    for (MCRegister Reg : getWords(LivePair))
      markSuperRegs(Reserved, Reg);
  return Reserved;
}

Register AMDGPURegisterInfo::getFrameRegister(const MachineFunction &MF) const {
  // An entry point has one only for a debugger, and it is zero.
  if (AMDGPUFunctionInfo::get(MF).IsEntry)
    return MF.getVariableDbgInfo().empty() ? Register()
                                           : Register(FramePointer);
  return getFrameLowering(MF)->hasFP(MF) ? FramePointer : StackPointer;
}

bool AMDGPURegisterInfo::eliminateFrameIndex(MachineBasicBlock::iterator It,
                                             int, unsigned Index,
                                             RegScavenger *) const {
  MachineInstr &MI = *It;
  MachineFunction &MF = *MI.getMF();
  MachineOperand &Slot = MI.getOperand(Index);
  int64_t Offset = MF.getFrameInfo().getObjectOffset(Slot.getIndex());
  Register Base =
      AMDGPUFunctionInfo::get(MF).IsEntry ? Register() : getFrameRegister(MF);
  Emitter B(MF);
  B.setInsertPoint(MI);
  unsigned Scale = B.C.getStackScale();

  if (MI.getOpcode() == SLOT) {
    Register Result = MI.getOperand(0).getReg();
    if (Base && Scale != 1)
      Base = B.emit(S_LSHR_B32).use(Base).imm(Log2_32(Scale)).def(Result);
    if (!Base)
      B.emit(S_MOV_B32).imm(Offset).def(Result);
    else if (Offset || Base != Result)
      B.emit(S_ADD_U32).use(Base).imm(Offset).def(Result);
    MI.eraseFromParent();
    return true;
  }

  MachineOperand &Field = MI.getOperand(MI.getDesc().getNumOperands() - 2);
  Offset += Field.getImm();
  Field.setImm(Offset & maxUIntN(12));
  if (Offset != Field.getImm()) {
    int64_t Rest = (Offset - Field.getImm()) * Scale;
    if (Base)
      B.keepingSCC(
          [&] { B.emit(S_ADD_U32).use(Base).imm(Rest).def(SpareOffset); });
    else
      B.emit(S_MOV_B32).imm(Rest).def(SpareOffset);
    Base = SpareOffset;
  }
  if (Base)
    Slot.ChangeToRegister(Base, /*isDef=*/false);
  else
    Slot.ChangeToImmediate(0);
  return false;
}

const TargetRegisterClass *AMDGPURegisterInfo::getConstrainedRegClassForOperand(
    const MachineOperand &Op, const MachineRegisterInfo &MRI) const {
  return MRI.getRegClassOrNull(Op.getReg());
}

// Two scalars that no lane needs at once may both be needed by the wave.
bool AMDGPURegisterInfo::shouldCoalesce(MachineInstr *Copy,
                                        const TargetRegisterClass *, unsigned,
                                        const TargetRegisterClass *, unsigned,
                                        const TargetRegisterClass *Joined,
                                        LiveIntervals &) const {
  return isVectorClass(*Joined) ||
         AMDGPUFunctionInfo::get(*Copy->getMF()).IsLinear;
}

SmallVector<MCPhysReg, 16>
AMDGPURegisterInfo::findModified(const MachineFunction &MF,
                                 ArrayRef<MCPhysReg> Words) const {
  BitVector Written(RegisterNumbers);
  for (const MachineBasicBlock &Block : MF)
    for (const MachineInstr &MI : Block.instrs())
      for (const MachineOperand &Op : MI.operands())
        if (Op.isReg() && Op.isDef() && Op.getReg().isPhysical()) {
          auto [First, End] = getSpan(Op.getReg());
          Written.set(First, End);
        }
  const BitVector &Clobbered = MF.getRegInfo().getUsedPhysRegsMask();
  SmallVector<MCPhysReg, 16> Found;
  copy_if(Words, std::back_inserter(Found), [&](MCPhysReg Reg) {
    return Written[getSpan(Reg).first] || Clobbered[Reg];
  });
  return Found;
}
