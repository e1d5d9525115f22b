// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The factories of AMDGPU's MC layer.

#ifndef LLVM_LIB_TARGET_AMDGPU_MCTARGETDESC_AMDGPUMCTARGETDESC_H
#define LLVM_LIB_TARGET_AMDGPU_MCTARGETDESC_AMDGPUMCTARGETDESC_H

#include "llvm/CodeGen/ISelCommon/IR/Settings.h"
#include "llvm/MC/MCFixup.h"
#include "llvm/MC/TargetRegistry.h"

namespace llvm::AMDGPU {

/// The words from the end of a branch to its target.
constexpr auto FixupBranch = FirstTargetFixupKind;

/// The flag of a branch that is followed by s_nop.
constexpr unsigned PaddedBranch = 1;

/// Names the CPU or feature that the target lacks, or returns nothing.
std::string findUnsupportedTarget(StringRef CPU, StringRef Features);
/// The whole message that refuses the three, or nothing.
std::string findObstacle(const Triple &TT, StringRef CPU, StringRef Features);
/// Keeps the features that are settings. The others follow from the CPU.
std::string selectFeatures(StringRef Features);
ArrayRef<isel::Setting> getSettings();

MCInstPrinter *createInstPrinter(const Triple &, unsigned, const MCAsmInfo &MAI,
                                 const MCInstrInfo &MII,
                                 const MCRegisterInfo &MRI);
MCCodeEmitter *createCodeEmitter(const MCInstrInfo &, MCContext &Context);
MCAsmBackend *createAsmBackend(const Target &, const MCSubtargetInfo &,
                               const MCRegisterInfo &, const MCTargetOptions &);
void registerCodeObjectStreamers(Target &T);

} // namespace llvm::AMDGPU

#endif
