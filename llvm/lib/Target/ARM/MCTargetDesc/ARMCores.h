// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What a triple, a CPU and a list of features come to, and which instructions
// the core then has.

#ifndef LLVM_LIB_TARGET_ARM_MCTARGETDESC_ARMCORES_H
#define LLVM_LIB_TARGET_ARM_MCTARGETDESC_ARMCORES_H

#include "llvm/ADT/StringRef.h"
#include "llvm/CodeGen/ISelCommon/IR/Settings.h"
#include "llvm/TargetParser/ARMTargetParser.h"
#include <string>

namespace llvm {
class MCInstrDesc;
class Triple;
} // namespace llvm

namespace llvm::ARM {

ArrayRef<isel::Setting> getSettings();
ArrayRef<SubtargetFeatureKV> getDescribedFeatures();
/// Names the triple, CPU or feature that the target lacks, or returns nothing.
std::string findUnsupportedTarget(const Triple &TT, StringRef CPU,
                                  StringRef Features);
/// The whole message that refuses the three, or nothing.
std::string findObstacle(const Triple &TT, StringRef CPU, StringRef Features);
bool hasHardFloatName(const Triple &TT);

/// Puts what the CPU has, or else the triple's architecture, before \p
/// Features.
std::string addCoreFeatures(const Triple &TT, StringRef CPU,
                            StringRef Features);
/// The features of an architecture, of TargetParser's extensions and of a unit.
/// Each has a comma before it.
std::string getArchFeatures(ArchKind Arch);
std::string getOptionFeatures(uint64_t Extensions, char Sign = '+');
std::string getCPUFeatures(StringRef CPU, ArchKind Arch);
std::string getUnitFeatures(FPUKind FPU);
/// The architecture that describes a core with \p Features.
ArchKind findArch(const MCSubtargetInfo &STI, const FeatureBitset &Features);

/// The CPU, or else the architecture.
std::string getCoreName(const MCSubtargetInfo &STI);

class Core {
public:
  explicit Core(const FeatureBitset &Features);

  /// Names what an instruction needs and the core lacks, or returns null. In
  /// Thumb, \p Desc is the twin, if there is one.
  const char *findLack(const MCInstrDesc &Desc) const;

private:
  FeatureBitset Lacking;
  bool IsThumb1;
};

} // namespace llvm::ARM

#endif
