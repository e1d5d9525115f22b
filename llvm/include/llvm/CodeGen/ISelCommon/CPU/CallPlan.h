// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The one answer that a calling convention gives: which piece of a signature
// goes in which register or stack slot, and whether a tail call fits. All three
// selectors carry out the same plan. Signatures hold only types that
// legalizeSignatures() leaves behind.

#ifndef LLVM_CODEGEN_ISELCOMMON_CPU_CALLPLAN_H
#define LLVM_CODEGEN_ISELCOMMON_CPU_CALLPLAN_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/CodeGen/TargetCallingConv.h"
#include "llvm/IR/CallingConv.h"
#include "llvm/MC/MCRegister.h"

namespace llvm {
class CallBase;
class DataLayout;
class Function;
class MachineFunction;
} // namespace llvm

namespace llvm::isel {

class CPUTargetLowering;

/// A register-sized piece of an argument or result, and where it travels.
struct CallPart {
  MVT VT;
  ISD::ArgFlagsTy Flags;
  /// The argument that the piece belongs to.
  unsigned ArgNo = 0;

  /// One register for the whole piece, two for its halves, or one for each
  /// leading word of a byval argument.
  ArrayRef<MCPhysReg> Regs = {};
  /// From the stack pointer at the call. Where a byval argument starts in
  /// registers, this is where the callee stores them: below zero.
  int Offset = 0;
  /// The bytes that travel on the stack, after those in registers.
  unsigned StackBytes = 0;

  /// For a formal argument, the fixed object that holds it.
  int FrameIndex = 0;
  /// For a tail call, whether the stack already holds the right bytes.
  bool InPlace = false;
  /// The bytes of the object at FrameIndex that come before the first register.
  unsigned Padding = 0;

  /// What the offset and the size on the stack have in common, up to \p Word.
  Align getCopyAlign(Align Word) const {
    return commonAlignment(Word, Offset | StackBytes);
  }
};

struct CallPlan {
  CallPlan(CallingConv::ID Convention, bool IsVarArg)
      : Convention(Convention), IsVarArg(IsVarArg) {}

  static CallPlan forFormals(const CPUTargetLowering &TLI, const Function &F);
  static CallPlan forArguments(const CPUTargetLowering &TLI,
                               const CallBase &Call);
  static CallPlan forResult(const CPUTargetLowering &TLI, const DataLayout &DL,
                            Type *Ty, CallingConv::ID Convention,
                            bool IsVarArg);

  /// Whether \p Caller can leave through a call with these arguments and
  /// \p Result. Marks the parts that are in place. \p Call is null for a call
  /// that the IR does not have.
  bool fitTailCall(const MachineFunction &Caller, const CallBase *Call,
                   const CallPlan &Result);

  CallingConv::ID Convention;
  bool IsVarArg;
  SmallVector<CallPart, 6> Parts;
  /// Arguments from this number on are unnamed.
  unsigned NamedArguments = UINT_MAX;
  unsigned StackSize = 0;
  /// What the arguments need of the stack pointer, beyond the usual.
  Align StackAlign;
  /// The registers left for unnamed arguments, and where those begin in memory.
  CallPart Unnamed;
};

} // namespace llvm::isel

#endif
