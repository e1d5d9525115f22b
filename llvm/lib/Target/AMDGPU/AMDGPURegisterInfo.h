// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Which registers may be allocated, and how their classes relate.

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUREGISTERINFO_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUREGISTERINFO_H

#include "AMDGPUConventions.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"

#define GET_REGINFO_HEADER
#include "AMDGPUGenRegisterInfo.inc"

namespace llvm {

namespace AMDGPU {

inline bool isVectorClass(const TargetRegisterClass &Class) {
  return Class.TSFlags & 1;
}

inline bool isAccumulatorClass(const TargetRegisterClass &Class) {
  return Class.TSFlags & 2;
}

/// The smallest class with room for \p Bits.
const TargetRegisterClass *getClass(bool Vector, unsigned Bits);
const TargetRegisterClass *getAccumulatorClass(unsigned Bits);
/// The index of one word of a tuple, or of two that start at an even one.
unsigned getSubRegister(unsigned First, unsigned Words = 1);
inline MCRegister getScalar(unsigned Number) { return S0 + Number; }
inline MCRegister getVector(unsigned Number) { return V0 + Number; }

} // namespace AMDGPU

struct AMDGPURegisterInfo final : AMDGPUGenRegisterInfo {
  AMDGPURegisterInfo();

  bool isVector(MCRegister Reg) const {
    return getEncodingValue(Reg) >= AMDGPU::FirstVector;
  }
  bool isAccumulator(MCRegister Reg) const {
    return getEncodingValue(Reg) >= AMDGPU::FirstAccumulator;
  }
  /// The encodings of the first word of \p Reg and of the one after its last.
  std::pair<unsigned, unsigned> getSpan(MCRegister Reg) const {
    return {getEncodingValue(Reg), getEncodingValue(Reg) + WordCounts[Reg]};
  }
  SmallVector<MCRegister, 4> getWords(MCRegister Reg) const;
  static ArrayRef<MCPhysReg> getKeptScalars();
  /// Those of the 32-bit \p Words that \p MF may write. Asking of each would
  /// visit every tuple that holds it.
  SmallVector<MCPhysReg, 16> findModified(const MachineFunction &MF,
                                          ArrayRef<MCPhysReg> Words) const;
  bool survivesCalls(MCRegister Reg) const;

  const MCPhysReg *getCalleeSavedRegs(const MachineFunction *MF) const override;
  const uint32_t *getCallPreservedMask(const MachineFunction &,
                                       CallingConv::ID) const override;
  BitVector getReservedRegs(const MachineFunction &MF) const override;
  bool eliminateFrameIndex(MachineBasicBlock::iterator It, int, unsigned Index,
                           RegScavenger *) const override;
  Register getFrameRegister(const MachineFunction &MF) const override;
  bool isDivergentRegClass(const TargetRegisterClass *Class) const override {
    return AMDGPU::isVectorClass(*Class);
  }
  const TargetRegisterClass *getConstrainedRegClassForOperand(
      const MachineOperand &Op, const MachineRegisterInfo &MRI) const override;
  bool shouldCoalesce(MachineInstr *Copy, const TargetRegisterClass *, unsigned,
                      const TargetRegisterClass *, unsigned,
                      const TargetRegisterClass *Joined,
                      LiveIntervals &) const override;

private:
  BitVector reserveBeyond(unsigned Scalars, unsigned Vectors,
                          unsigned Accumulators) const;

  uint8_t WordCounts[AMDGPU::NUM_TARGET_REGS] = {};
  mutable SmallDenseMap<std::tuple<unsigned, unsigned, unsigned>, BitVector>
      ReservedByLimits;
};

} // namespace llvm

#endif
