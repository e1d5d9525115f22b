// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// SelectionDAG's selector, and the pass that runs it.

#ifndef LLVM_CODEGEN_ISELCOMMON_SELECT_DAGSELECTOR_H
#define LLVM_CODEGEN_ISELCOMMON_SELECT_DAGSELECTOR_H

#include "llvm/CodeGen/SelectionDAGISel.h"

namespace llvm::isel {

/// A target's subclass adds its imported patterns.
class DAGSelector : public SelectionDAGISel {
public:
  using SelectionDAGISel::SelectionDAGISel;

  void Select(SDNode *N) final;

protected:
  /// \p N is no machine node yet, and has no row in the intrinsic table.
  virtual void select(SDNode *N) = 0;
  /// The predicate that always holds.
  virtual int64_t getAlways() const { return 0; }

  /// That of the node which is being selected.
  SDLoc Loc;
};

/// \p Needed is an analysis beyond the usual ones.
FunctionPass *createDAGPass(char &ID, std::unique_ptr<DAGSelector> Selector,
                            const char *Needed = nullptr);

} // namespace llvm::isel

#endif
