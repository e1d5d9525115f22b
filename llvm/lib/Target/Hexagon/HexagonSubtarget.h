// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The features in force for a function, and the objects that depend on them.

#ifndef LLVM_LIB_TARGET_HEXAGON_HEXAGONSUBTARGET_H
#define LLVM_LIB_TARGET_HEXAGON_HEXAGONSUBTARGET_H

#include "HexagonFrameLowering.h"
#include "HexagonISelLowering.h"
#include "HexagonInstrInfo.h"
#include "HexagonRegisterInfo.h"
#include "MCTargetDesc/HexagonCore.h"
#include "llvm/CodeGen/ISelCommon/Select/CommonSubtarget.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

#define GET_SUBTARGETINFO_HEADER
#include "HexagonGenSubtargetInfo.inc"

namespace llvm {

class HexagonSubtarget
    : public isel::CommonSubtarget<HexagonGenSubtargetInfo, HexagonInstrInfo,
                                   HexagonRegisterInfo, HexagonFrameLowering,
                                   HexagonTargetLowering> {
#define GET_SUBTARGETINFO_MACRO(FIELD, DEFAULT, GETTER) bool FIELD = DEFAULT;
#include "HexagonGenSubtargetInfo.inc"
  unsigned Version = 60;
  Hexagon::Core Target{*this};

public:
  HexagonSubtarget(const TargetMachine &TM, StringRef CPU, StringRef Features);

  unsigned getVersion() const { return Version; }
  const Hexagon::Core &getCore() const { return Target; }
  /// Zero without HVX.
  unsigned getVectorBytes() const { return Target.VectorBytes; }
  bool hasMemOps() const { return HasMemOps; }
  bool hasNewValueJumps() const { return HasNewValueJumps; }
  bool hasPackets() const { return HasPackets; }
  bool hasNewValueStores() const { return HasNewValueStores; }
  bool hasLongCalls() const { return HasLongCalls; }
  bool isR19Reserved() const { return ReserveR19; }

  bool enableSubRegLiveness() const override { return getVectorBytes(); }
  /// Scalar code gains too little for the time that it takes.
  bool useAA() const override { return getVectorBytes(); }
  bool enableMachineScheduler() const override { return HasPackets; }
  void overrideSchedPolicy(MachineSchedPolicy &Policy, unsigned) const override;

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
