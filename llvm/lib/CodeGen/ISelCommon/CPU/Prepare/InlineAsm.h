// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The steps that give a CPU's inline assembly one form.

#ifndef LLVM_LIB_CODEGEN_ISELCOMMON_CPU_PREPARE_INLINEASM_H
#define LLVM_LIB_CODEGEN_ISELCOMMON_CPU_PREPARE_INLINEASM_H

#include "llvm/CodeGen/MachineOperand.h"
#include "llvm/IR/Instructions.h"

namespace llvm {
class InlineAsm;
} // namespace llvm

namespace llvm::isel {

class CPUTargetLowering;

/// Makes `asm goto` a call whose last result says which label it took, and a
/// switch on that.
CallBase &lowerAsmGoto(CallBrInst &Jump, const CPUTargetLowering &TLI);
/// Gives each operand a single constraint and the type of its register. Names
/// the reason if that cannot be done.
std::string normalizeInlineAsm(CallBase &Call, const CPUTargetLowering &TLI);
std::optional<MachineOperand> getAsmImmediate(const Value *V,
                                              const DataLayout &DL);

/// Upstream's IRTranslator takes no operand of several registers, so this turns
/// each piece of inline assembly into a call to a marker function.
bool markInlineAsm(Function &F);
/// The assembly that \p Call stands for, if it is a marker.
InlineAsm *getMarkedAsm(const CallBase &Call);

} // namespace llvm::isel

#endif
