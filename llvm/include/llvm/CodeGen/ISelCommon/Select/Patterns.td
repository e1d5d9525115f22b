// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What the descriptions of every target share.

// A pattern on a node that only SelectionDAG has. The other two selectors reach
// its instruction through the target's emitter. Any other pattern that
// GlobalISel cannot import fails a test.
class DAGPat<dag From, dag To> : Pat<From, To> { let GISelShouldIgnore = 1; }
