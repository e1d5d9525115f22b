// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The factories of ARM's MC layer.

#ifndef LLVM_LIB_TARGET_ARM_MCTARGETDESC_ARMMCTARGETDESC_H
#define LLVM_LIB_TARGET_ARM_MCTARGETDESC_ARMMCTARGETDESC_H

#include "MCTargetDesc/ARMCores.h"
#include "llvm/ADT/StringRef.h"
#include <memory>
#include <string>

namespace llvm {

class ARMTargetStreamer;
class MCAsmBackend;
class MCCodeEmitter;
class MCContext;
class MCInstPrinter;
class MCInstrInfo;
class MCObjectTargetWriter;
class MCObjectWriter;
class MCRegisterInfo;
class MCStreamer;
class MCSubtargetInfo;
class MCTargetOptions;
class MCTargetStreamer;
class Target;
class Triple;
class formatted_raw_ostream;

namespace ARM {

/// The tags and values that say which architecture this is.
std::array<std::pair<unsigned, unsigned>, 4> getArchAttributes(ArchKind Arch);
/// Each gives the build attributes of a CPU: by its name and TargetParser's
/// extensions, or with the units and options that \p Features has.
void describeCPU(ArchKind Arch, StringRef CPU, uint64_t Extensions,
                 ARMTargetStreamer &Out);
void describeCore(const MCSubtargetInfo &STI, const FeatureBitset &Features,
                  ARMTargetStreamer &Out);

MCCodeEmitter *createCodeEmitter(const MCInstrInfo &, MCContext &Context);
MCAsmBackend *createAsmBackend(const Target &, const MCSubtargetInfo &,
                               const MCRegisterInfo &, const MCTargetOptions &);
std::unique_ptr<MCObjectTargetWriter> createObjectWriter(const Triple &TT);
MCStreamer *createObjectStreamer(const Triple &, MCContext &Context,
                                 std::unique_ptr<MCAsmBackend> &&Backend,
                                 std::unique_ptr<MCObjectWriter> &&Writer,
                                 std::unique_ptr<MCCodeEmitter> &&Emitter);
MCTargetStreamer *createTextDirectives(MCStreamer &Streamer,
                                       formatted_raw_ostream &OS,
                                       MCInstPrinter *);

} // namespace ARM
} // namespace llvm

#endif
