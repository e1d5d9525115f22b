// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Stands in for LLVM's binding to Z3, which only one option of the static
// analyzer uses, and which every run would otherwise load.

#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/SMTAPI.h"

llvm::SMTSolverRef llvm::CreateZ3Solver() {
  report_fatal_error("the analyzer cannot use Z3 in this build",
                     /*gen_crash_diag=*/false);
}

void llvm::SMTSolver::dump() const { print(errs()); }
