// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// How code reaches a symbol on an ELF target.

#ifndef LLVM_CODEGEN_ISELCOMMON_SELECT_SYMBOLACCESS_H
#define LLVM_CODEGEN_ISELCOMMON_SELECT_SYMBOLACCESS_H

#include "llvm/MC/MCExpr.h"

namespace llvm {
class AsmPrinter;
class GlobalValue;
class MachineOperand;
class TargetMachine;
} // namespace llvm

namespace llvm::isel {

/// A symbol operand's target flags.
enum SymbolAccess : uint8_t {
  Absolute,
  PCRelative,
  /// From a register that addresses the writable data.
  BaseRelative,
  ThroughGOT,
  /// The offset from the thread pointer, known at link time or in the GOT.
  ThreadOffset,
  ThreadOffsetThroughGOT,
  /// The argument for __tls_get_addr.
  ThreadDescriptor,
};

/// \p Global is null for a block, a jump table or a constant pool entry.
SymbolAccess getSymbolAccess(const GlobalValue *Global,
                             const TargetMachine &TM);

/// The expression for an operand that is a symbol of any kind, with its offset.
const MCExpr *
lowerSymbol(const AsmPrinter &Printer, const MachineOperand &Op,
            MCSymbolRefExpr::VariantKind Variant = MCSymbolRefExpr::VK_None);

} // namespace llvm::isel

#endif
