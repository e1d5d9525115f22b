// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Gives a compilation for bare-metal ARM the libraries that Debian packages.

#ifndef TRELLIS_CLANG_BAREMETAL_H
#define TRELLIS_CLANG_BAREMETAL_H

namespace clang::driver {
class Compilation;
} // namespace clang::driver

namespace trellis {

/// Adds picolibc, libstdc++ and libgcc to the jobs of \p C, as built for its
/// core, unless the user has libraries of their own.
void useBareMetalLibraries(clang::driver::Compilation &C);

} // namespace trellis

#endif
