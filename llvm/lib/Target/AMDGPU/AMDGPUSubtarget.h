// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// One chip, and the descriptions that hang on it.

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUSUBTARGET_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUSUBTARGET_H

#include "AMDGPUFrameLowering.h"
#include "AMDGPUISelLowering.h"
#include "AMDGPUInstrInfo.h"
#include "AMDGPURegisterInfo.h"
#include "llvm/CodeGen/SelectionDAGTargetInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

#define GET_SUBTARGETINFO_HEADER
#include "AMDGPUGenSubtargetInfo.inc"

namespace llvm {

class AMDGPUSubtarget final : public AMDGPUGenSubtargetInfo {
public:
  AMDGPUSubtarget(const TargetMachine &TM, StringRef CPU, StringRef Features);
  ~AMDGPUSubtarget() override;

  static const AMDGPUSubtarget &get(const TargetMachine &TM, const Function &F);

  /// What \p M is for. Its functions say what the options leave open.
  static const MCSubtargetInfo &get(const TargetMachine &TM, const Module &M);

  const AMDGPU::Chip &getChip() const { return Hardware; }
  bool mayReplay() const {
    return Hardware.Gen == AMDGPU::GFX9 && !hasFeature(AMDGPU::FeatureXnackOff);
  }
  /// Names what the function asked for and the target lacks, or nothing.
  const std::string &getUnsupported() const { return Unsupported; }

  const AMDGPUInstrInfo *getInstrInfo() const override { return &InstrInfo; }
  const AMDGPURegisterInfo *getRegisterInfo() const override {
    return &RegInfo;
  }
  const AMDGPUFrameLowering *getFrameLowering() const override {
    return &Frames;
  }
  const AMDGPUTargetLowering *getTargetLowering() const override {
    return &Lowering;
  }
  const SelectionDAGTargetInfo *getSelectionDAGInfo() const override {
    return &DAGInfo;
  }
  const CallLowering *getCallLowering() const override;
  const LegalizerInfo *getLegalizerInfo() const override;
  const RegisterBankInfo *getRegBankInfo() const override;
  InstructionSelector *getInstructionSelector() const override;
  bool enableIndirectBrExpand() const override { return true; }
  bool enableJoinGlobalCopies() const override { return true; }
  /// Its time for each eviction is the square of the number of registers.
  bool enableRALocalReassignment(CodeGenOptLevel) const override {
    return false;
  }

private:
  const AMDGPU::Chip &Hardware;
  std::string Unsupported;
  AMDGPUInstrInfo InstrInfo;
  AMDGPURegisterInfo RegInfo;
  AMDGPUFrameLowering Frames;
  AMDGPUTargetLowering Lowering;
  SelectionDAGTargetInfo DAGInfo;
  std::unique_ptr<CallLowering> Calls;
  std::unique_ptr<RegisterBankInfo> Banks;
  mutable std::unique_ptr<LegalizerInfo> Legalizer;
  mutable std::unique_ptr<InstructionSelector> Selector;
};

} // namespace llvm

#endif
