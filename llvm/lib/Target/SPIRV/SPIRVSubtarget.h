// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The descriptions that CodeGen asks every target for. With no registers to
// allocate and no frame, most have nothing to say.

#ifndef LLVM_LIB_TARGET_SPIRV_SPIRVSUBTARGET_H
#define LLVM_LIB_TARGET_SPIRV_SPIRVSUBTARGET_H

#include "MCTargetDesc/SPIRVMCTargetDesc.h"
#include "SPIRVISelLowering.h"
#include "llvm/CodeGen/ISelCommon/Select/CommonSubtarget.h"
#include "llvm/CodeGen/TargetFrameLowering.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

#define GET_INSTRINFO_HEADER
#include "SPIRVGenInstrInfo.inc"
#define GET_REGINFO_HEADER
#include "SPIRVGenRegisterInfo.inc"
#define GET_SUBTARGETINFO_HEADER
#include "SPIRVGenSubtargetInfo.inc"

namespace llvm {

struct SPIRVRegisterInfo final : SPIRVGenRegisterInfo {
  SPIRVRegisterInfo() : SPIRVGenRegisterInfo(SPIRV::NoRegister) {}

  const MCPhysReg *getCalleeSavedRegs(const MachineFunction *) const override;
  BitVector getReservedRegs(const MachineFunction &) const override;
  bool eliminateFrameIndex(MachineBasicBlock::iterator, int, unsigned,
                           RegScavenger *) const override;
  Register getFrameRegister(const MachineFunction &) const override {
    return {};
  }
};

/// Each frame object becomes a variable of its own.
struct SPIRVFrameLowering final : TargetFrameLowering {
  SPIRVFrameLowering() : TargetFrameLowering(StackGrowsDown, Align(128), 0) {}

  void emitPrologue(MachineFunction &, MachineBasicBlock &) const override {}
  void emitEpilogue(MachineFunction &, MachineBasicBlock &) const override {}
  bool hasFP(const MachineFunction &) const override { return false; }
};

class SPIRVSubtarget final
    : public isel::CommonSubtarget<SPIRVGenSubtargetInfo, SPIRVGenInstrInfo,
                                   SPIRVRegisterInfo, SPIRVFrameLowering,
                                   SPIRVTargetLowering> {
public:
  explicit SPIRVSubtarget(const TargetMachine &TM);

  bool isShader() const { return getTargetTriple().isSPIRVLogical(); }

  const SelectionDAGTargetInfo *getSelectionDAGInfo() const override {
    return &DAGInfo;
  }
  RegisterScheduler::FunctionPassCtor
      getDAGScheduler(CodeGenOptLevel) const override;

private:
  // GISel/
  std::shared_ptr<CallLowering> createCallLowering() const override;
  std::shared_ptr<LegalizerInfo> createLegalizerInfo() const override;
  std::shared_ptr<RegisterBankInfo> createRegisterBankInfo() const override;
  std::shared_ptr<InstructionSelector>
  createInstructionSelector() const override;

  /// The runtime optimizes, and the combiner would take a third of the time.
  struct : SelectionDAGTargetInfo {
    bool disableGenericCombines(CodeGenOptLevel) const override { return true; }
  } DAGInfo;
};

} // namespace llvm

#endif
