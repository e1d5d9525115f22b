// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The sections of an object.

#ifndef LLVM_LIB_TARGET_HEXAGON_HEXAGONOBJECTFILE_H
#define LLVM_LIB_TARGET_HEXAGON_HEXAGONOBJECTFILE_H

#include "llvm/CodeGen/TargetLoweringObjectFileImpl.h"

namespace llvm {

struct HexagonObjectFile : TargetLoweringObjectFileELF {
  /// The bytes of the accesses that reach \p Global from gp, or zero if it is
  /// not small data.
  static unsigned getSmallAccess(const GlobalValue &Global,
                                 const TargetMachine &TM);

  MCSection *SelectSectionForGlobal(const GlobalObject *Global,
                                    SectionKind Kind,
                                    const TargetMachine &TM) const override;
  const MCExpr *
  getDebugThreadLocalSymbol(const MCSymbol *Symbol) const override;
};

} // namespace llvm

#endif
