// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What a HIP program needs of the quick build, which has no target for its
// host.

#ifndef TRELLIS_CLANG_HIP_H
#define TRELLIS_CLANG_HIP_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/StringSaver.h"

namespace clang::driver {
class Compilation;
} // namespace clang::driver

namespace trellis {

/// Whether the command compiles or links HIP, or code for a device alone.
bool offloads(const llvm::opt::ArgList &Args);

/// Names our device library, unless the command leads to another.
void findDeviceLibrary(const llvm::opt::ArgList &Given,
                       llvm::StringRef Compiler,
                       llvm::SmallVectorImpl<const char *> &Args,
                       llvm::StringSaver Saver);

/// Has the system's tools run each job for a host that we have no target for.
void handOverHostJobs(clang::driver::Compilation &C);

} // namespace trellis

#endif
