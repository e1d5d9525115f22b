// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What the driver does for Linux on Hexagon, beyond its configuration file.

#ifndef TRELLIS_CLANG_HEXAGON_H
#define TRELLIS_CLANG_HEXAGON_H

namespace clang::driver {
class Compilation;
} // namespace clang::driver
namespace llvm::opt {
class Arg;
class ArgList;
} // namespace llvm::opt

namespace trellis {

/// Whether \p Flag needs the library that writes profiles.
bool asksForProfiles(const llvm::opt::Arg &Flag);

/// Completes the linker's command. \p Given is what the user wrote.
void finishHexagonLink(clang::driver::Compilation &C,
                       const llvm::opt::ArgList &Given);

} // namespace trellis

#endif
