// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Keeps a context from printing its diagnostics, and from exiting on an error.

#ifndef LLVM_TOOLS_LIBRARY_LISTENER_H
#define LLVM_TOOLS_LIBRARY_LISTENER_H

#include "llvm/IR/LLVMContext.h"

namespace trellis {

/// While it lives, the context's handler gets each diagnostic as before, and
/// one that the handler declines goes no further.
class Listener {
public:
  explicit Listener(llvm::LLVMContext &Context);
  Listener(const Listener &) = delete;
  Listener &operator=(const Listener &) = delete;
  ~Listener();

  /// A line for each error so far.
  llvm::StringRef getErrors() const { return Errors; }

private:
  struct Forwarder;

  llvm::LLVMContext &Context;
  std::unique_ptr<llvm::DiagnosticHandler> Own;
  std::string Errors;
};

} // namespace trellis

#endif
