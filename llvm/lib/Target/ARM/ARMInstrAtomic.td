// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Exclusive accesses, barriers, and the loops that are built from them.

multiclass Exclusive<bits<2> size, string suffix, RegisterClass regs = GPR> {
  let mayLoad = 1, hasSideEffects = 1 in
  def LDREX#NAME : Conditional<(outs regs:$Rt), (ins GPR:$Rn), "ldrex" # suffix,
                               "$Rt, [$Rn]"> {
    bits<4> Rt;
    bits<4> Rn;
    let Inst{27-0} = {0b00011, size, 1, Rn, Rt, 0b111110011111};
  }
  let mayStore = 1, hasSideEffects = 1, Constraints = "@earlyclobber $Rd" in
  def STREX#NAME : Conditional<(outs GPR:$Rd), (ins regs:$Rt, GPR:$Rn),
                               "strex" # suffix, "$Rd, $Rt, [$Rn]"> {
    bits<4> Rd;
    bits<4> Rt;
    bits<4> Rn;
    let Inst{27-0} = {0b00011, size, 0, Rn, Rd, 0b11111001, Rt};
  }
}
let Needs = [HasV6] in
defm W : Exclusive<0b00, "">;
let Needs = [HasV6K, HasA32] in
defm D : Exclusive<0b01, "d", GPRPair>;
let Needs = [HasExclusives] in {
defm B : Exclusive<0b10, "b">;
defm H : Exclusive<0b11, "h">;
}

let hasSideEffects = 1, mayLoad = 1, mayStore = 1, isCodeGenOnly = 1, Needs = [HasBarriers] in
def DMB : Fixed<(outs), (ins), "dmb\tish"> { let Inst = 0xf57ff05b; }

// These become loops only after register allocation, because a spill between
// the exclusive load and store could make the store fail for ever.
let mayLoad = 1, mayStore = 1, hasSideEffects = 1, Defs = [CPSR], Size = 16 in {
let Constraints = "@earlyclobber $old,@earlyclobber $status" in {
def CMP_SWAP : Pseudo<(outs GPR:$old, GPR:$status),
                      (ins GPR:$new, GPR:$Rn, GPR:$expected, i32imm:$bytes)>;
def CMP_SWAP_64 : Pseudo<(outs GPRPair:$old, GPR:$status),
                         (ins GPRPair:$new, GPR:$Rn, GPR:$low, GPR:$high)>;
}
// $operation is an AtomicRMWInst::BinOp.
let Constraints = "@earlyclobber $old,@earlyclobber $status,@earlyclobber $new" in
def ATOMIC_UPDATE : Pseudo<(outs GPR:$old, GPR:$status, GPR:$new),
                           (ins GPR:$Rn, GPR:$operand, i32imm:$operation,
                                i32imm:$bytes)>;
}

multiclass AtomicAccess<PatFrag load, PatFrag store, Instruction ldr,
                        Instruction str, ComplexPattern address> {
  def : DAGPat<(load (address GPR:$Rn, offset:$imm)), (ldr $Rn, $imm)>;
  def : DAGPat<(store GPR:$Rt, (address GPR:$Rn, offset:$imm)),
               (str $Rt, $Rn, $imm)>;
}
let Predicates = [NotThumb1] in {
defm : AtomicAccess<atomic_load_8, atomic_store_8, LDRBi, STRBi, addr_imm12>;
defm : AtomicAccess<atomic_load_16, atomic_store_16, LDRHi, STRHi, addr_imm8>;
defm : AtomicAccess<atomic_load_32, atomic_store_32, LDRi, STRi, addr_imm12>;
}
