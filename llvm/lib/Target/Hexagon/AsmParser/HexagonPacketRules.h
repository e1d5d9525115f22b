// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The rules that a packet written by hand can break.

#ifndef LLVM_LIB_TARGET_HEXAGON_ASMPARSER_HEXAGONPACKETRULES_H
#define LLVM_LIB_TARGET_HEXAGON_ASMPARSER_HEXAGONPACKETRULES_H

#include "AsmParser/HexagonMatcher.h"
#include "MCTargetDesc/HexagonPacket.h"

namespace llvm::Hexagon {

/// The first rule that \p P, which starts at \p Loc, breaks.
std::optional<Problem> checkPacket(const Packet &P, SMLoc Loc,
                                   const MCSubtargetInfo &STI,
                                   const MCRegisterInfo &MRI);

} // namespace llvm::Hexagon

#endif
