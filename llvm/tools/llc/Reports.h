// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The files that llc writes about a run: remarks, and a trace of its time.

#ifndef LLVM_TOOLS_LLC_REPORTS_H
#define LLVM_TOOLS_LLC_REPORTS_H

#include "llvm/IR/LLVMContext.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/ToolOutputFile.h"

namespace trellis {

/// Leaves no file unless it is finished.
class Reports {
public:
  llvm::Error start(llvm::LLVMContext &Context);
  /// By default the trace is named after \p Output.
  llvm::Error finish(llvm::StringRef Output);

private:
  std::unique_ptr<llvm::ToolOutputFile> Remarks;
};

} // namespace trellis

#endif
