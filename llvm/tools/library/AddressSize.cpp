// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Upstream keeps the address size of .debug_addr in a static variable, so the
// first target in a process would set it for all. The library is linked with
// --wrap for the function that writes that byte.

#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/Target/TargetLoweringObjectFile.h"

using namespace llvm;

void emitByte(const AsmPrinter *Printer,
              int Value) asm("__wrap__ZNK4llvm10AsmPrinter8emitInt8Ei");

// The section's only other byte is a zero.
void emitByte(const AsmPrinter *Printer, int Value) {
  MCStreamer &Out = *Printer->OutStreamer;
  bool IsSize =
      Value && Out.getCurrentSectionOnly() ==
                   Printer->getObjFileLowering().getDwarfAddrSection();
  Out.emitInt8(IsSize ? Printer->MAI->getCodePointerSize() : Value);
}
