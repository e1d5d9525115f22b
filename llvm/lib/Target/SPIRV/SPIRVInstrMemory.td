// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Addresses, accesses and atomics. An address is in an integer register. The
// writer gives it a pointer type, and takes the storage class, alignment, scope and semantics
// from the instruction's memory operand.

// The address of a global variable, and of a frame object.
def SYMBOL : Pseudo<(outs Integers:$address), (ins unknown:$global)>;
def SLOT : Pseudo<(outs Integers:$address), (ins unknown:$index)>;

class Load<int number>
    : Op<number, (outs Values:$value), (ins Integers:$address)> {
  let mayLoad = 1;
}
class Store<int number>
    : Op<number, (outs), (ins Integers:$address, Values:$value)> {
  let mayStore = 1;
}
def OpLoad : Load<61>;
def OpStore : Store<62>;
def OpAtomicLoad : Load<227>;
def OpAtomicStore : Store<228>;

let mayLoad = 1, mayStore = 1 in {
  class Update<int number>
      : Op<number, (outs Integers:$old),
           (ins Integers:$address, Integers:$value)>;
  def OpAtomicCompareExchange
      : Op<230, (outs Integers:$old),
           (ins Integers:$address, Integers:$value, Integers:$expected)>;
}
def OpAtomicExchange : Update<229>;
def OpAtomicIAdd : Update<234>;
def OpAtomicISub : Update<235>;
def OpAtomicSMin : Update<236>;
def OpAtomicUMin : Update<237>;
def OpAtomicSMax : Update<238>;
def OpAtomicUMax : Update<239>;
def OpAtomicAnd : Update<240>;
def OpAtomicOr : Update<241>;
def OpAtomicXor : Update<242>;

// Its operands are LLVM's ordering and synchronization scope.
let hasSideEffects = 1 in
def FENCE : Pseudo<(outs), (ins i64imm:$ordering, i64imm:$scope)>;
