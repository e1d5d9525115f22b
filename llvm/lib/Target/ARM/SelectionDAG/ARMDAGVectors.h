// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// SelectionDAG's side of the vector operations that have no pattern.

#ifndef LLVM_LIB_TARGET_ARM_SELECTIONDAG_ARMDAGVECTORS_H
#define LLVM_LIB_TARGET_ARM_SELECTIONDAG_ARMDAGVECTORS_H

#include "llvm/CodeGen/SelectionDAG.h"

namespace llvm::ARM {

/// Returns what replaces \p N, or nothing if the patterns are to select it.
SDValue selectVectorNode(SDNode &N, SelectionDAG &DAG);

} // namespace llvm::ARM

#endif
