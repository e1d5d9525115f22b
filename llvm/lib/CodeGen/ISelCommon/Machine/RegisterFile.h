// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What the physical registers hold at one point of a backward walk over a
// block. It counts in register units, so that registers which overlap need no
// care.

#ifndef LLVM_LIB_CODEGEN_ISELCOMMON_MACHINE_REGISTERFILE_H
#define LLVM_LIB_CODEGEN_ISELCOMMON_MACHINE_REGISTERFILE_H

#include "llvm/CodeGen/TargetRegisterInfo.h"

namespace llvm::isel {

class RegisterFile {
public:
  /// Holds a register that a later instruction reads by its name.
  static constexpr Register Named = 1;
  /// What the current instruction does with a register.
  enum Role : uint8_t { Read = 1, Written = 2, Both = Read | Written };

  explicit RegisterFile(const TargetRegisterInfo &TRI)
      : TRI(TRI), Holders(TRI.getNumRegUnits()), Steps(Holders.size()) {}

  /// Counts the instructions that the walk has come to.
  unsigned getStep() const { return Step; }
  void advance() { ++Step; }
  void clear() { std::fill(Holders.begin(), Holders.end(), Register()); }

  Register getHolder(MCRegUnit Unit) const { return Holders[Unit]; }
  void setHolder(MCRegister Reg, Register Holder) {
    for (MCRegUnit Unit : TRI.regunits(Reg))
      Holders[Unit] = Holder;
  }

  void claim(MCRegister Reg, Role As) {
    for (MCRegUnit Unit : TRI.regunits(Reg)) {
      if (As & Read)
        Steps[Unit].Read = Step;
      if (As & Written)
        Steps[Unit].Written = Step;
    }
  }
  bool isClaimed(MCRegUnit Unit, Role As) const {
    return (As & Read && Steps[Unit].Read == Step) ||
           (As & Written && Steps[Unit].Written == Step);
  }
  bool isFree(MCRegister Reg, Role As) const {
    for (MCRegUnit Unit : TRI.regunits(Reg))
      if (Holders[Unit] || isClaimed(Unit, As))
        return false;
    return true;
  }
  /// The step of the next instruction that writes \p Reg.
  unsigned findNextWrite(MCRegister Reg) const {
    unsigned Next = 0;
    for (MCRegUnit Unit : TRI.regunits(Reg))
      Next = std::max(Next, Steps[Unit].Written);
    return Next;
  }

private:
  struct Latest {
    unsigned Read = 0, Written = 0;
  };

  const TargetRegisterInfo &TRI;
  SmallVector<Register, 128> Holders;
  SmallVector<Latest, 128> Steps;
  unsigned Step = 1;
};

} // namespace llvm::isel

#endif
