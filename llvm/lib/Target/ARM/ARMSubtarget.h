// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The features in force for a function, and the objects that depend on them.

#ifndef LLVM_LIB_TARGET_ARM_ARMSUBTARGET_H
#define LLVM_LIB_TARGET_ARM_ARMSUBTARGET_H

#include "ARMFrameLowering.h"
#include "ARMISelLowering.h"
#include "ARMInstrInfo.h"
#include "ARMRegisterInfo.h"
#include "MCTargetDesc/ARMCores.h"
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
  /// The generated parser sets these.
  int AnyFeature = 0;
  unsigned ThreadRegister = 0;

public:
  ARMSubtarget(const ARMTargetMachine &TM, StringRef CPU, StringRef Features);

  const ARM::Core &getCore() const { return Core; }
  /// Whether this instruction set has \p Opcode, in some form.
  bool has(unsigned Opcode) const;

  bool hasVFP() const {
    return hasFeature(ARM::FeatureVFP2SP) &&
           !hasFeature(ARM::FeatureSoftFloat) && !isThumb1();
  }
  bool hasD32() const { return hasFeature(ARM::FeatureD32); }
  bool hasFP64() const { return hasVFP() && hasFeature(ARM::FeatureFP64); }
  /// In big-endian code a register holds its lanes in reverse, so that a cast
  /// between vectors moves nothing.
  bool hasNEON() const { return hasVFP() && hasFeature(ARM::FeatureNEON); }
  /// Without VFP, or in big-endian code, MVE is left to the assembler.
  bool hasMVE() const {
    return hasVFP() && hasFeature(ARM::FeatureMVE) && isLittleEndian();
  }
  bool hasVectors() const { return hasNEON() || hasMVE(); }
  bool isLittleEndian() const { return getTargetTriple().isLittleEndian(); }
  /// The low and the high word of a register pair, which has memory's order.
  ArrayRef<unsigned> getPairWords() const {
    static constexpr unsigned Words[] = {ARM::gsub_0, ARM::gsub_1, ARM::gsub_0};
    return ArrayRef(Words).slice(!isLittleEndian(), 2);
  }
  bool isThumb() const { return hasFeature(ARM::FeatureThumb); }
  bool isThumb1() const { return isThumb() && !hasFeature(ARM::FeatureV6T2); }
  bool isMClass() const { return hasFeature(ARM::FeatureMClass); }
  bool hasDivide() const {
    return hasFeature(isThumb() ? ARM::FeatureThumbDivide : ARM::FeatureDivide);
  }
  bool isExecuteOnly() const { return hasFeature(ARM::FeatureExecuteOnly); }
  /// Whether words are made in halves, rather than loaded. In Thumb-1 that is
  /// the longer way.
  bool usesMovt() const { return UsesMovt; }
  /// The same where size may come first. A literal is no longer, and can be
  /// shared.
  bool usesMovt(const MachineFunction &MF) const {
    return UsesMovt && (isExecuteOnly() || !MF.getFunction().hasOptSize());
  }
  /// The most bits that an atomic update has without a call.
  unsigned getAtomicBits() const {
    return has(ARM::LDREXD) ? 64 : has(ARM::LDREXW) ? 32 : 0;
  }
  /// The offsets that an access has here, given those that it has in A32.
  ARM::AddrMode getOffsets(ARM::AddrMode Mode) const {
    return isThumb() &&
                   (Mode == ARM::AddrMode::Imm12 || Mode == ARM::AddrMode::Imm8)
               ? ARM::AddrMode::Thumb
               : Mode;
  }
  /// The same for an access that writes its address back.
  ARM::AddrMode getSteps(ARM::AddrMode Mode) const {
    return isThumb() && Mode != ARM::AddrMode::VFP ? ARM::AddrMode::Imm8 : Mode;
  }
  unsigned getLargestIndexShift() const { return isThumb() ? 3 : 31; }
  bool allowsUnalignedAccess() const {
    return !hasFeature(ARM::FeatureStrictAlign);
  }
  bool isR9Reserved() const { return ReservesR9; }
  /// The platform's choice. A function may have to make another.
  MCPhysReg getFramePointer() const {
    return isThumb() && !hasFeature(ARM::FeatureFrameChain) ? ARM::R7
                                                            : ARM::R11;
  }
  /// The opc2 of coprocessor 15's register that holds the thread pointer, or 0
  /// if __aeabi_read_tp gives it.
  unsigned getThreadRegister() const { return isThumb1() ? 0 : ThreadRegister; }

  RegisterScheduler::FunctionPassCtor
      getDAGScheduler(CodeGenOptLevel) const override;
  bool enablePostRAMachineScheduler() const override {
    return getSchedModel().hasInstrSchedModel();
  }
  bool useAA() const override { return enablePostRAMachineScheduler(); }
  /// One more register in a push takes no room, and a high one makes its users
  /// wide.
  bool ignoreCSRForAllocationOrder(const MachineFunction &MF,
                                   unsigned Reg) const override {
    return isThumb() && MF.getFunction().hasOptSize() && ARM::isLow(Reg);
  }

private:
  std::shared_ptr<CallLowering> createCallLowering() const override;
  std::shared_ptr<LegalizerInfo> createLegalizerInfo() const override;
  std::shared_ptr<RegisterBankInfo> createRegisterBankInfo() const override;
  std::shared_ptr<InstructionSelector>
  createInstructionSelector() const override;
  std::string findConflict(const ARMTargetMachine &TM) const;
  // Generated.
  void ParseSubtargetFeatures(StringRef CPU, StringRef TuneCPU, StringRef FS);

  ARM::Core Core;
  bool UsesMovt, ReservesR9;
};

} // namespace llvm

#endif
