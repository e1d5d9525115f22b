// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The features in force for a function, and the objects that depend on them.

#ifndef LLVM_LIB_TARGET_ARM_ARMSUBTARGET_H
#define LLVM_LIB_TARGET_ARM_ARMSUBTARGET_H

#include "ARMFrameLowering.h"
#include "ARMISelLowering.h"
#include "ARMInstrInfo.h"
#include "ARMRegisterInfo.h"
#include "llvm/CodeGen/ISelCommon/Select/CommonSubtarget.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

#define GET_SUBTARGETINFO_HEADER
#include "ARMGenSubtargetInfo.inc"

namespace llvm {

class ARMTargetMachine;

class ARMSubtarget
    : public isel::CommonSubtarget<ARMGenSubtargetInfo, ARMInstrInfo,
                                   ARMRegisterInfo, ARMFrameLowering,
                                   ARMTargetLowering> {
#define GET_SUBTARGETINFO_MACRO(FIELD, DEFAULT, GETTER) bool FIELD = DEFAULT;
#include "ARMGenSubtargetInfo.inc"
  /// Where the generated parser notes the features that change no code.
  int TaggedFeature = 0;
  unsigned ThreadRegister = 0;

public:
  ARMSubtarget(const ARMTargetMachine &TM, StringRef CPU, StringRef Features);

  bool hasVFP() const { return HasVFP3 && !UseSoftFloat; }
  bool hasD32() const { return HasD32; }
  bool hasFP64() const { return hasVFP() && HasFP64; }
  /// Big-endian code keeps its vectors in scalar registers.
  bool hasNEON() const { return hasVFP() && HasNEON && isLittleEndian(); }
  bool isLittleEndian() const { return getTargetTriple().isLittleEndian(); }
  /// The low and the high word of a register pair, which has memory's order.
  ArrayRef<unsigned> getPairWords() const {
    static constexpr unsigned Words[] = {ARM::gsub_0, ARM::gsub_1, ARM::gsub_0};
    return ArrayRef(Words).slice(!isLittleEndian(), 2);
  }
  bool isThumb() const { return IsThumb; }
  bool isMClass() const { return IsMClass; }
  bool isV8() const;
  bool isAClass() const { return !IsMClass; }
  bool hasDSP() const { return HasDSP || !IsMClass; }
  bool hasDivide() const { return IsThumb ? HasThumbDivide : HasDivide; }
  /// The offsets that an access has here, given those that it has in A32.
  ARM::AddrMode getOffsets(ARM::AddrMode Mode) const {
    return IsThumb &&
                   (Mode == ARM::AddrMode::Imm12 || Mode == ARM::AddrMode::Imm8)
               ? ARM::AddrMode::Thumb
               : Mode;
  }
  /// The same for an access that writes its address back.
  ARM::AddrMode getSteps(ARM::AddrMode Mode) const {
    return IsThumb && Mode != ARM::AddrMode::VFP ? ARM::AddrMode::Imm8 : Mode;
  }
  unsigned getLargestIndexShift() const { return IsThumb ? 3 : 31; }
  bool allowsUnalignedAccess() const { return !StrictAlign; }
  bool isR9Reserved() const { return ReserveR9; }
  /// The platform's choice. A function may have to make another.
  MCPhysReg getFramePointer() const {
    return IsThumb && !HasAAPCSChain ? ARM::R7 : ARM::R11;
  }
  /// The opc2 of coprocessor 15's register that holds the thread pointer, or 0
  /// if __aeabi_read_tp gives it.
  unsigned getThreadRegister() const { return ThreadRegister; }

private:
  std::shared_ptr<CallLowering> createCallLowering() const override;
  std::shared_ptr<LegalizerInfo> createLegalizerInfo() const override;
  std::shared_ptr<RegisterBankInfo> createRegisterBankInfo() const override;
  std::shared_ptr<InstructionSelector>
  createInstructionSelector() const override;
  // Generated.
  void ParseSubtargetFeatures(StringRef CPU, StringRef TuneCPU, StringRef FS);
};

} // namespace llvm

#endif
