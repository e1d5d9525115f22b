// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Marker calls carry what upstream's IRTranslator refuses and no hook can add.
// So far that is inline assembly, whose operands may take several registers.

#ifndef LLVM_LIB_CODEGEN_ISELCOMMON_GISEL_MARKERS_H
#define LLVM_LIB_CODEGEN_ISELCOMMON_GISEL_MARKERS_H

namespace llvm {
class CallBase;
class Function;
class InlineAsm;
} // namespace llvm

namespace llvm::isel {

/// Turns each inline assembly call into a call to a marker function.
bool insertMarkers(Function &F);
/// The assembly that \p Call stands for, if it is a marker.
InlineAsm *getMarkedAsm(const CallBase &Call);

} // namespace llvm::isel

#endif
