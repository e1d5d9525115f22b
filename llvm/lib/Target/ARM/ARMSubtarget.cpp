// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Builds a subtarget from a CPU and a feature string.

#include "ARMSubtarget.h"
#include "ARMTargetMachine.h"
#include "MCTargetDesc/ARMMCTargetDesc.h"
#include "llvm/CodeGen/ISelCommon/CPU/CPUCallLowering.h"
#include "llvm/CodeGen/SelectionDAGISel.h"

using namespace llvm;

#define DEBUG_TYPE "arm-subtarget"
#define GET_SUBTARGETINFO_TARGET_DESC
#define GET_SUBTARGETINFO_CTOR
#include "ARMGenSubtargetInfo.inc"

/// A function that asks for an unknown CPU is refused, so any will do for it.
static StringRef getKnownCPU(const Triple &TT, StringRef CPU) {
  return CPU.empty() || !ARM::findUnsupportedTarget(TT, CPU, "").empty()
             ? "generic"
             : CPU;
}

ARMSubtarget::ARMSubtarget(const ARMTargetMachine &TM, StringRef CPU,
                           StringRef Features)
    : CommonSubtarget(
          TM.getTargetTriple(), getKnownCPU(TM.getTargetTriple(), CPU),
          getKnownCPU(TM.getTargetTriple(), CPU),
          ARM::addCoreFeatures(TM.getTargetTriple(),
                               getKnownCPU(TM.getTargetTriple(), CPU),
                               Features)),
      Core(getFeatureBits()) {
  ParseSubtargetFeatures(getCPU(), getTuneCPU(), getFeatureString());
  InstrInfo.serve(*this);
  UsesMovt =
      has(ARM::MOVW) &&
      (isExecuteOnly() || (!hasFeature(ARM::FeatureNoMovt) && !isThumb1()));
  ReservesR9 = hasFeature(ARM::FeatureReserveR9) || TM.hasStaticBase();
  TLI.emplace(TM, *this);
  Unsupported = ARM::findUnsupportedTarget(TM.getTargetTriple(), CPU, "");
  if (Unsupported.empty())
    Unsupported = findConflict(TM);
}

bool ARMSubtarget::has(unsigned Opcode) const {
  const MCInstrDesc &Desc =
      InstrInfo.get(isThumb() ? ARM::getFirstTwin(Opcode) : Opcode);
  return Desc.isPseudo() || !Core.findLack(Desc);
}

// The source's order makes the faster code, and the one that saves registers
// the smaller. That one also ends a loop with its count, which then stays in
// lr.
RegisterScheduler::FunctionPassCtor
ARMSubtarget::getDAGScheduler(CodeGenOptLevel) const {
  return [](SelectionDAGISel *Selector, CodeGenOptLevel Level) {
    const MachineFunction &MF = *Selector->MF;
    bool Saves = Level != CodeGenOptLevel::None &&
                 (MF.getFunction().hasOptSize() ||
                  MF.getSubtarget<ARMSubtarget>().isThumb1() ||
                  MF.getSubtarget().hasFeature(ARM::FeatureV81M));
    return (Saves ? createBURRListDAGScheduler
                  : createSourceListDAGScheduler)(Selector, Level);
  };
}

/// Names what has been asked for, and the core that lacks it.
std::string ARMSubtarget::findConflict(const ARMTargetMachine &TM) const {
  bool IsHardened = hasFeature(ARM::FeatureHardenJumps) ||
                    hasFeature(ARM::FeatureHardenCalls);
  const std::pair<bool, const char *> Conflicts[] = {
      {!isThumb() && isMClass(), "A32 code"},
      {isThumb() && !hasFeature(ARM::FeatureV4T), "Thumb code"},
      {ThreadRegister && (isMClass() || !hasFeature(ARM::FeatureV6)),
       "a thread register"},
      {TM.passesFloatsInVFP() && !hasVFP(),
       isThumb1() ? "the hard-float ABI in Thumb-1"
                  : "the hard-float ABI without VFP"},
      {isExecuteOnly() && !has(ARM::MOVW) && !isMClass(), "execute-only code"},
      {isExecuteOnly() && TM.isPositionIndependent(),
       "execute-only code that uses a GOT"},
      {isExecuteOnly() && !has(ARM::MOVW) &&
           TM.getRelocationModel() != Reloc::Static,
       "execute-only code with ROPI or RWPI"},
      {IsHardened && !has(ARM::DMB), "hardening against speculation"}};
  for (auto [Holds, What] : Conflicts)
    if (Holds)
      return "on " + ARM::getCoreName(*this) + ", " + What;
  return {};
}

std::shared_ptr<CallLowering> ARMSubtarget::createCallLowering() const {
  return std::make_shared<isel::CPUCallLowering>(*TLI);
}
