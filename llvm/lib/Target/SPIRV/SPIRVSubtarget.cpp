// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The generated descriptions, and the objects that hang on the subtarget.

#include "SPIRVSubtarget.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

#define GET_INSTRINFO_CTOR_DTOR
#include "SPIRVGenInstrInfo.inc"
#define GET_REGINFO_TARGET_DESC
#include "SPIRVGenRegisterInfo.inc"
#define GET_SUBTARGETINFO_CTOR
#include "SPIRVGenSubtargetInfo.inc"

const MCPhysReg *
SPIRVRegisterInfo::getCalleeSavedRegs(const MachineFunction *) const {
  static const MCPhysReg None = 0;
  return &None;
}

BitVector SPIRVRegisterInfo::getReservedRegs(const MachineFunction &) const {
  return BitVector(getNumRegs());
}

bool SPIRVRegisterInfo::eliminateFrameIndex(MachineBasicBlock::iterator, int,
                                            unsigned, RegScavenger *) const {
  report_fatal_error("SPIR-V has no frame to lay out",
                     /*gen_crash_diag=*/false);
}

SPIRVSubtarget::SPIRVSubtarget(const TargetMachine &TM)
    : CommonSubtarget(TM.getTargetTriple(), "generic", "generic", "") {
  TLI.emplace(TM, *this);
}

// Any order will do. The quickest way to one recurses along a block, and a
// shader's long blocks cannot be cut.
RegisterScheduler::FunctionPassCtor
SPIRVSubtarget::getDAGScheduler(CodeGenOptLevel) const {
  return getTargetTriple().isSPIRVLogical() ? nullptr : createDAGLinearizer;
}
