// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// An object's flags and attributes, which say what core it needs.

#ifndef LLVM_LIB_TARGET_HEXAGON_MCTARGETDESC_HEXAGONTARGETSTREAMER_H
#define LLVM_LIB_TARGET_HEXAGON_MCTARGETDESC_HEXAGONTARGETSTREAMER_H

#include "MCTargetDesc/HexagonCore.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/Support/FormattedStream.h"
#include <map>

namespace llvm::Hexagon {

/// An attribute that is given several values keeps the greatest.
class TargetStreamer : public MCTargetStreamer {
public:
  using MCTargetStreamer::MCTargetStreamer;

  static void require(MCStreamer &Out, unsigned Tag, unsigned Value);
  static void require(MCStreamer &Out, const Core &Used);

protected:
  std::map<unsigned, unsigned> Attributes;
};

MCTargetStreamer *createTextStreamer(MCStreamer &Out, formatted_raw_ostream &OS,
                                     MCInstPrinter *);
MCTargetStreamer *createObjectStreamer(MCStreamer &Out,
                                       const MCSubtargetInfo &STI);

} // namespace llvm::Hexagon

#endif
