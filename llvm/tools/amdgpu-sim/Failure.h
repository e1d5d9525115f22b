// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Every error ends the run with one message and exit status 1.

#ifndef LLVM_TOOLS_AMDGPU_SIM_FAILURE_H
#define LLVM_TOOLS_AMDGPU_SIM_FAILURE_H

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/Twine.h"

namespace sim {

[[noreturn]] void fail(const llvm::Twine &Message);

inline std::string hex(uint64_t Value) {
  return "0x" + llvm::utohexstr(Value, /*LowerCase=*/true);
}

} // namespace sim

#endif
