// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// How the MC layer refuses a triple, a CPU or a feature.

#ifndef LLVM_CODEGEN_ISELCOMMON_MC_OBSTACLE_H
#define LLVM_CODEGEN_ISELCOMMON_MC_OBSTACLE_H

#include "llvm/ADT/Twine.h"
#include "llvm/Support/ErrorHandling.h"

namespace llvm::isel {

/// The library clears this. Upstream's tools would crash on a null subtarget.
inline bool ObstaclesAreFatal = true;

inline std::nullptr_t refuseSubtarget(const Twine &Obstacle) {
  if (ObstaclesAreFatal)
    report_fatal_error(Obstacle, /*gen_crash_diag=*/false);
  return nullptr;
}

} // namespace llvm::isel

#endif
