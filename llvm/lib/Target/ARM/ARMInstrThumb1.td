// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What is selected for a core without Thumb-2: instructions on the low registers, most of
// which overwrite a source.
//
// Nearly all of them set the flags, and so may a spill or a copy. So no flags are live
// between two of these: what reads the flags is one instruction with what sets them.
// arm-thumb1-expand takes those apart once nothing more can come in between.

class Thumb1<dag results, dag inputs, list<dag> pattern = [], int bytes = 2>
    : Pseudo<results, inputs, pattern> {
  let Predicates = [IsThumb1];
  let Size = bytes;
}
class Thumb1Pat<dag from, dag to, list<Predicate> more = []> : Pat<from, to> {
  let Predicates = [IsThumb1] # more;
}
class Thumb1DAGPat<dag from, dag to> : Thumb1Pat<from, to> { let GISelShouldIgnore = 1; }

// One that becomes `plain`, with the same operands, and so one of its narrow twins.
class Low<Instruction plain, dag results, dag inputs, list<dag> pattern = []>
    : Thumb1<results, inputs, pattern> {
  Instruction Becomes = plain;
}
def LowForms : GenericTable {
  let FilterClass = "Low";
  let CppTypeName = "LowForm";
  let Fields = ["Self", "Becomes"];
  let PrimaryKey = ["Self"];
  let PrimaryKeyName = "findLowForm";
}

// Arithmetic.

def low_imm3 : Operand<i32>, ImmLeaf<i32, [{ return Imm >= 0 && Imm < 8; }]>;
def low_imm8 : Operand<i32>, ImmLeaf<i32, [{ return Imm >= 8 && Imm < 256; }]>;
let FastIselShouldIgnore = 1 in {
def low_imm3_neg : ImmLeaf<i32, [{ return Imm < 0 && Imm > -8; }]>;
def low_imm8_neg : ImmLeaf<i32, [{ return Imm <= -8 && Imm > -256; }]>;
def low_imm8_not : ImmLeaf<i32, [{ return Imm < 0 && Imm >= -256; }]>;
def low_mask : ImmLeaf<i32, [{ return Imm > 255 && Imm != 0xffff && isMask_32(Imm); }]>;
def high_mask : ImmLeaf<i32, [{ return Imm < -1 && isMask_32(~Imm); }]>;
}
def count_zeros : SDNodeXForm<imm, [{
  return CurDAG->getTargetConstant(32 - N->getAPIntValue().popcount(), SDLoc(N), MVT::i32);
}]>;

class LowBinary<Instruction plain, SDPatternOperator op, DAGOperand second = LowGPR,
                bit in_place = 1>
    : Low<plain, (outs LowGPR:$Rd), (ins LowGPR:$Rn, second:$with),
          [(set LowGPR:$Rd, (op LowGPR:$Rn, second:$with))]> {
  let Constraints = !if(in_place, "$Rn = $Rd", "");
}
class LowUnary<Instruction plain, SDPatternOperator op = null_frag>
    : Low<plain, (outs LowGPR:$Rd), (ins LowGPR:$Rm), [(set LowGPR:$Rd, (op LowGPR:$Rm))]>;

foreach name = ["ADD", "SUB"] in {
  defvar op = !cast<SDNode>(!tolower(name));
  defvar by_number = !cast<Instruction>(name # "ri");
  let isCommutable = !eq(name, "ADD") in
  def t#name#rr : LowBinary<!cast<Instruction>(name # "rr"), op, LowGPR, 0>;
  def t#name#i3 : LowBinary<by_number, op, low_imm3, 0>;
  def t#name#i8 : LowBinary<by_number, op, low_imm8>;
}
def : Thumb1Pat<(add LowGPR:$Rn, low_imm3_neg:$imm), (tSUBi3 LowGPR:$Rn, (negate imm:$imm))>;
def : Thumb1Pat<(add LowGPR:$Rn, low_imm8_neg:$imm), (tSUBi8 LowGPR:$Rn, (negate imm:$imm))>;
// A sum needs no register for its number, and overwrites no source.
def or_as_add : PatFrag<(ops node:$a, node:$b), (or node:$a, node:$b), [{
  return CurDAG->isADDLike(SDValue(N, 0));
}]>;
let AddedComplexity = 1 in {
def : Thumb1DAGPat<(or_as_add LowGPR:$Rn, LowGPR:$Rm), (tADDrr $Rn, $Rm)>;
def : Thumb1DAGPat<(or_as_add LowGPR:$Rn, low_imm3:$imm), (tADDi3 $Rn, imm:$imm)>;
def : Thumb1DAGPat<(or_as_add LowGPR:$Rn, low_imm8:$imm), (tADDi8 $Rn, imm:$imm)>;
}
def tNEG : Low<RSBri, (outs LowGPR:$Rd), (ins LowGPR:$Rn, i32imm:$zero)>;
def : Thumb1Pat<(ineg LowGPR:$Rn), (tNEG LowGPR:$Rn, 0)>;

let isCommutable = 1 in {
def tAND : LowBinary<ANDrr, and>;
def tORR : LowBinary<ORRrr, or>;
def tEOR : LowBinary<EORrr, xor>;
let Constraints = "$with = $Rd" in
def tMUL : LowBinary<MULS, mul>;
}
def tBIC : LowBinary<BICrr, and_not>;
def tMVN : LowUnary<MVNr, not>;

foreach shift = Shifts in {
  def t#shift#r : LowBinary<!cast<Instruction>(shift # "r"), shift.Node>;
  if !ne(shift, ROR) then
    def t#shift#i : LowBinary<!cast<Instruction>(shift # "i"), shift.Node, shift_amount, 0>;
}

// Before ARMv6, an extension is two shifts.
let Size = 4 in {
def tSXTB : LowUnary<SXTB>;
def tSXTH : LowUnary<SXTH>;
def tUXTB : LowUnary<UXTB>;
def tUXTH : LowUnary<UXTH>;
}
let Predicates = [IsThumb1, HasV6] in
def tREV : LowUnary<REV, bswap>;
def : Thumb1DAGPat<(sext_inreg LowGPR:$Rm, i8), (tSXTB LowGPR:$Rm)>;
def : Thumb1DAGPat<(sext_inreg LowGPR:$Rm, i16), (tSXTH LowGPR:$Rm)>;
def : Thumb1Pat<(and LowGPR:$Rm, 0xff), (tUXTB LowGPR:$Rm)>;
def : Thumb1Pat<(and LowGPR:$Rm, 0xffff), (tUXTH LowGPR:$Rm)>;

// Constants and addresses. A slot's base is a frame index or sp.
let isReMaterializable = 1 in {
let isAsCheapAsAMove = 1, isMoveImm = 1 in
def tMOVi : Low<MOVi, (outs LowGPR:$Rd), (ins i32imm:$imm)>;
def tCONST : Thumb1<(outs LowGPR:$Rd), (ins i32imm:$imm), [], 14>;
let Size = 20 in
def tSYM : Low<MOVsym, (outs LowGPR:$Rd), (ins i32imm:$symbol)>;
let isAsCheapAsAMove = 1 in
def tADDslot : Thumb1<(outs LowGPR:$Rd), (ins GPR:$Rn, i32imm:$imm), [], 16>;
}

def : Thumb1Pat<(and LowGPR:$Rn, low_imm8_not:$imm), (tBIC LowGPR:$Rn, (tMOVi (invert imm:$imm)))>;
def : Thumb1DAGPat<(and LowGPR:$Rn, low_mask:$imm),
                   (tLSRi (tLSLi LowGPR:$Rn, (count_zeros imm:$imm)), (count_zeros imm:$imm))>;
let AddedComplexity = 1 in
def : Thumb1DAGPat<(and LowGPR:$Rn, high_mask:$imm),
                   (tLSLi (tLSRi LowGPR:$Rn, (count_zeros imm:$imm)), (count_zeros imm:$imm))>;

// Doublewords. The low word is written before the high ones are read.
let Constraints = "$a_low = $low, $a_high = $high,@earlyclobber $low" in
foreach name = ["ADD", "SUB"] in
  def t#name#_PAIR : Thumb1<(outs LowGPR:$low, LowGPR:$high),
                            (ins LowGPR:$a_low, LowGPR:$a_high, LowGPR:$b_low, LowGPR:$b_high),
                            [], 4>;
// A word that is negative if a is less than b.
let Constraints = "$a_high = $Rd" in
def tLESS_PAIR : Thumb1<(outs LowGPR:$Rd), (ins LowGPR:$a_low, LowGPR:$a_high, LowGPR:$b_low,
                                                LowGPR:$b_high, i32imm:$is_signed), [], 8>;

// Conditions. Each has the three operands of an ARM::LowTest.
def low_or_byte : Operand<i32>;
defvar Tested = (ins i32imm:$code, LowGPR:$Rn, low_or_byte:$with);
// It would count as one instruction to the passes that copy a short block.
let isBranch = 1, isTerminator = 1, isNotDuplicable = 1 in
def tBRANCH : Thumb1<(outs), !con((ins jump_target:$target), Tested), [], 8>;
let Constraints = "$else = $Rd" in
def tSELECT : Thumb1<(outs LowGPR:$Rd), !con((ins LowGPR:$else, low_or_byte:$then), Tested), [], 6>;
let Constraints = "@earlyclobber $Rd" in
def tSETCC : Thumb1<(outs LowGPR:$Rd), Tested, [], 8>;

let Constraints = "$Rn = $Rd,@earlyclobber $less" in
def tNOT_ZERO : Thumb1<(outs LowGPR:$Rd, LowGPR:$less), (ins LowGPR:$Rn), [], 4>;

// Loads and stores.

defm addr_byte : AddressMode<2, "selectOffset<ARM::AddrMode::LowByte>">;
defm addr_half : AddressMode<2, "selectOffset<ARM::AddrMode::LowHalf>">;
defm addr_word : AddressMode<2, "selectOffset<ARM::AddrMode::LowWord>">;
def addr_slot : ComplexPattern<i32, 2, "selectSlot">;
def addr_low_index : ComplexPattern<i32, 2, "selectLowIndex", [], [SDNPWantParent]>;

class LowAccess<ARMInst plain, dag address>
    : Low<plain, !if(plain.mayLoad, (outs LowGPR:$Rt), (outs)),
          !con(!if(plain.mayLoad, (ins), (ins LowGPR:$Rt)), address)> {
  let mayLoad = plain.mayLoad;
  let mayStore = plain.mayStore;
}
foreach name = ["LDR", "LDRB", "LDRH", "LDRSB", "LDRSH", "STR", "STRB", "STRH"] in {
  def t#name#r : LowAccess<!cast<ARMInst>(name # "r"), (ins LowGPR:$Rn, LowGPR:$Rm)>;
  if !ne(!substr(name, 0, 4), "LDRS") then
    def t#name#i : LowAccess<!cast<ARMInst>(name # "i"), (ins LowGPR:$Rn, i32imm:$imm)>;
}
// A far slot needs its address made first.
let Size = 22 in {
def tLDRslot : LowAccess<LDRi, (ins GPR:$Rn, i32imm:$imm)>;
def tSTRslot : LowAccess<STRi, (ins GPR:$Rn, i32imm:$imm)>;
}
// A list of one register is the only way to step a pointer.
let mayLoad = 1, Constraints = "$Rn = $next" in
def tLDR_POST : Thumb1<(outs LowGPR:$Rt, LowGPR:$next), (ins LowGPR:$Rn, i32imm:$four)>;
let mayStore = 1, Constraints = "$Rn = $next,@earlyclobber $next" in
def tSTR_POST : Thumb1<(outs LowGPR:$next), (ins LowGPR:$Rt, LowGPR:$Rn, i32imm:$four)>;

multiclass LowAccesses<string suffix, ComplexPattern address, list<PatFrag> loads,
                       list<PatFrag> stores> {
  foreach op = loads in {
    def : Thumb1DAGPat<(i32 (op (address LowGPR:$Rn, i32imm:$imm))),
                       (!cast<Instruction>("tLDR" # suffix # "i") $Rn, $imm)>;
    let AddedComplexity = 1 in
    def : Thumb1DAGPat<(i32 (op (addr_low_index LowGPR:$Rn, LowGPR:$Rm))),
                       (!cast<Instruction>("tLDR" # suffix # "r") $Rn, $Rm)>;
  }
  foreach op = stores in {
    def : Thumb1DAGPat<(op LowGPR:$Rt, (address LowGPR:$Rn, i32imm:$imm)),
                       (!cast<Instruction>("tSTR" # suffix # "i") $Rt, $Rn, $imm)>;
    let AddedComplexity = 1 in
    def : Thumb1DAGPat<(op LowGPR:$Rt, (addr_low_index LowGPR:$Rn, LowGPR:$Rm)),
                       (!cast<Instruction>("tSTR" # suffix # "r") $Rt, $Rn, $Rm)>;
  }
}
defm : LowAccesses<"", addr_word, [load, atomic_load_32], [store, atomic_store_32]>;
defm : LowAccesses<"H", addr_half, [zextloadi16, extloadi16, atomic_load_16],
                   [truncstorei16, atomic_store_16]>;
defm : LowAccesses<"B", addr_byte, [zextloadi8, extloadi8, atomic_load_8],
                   [truncstorei8, atomic_store_8]>;

// A signed load takes only an index.
multiclass LowSigned<PatFrag op, ComplexPattern address, Instruction signed, Instruction plain,
                     Instruction extend> {
  def : Thumb1DAGPat<(i32 (op (address LowGPR:$Rn, i32imm:$imm))), (extend (plain $Rn, $imm))>;
  let AddedComplexity = 1 in
  def : Thumb1DAGPat<(i32 (op (addr_low_index LowGPR:$Rn, LowGPR:$Rm))), (signed $Rn, $Rm)>;
}
defm : LowSigned<sextloadi8, addr_byte, tLDRSBr, tLDRBi, tSXTB>;
defm : LowSigned<sextloadi16, addr_half, tLDRSHr, tLDRHi, tSXTH>;

let AddedComplexity = 2 in {
def : Thumb1DAGPat<(i32 (load (addr_slot GPR:$Rn, i32imm:$imm))), (tLDRslot $Rn, $imm)>;
def : Thumb1DAGPat<(store LowGPR:$Rt, (addr_slot GPR:$Rn, i32imm:$imm)), (tSTRslot $Rt, $Rn, $imm)>;
}

// What arm-thumb-layout leaves for the printer.

// The literals that are waiting go here, behind a jump if one is asked for.
let hasSideEffects = 1 in {
def POOL : Pseudo<(outs), (ins i32imm:$jumps)>;
let isTerminator = 1 in
def POOL_LAST : Pseudo<(outs), (ins i32imm:$jumps)>;
}
let isBranch = 1, isTerminator = 1 in {
// A branch that one instruction does not reach: over a b, or over a bl if it is longest.
def FAR_BRANCH : Pseudo<(outs), (ins jump_target:$target, i32imm:$code, i32imm:$is_longest)>;
// A BR_JT whose entries are bytes, or branches of 2 or 4 bytes. It may overwrite $work.
let isBarrier = 1, isIndirectBranch = 1 in
def LOW_TABLE : Pseudo<(outs), (ins GPR:$index, i32imm:$table, i32imm:$bytes, i32imm:$work)>;
}
// Tells the unwind tables of a change to sp that is made through a register.
let Size = 0, hasSideEffects = 1 in
def UNWIND_PAD : Pseudo<(outs), (ins i32imm:$bytes)>;
