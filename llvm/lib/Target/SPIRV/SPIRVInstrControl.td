// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Arguments, calls and branches.

// The parameter with this index, once aggregates have been flattened.
def ARGUMENT : Pseudo<(outs Values:$value), (ins i32imm:$index)>;

// The callee may be a marker, which stands for one instruction. Arguments
// follow it.
let hasSideEffects = 1, mayLoad = 1, mayStore = 1 in {
  def OpFunctionCall
      : Op<57, (outs Values:$result), (ins unknown:$callee, variable_ops)>;
  def CALL_VOID : Pseudo<(outs), (ins unknown:$callee, variable_ops)>;
}

def Label : Operand<OtherVT>;

let isTerminator = 1 in {
  // With the jump or the fall-through that follows it, an OpBranchConditional.
  let isBranch = 1 in
  def BRANCH_IF : Pseudo<(outs), (ins I1:$condition, Label:$target)>;

  let isBranch = 1, isBarrier = 1 in {
    def OpBranch : Op<249, (outs), (ins Label:$target)>;
    // Pairs of a value and a block follow.
    def OpSwitch
        : Op<251, (outs), (ins Integers:$key, Label:$default, variable_ops)>;
    // An OpSwitch on the entries of a jump table.
    let isIndirectBranch = 1 in
    def TABLE_JUMP : Pseudo<(outs), (ins Integers:$index, unknown:$table)>;
  }

  let isReturn = 1, isBarrier = 1, hasSideEffects = 1 in {
    def OpReturn : Op<253, (outs), (ins)>;
    def OpReturnValue : Op<254, (outs), (ins Values:$value)>;
  }
}

def : Pat<(br bb:$target), (OpBranch bb:$target)>;
def : Pat<(brcond I1:$condition, bb:$target),
          (BRANCH_IF I1:$condition, bb:$target)>;

def OpPhi : Op<245>;
def OpLoopMerge : Op<246>;
def OpSelectionMerge : Op<247>;
def OpLabel : Op<248>;
def OpBranchConditional : Op<250>;
def OpUnreachable : Op<255>;
