// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// How a target says that it cannot compile something. Each function gets one
// error at most.

#ifndef LLVM_CODEGEN_ISELCOMMON_IR_REFUSALS_H
#define LLVM_CODEGEN_ISELCOMMON_IR_REFUSALS_H

#include "llvm/CodeGen/ISelCommon/IR/Settings.h"
#include "llvm/IR/DebugLoc.h"

namespace llvm {
class Function;
class Module;
class TargetMachine;
} // namespace llvm

namespace llvm::isel {

class Survey;

/// The one walk that names what the target cannot compile, and empties each
/// such function. It has to come before the passes that leave attributes of
/// their own. It fills \p Needs, if that is given.
void refuseUnsupported(Module &M, const TargetMachine &TM,
                       ArrayRef<Setting> Settings, Survey *Needs);
/// Names a module flag that is refused, if any.
std::string findRefusedFlag(const Module &M, ArrayRef<Setting> Settings);
/// Refuses the names that only an object can hold.
void refuseUnwritableNames(Module &M);

/// Reports that \p F cannot be compiled, unless that has been said.
void diagnose(const Function &F, const Twine &What, const DebugLoc &Loc);
/// The same, and empties it.
void refuse(Function &F, const Twine &What, const DebugLoc &Loc);
/// Reports a fault that lies in no function.
void diagnose(const Module &M, const Twine &What);
/// Whether any of these has been called for \p M.
bool hasRefusals(const Module &M);
/// Removes the marks that they leave, which input must not bring along.
void forgetRefusals(Module &M);

} // namespace llvm::isel

#endif
