// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Builds a subtarget from a CPU and a feature string.

#include "HexagonSubtarget.h"
#include "MCTargetDesc/HexagonMCTargetDesc.h"
#include "llvm/CodeGen/ISelCommon/CPU/CPUCallLowering.h"
#include "llvm/CodeGen/MachineScheduler.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

#define DEBUG_TYPE "hexagon-subtarget"
#define GET_SUBTARGETINFO_TARGET_DESC
#define GET_SUBTARGETINFO_CTOR
#include "HexagonGenSubtargetInfo.inc"

// A function that asks for an unknown CPU is refused, so any will do for it.
static StringRef getKnownCPU(StringRef CPU) {
  return CPU.empty() || !Hexagon::findUnsupportedTarget(CPU, "").empty()
             ? "generic"
             : CPU;
}

HexagonSubtarget::HexagonSubtarget(const TargetMachine &TM, StringRef CPU,
                                   StringRef Features)
    : CommonSubtarget(TM.getTargetTriple(), getKnownCPU(CPU), getKnownCPU(CPU),
                      Hexagon::selectFeatures(Features)) {
  ParseSubtargetFeatures(getCPU(), getTuneCPU(), getFeatureString());
  TLI.emplace(TM, *this);
  Unsupported = Hexagon::findUnsupportedTarget(CPU, "");
}

void HexagonSubtarget::overrideSchedPolicy(MachineSchedPolicy &Policy,
                                           unsigned) const {
  Policy.OnlyBottomUp = false;
}

std::shared_ptr<CallLowering> HexagonSubtarget::createCallLowering() const {
  return std::make_shared<isel::CPUCallLowering>(*TLI);
}
