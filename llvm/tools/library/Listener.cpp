// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A diagnostic handler that stands in front of the user's.

#include "Listener.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace trellis;

struct Listener::Forwarder final : DiagnosticHandler {
  Forwarder(DiagnosticHandler &Own, std::string &Errors)
      : DiagnosticHandler(Own.DiagnosticContext), Own(Own), Errors(Errors) {}

  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    if (Info.getSeverity() == DS_Error) {
      Own.HasErrors = true;
      raw_string_ostream OS(Errors);
      DiagnosticPrinterRawOStream Printer(OS);
      Info.print(Printer);
      if (!StringRef(Errors).ends_with("\n"))
        Errors += '\n';
    }
    Own.handleDiagnostics(Info);
    return true;
  }
  bool isAnalysisRemarkEnabled(StringRef Pass) const override {
    return Own.isAnalysisRemarkEnabled(Pass);
  }
  bool isMissedOptRemarkEnabled(StringRef Pass) const override {
    return Own.isMissedOptRemarkEnabled(Pass);
  }
  bool isPassedOptRemarkEnabled(StringRef Pass) const override {
    return Own.isPassedOptRemarkEnabled(Pass);
  }
  bool isAnyRemarkEnabled() const override { return Own.isAnyRemarkEnabled(); }

  DiagnosticHandler &Own;
  std::string &Errors;
};

// A context does not tell whether it filters remarks, so from here on it does.
Listener::Listener(LLVMContext &Context)
    : Context(Context), Own(Context.getDiagnosticHandler()) {
  if (!Own)
    Own = std::make_unique<DiagnosticHandler>();
  Context.setDiagnosticHandler(std::make_unique<Forwarder>(*Own, Errors),
                               /*RespectFilters=*/true);
}

Listener::~Listener() {
  Context.setDiagnosticHandler(std::move(Own), /*RespectFilters=*/true);
}
