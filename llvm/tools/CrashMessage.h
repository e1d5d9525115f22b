// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What the quick build's tools say when they crash.

#ifndef LLVM_TOOLS_CRASHMESSAGE_H
#define LLVM_TOOLS_CRASHMESSAGE_H

#include "llvm/Support/PrettyStackTrace.h"

namespace trellis {

/// LLVM's own message would send the report to LLVM's tracker.
inline void setCrashMessage() {
  llvm::setBugReportMsg("This is a bug in Trellis. Please report it to "
                        "Trellis's maintainers, with "
                        "the command, its input and what follows.\n");
}

} // namespace trellis

#endif
