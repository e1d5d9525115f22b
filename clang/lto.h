// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What link-time optimization needs of the driver.

#ifndef TRELLIS_CLANG_LTO_H
#define TRELLIS_CLANG_LTO_H

#include "llvm/Option/ArgList.h"

namespace clang::driver {
class Compilation;
} // namespace clang::driver

namespace trellis {

/// Whether \p Flag is one that the linker is to get for its backend.
bool reachesLinker(const llvm::opt::Arg &Flag, const llvm::opt::ArgList &Given);

/// Why \p C cannot make bitcode for the linker, or nothing.
std::string findLTOObstacle(const clang::driver::Compilation &C);

/// Gives the linker the options that the backend would have had without LTO.
void passBackendOptionsToLinker(clang::driver::Compilation &C);

} // namespace trellis

#endif
