// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What the driver does for Linux on Hexagon, beyond its configuration file.

#ifndef TRELLIS_CLANG_HEXAGON_H
#define TRELLIS_CLANG_HEXAGON_H

namespace clang::driver {
class Compilation;
} // namespace clang::driver
namespace llvm::opt {
class ArgList;
} // namespace llvm::opt

namespace trellis {

/// Completes the linker's command. \p Given is what the user wrote.
void finishHexagonLink(clang::driver::Compilation &C,
                       const llvm::opt::ArgList &Given);

} // namespace trellis

#endif
