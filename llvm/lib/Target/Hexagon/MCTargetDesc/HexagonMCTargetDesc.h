// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The factories of Hexagon's MC layer.

#ifndef LLVM_LIB_TARGET_HEXAGON_MCTARGETDESC_HEXAGONMCTARGETDESC_H
#define LLVM_LIB_TARGET_HEXAGON_MCTARGETDESC_HEXAGONMCTARGETDESC_H

#include "llvm/ADT/StringRef.h"
#include "llvm/CodeGen/ISelCommon/IR/Settings.h"
#include <memory>
#include <string>

namespace llvm {

class MCAsmBackend;
class MCAsmInfo;
class MCCodeEmitter;
class MCContext;
class MCInstPrinter;
class MCInstrInfo;
class MCObjectTargetWriter;
class MCRegisterInfo;
class MCSubtargetInfo;
class MCTargetOptions;
class Target;
class Triple;

namespace Hexagon {

ArrayRef<isel::Setting> getSettings();
/// Names the CPU or feature that the target lacks, or returns nothing.
std::string findUnsupportedTarget(StringRef CPU, StringRef Features);
/// The whole message that refuses the three, or nothing.
std::string findObstacle(const Triple &TT, StringRef CPU, StringRef Features);
/// Those of \p Features that change the code.
std::string selectFeatures(StringRef Features);

MCInstPrinter *createInstPrinter(const Triple &, unsigned, const MCAsmInfo &MAI,
                                 const MCInstrInfo &MII,
                                 const MCRegisterInfo &MRI);
MCCodeEmitter *createCodeEmitter(const MCInstrInfo &, MCContext &Context);
MCAsmBackend *createAsmBackend(const Target &, const MCSubtargetInfo &,
                               const MCRegisterInfo &, const MCTargetOptions &);
std::unique_ptr<MCObjectTargetWriter> createObjectWriter();

} // namespace Hexagon
} // namespace llvm

#endif
