// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Operands, immediates and address modes. Each transform and complex pattern has
// its GlobalISel twin beside it.

// A condition code, and CPSR unless the code is "always".
def pred : PredicateOperand<OtherVT, (ops i32imm, CCR),
                            (ops (i32 14), (i32 zero_reg))> {
  let PrintMethod = "printCondition";
}
// CPSR if the instruction sets the flags.
def cc_out : OptionalDefOperand<i32, (ops CCR), (ops (i32 zero_reg))> {
  let PrintMethod = "printFlagsSuffix";
  let EncoderMethod = "encodeFlagsBit";
}

class Encoded<string method, ValueType type = i32> : Operand<type> {
  let EncoderMethod = method;
}

// Eight bits moved left by an even amount.
def mod_imm : Encoded<"encodeModifiedImm">,
              ImmLeaf<i32, [{ return ARM::isModifiedImm(Imm); }]> {
  let PrintMethod = "printNumber";
}

def negate : SDNodeXForm<imm, [{
  return CurDAG->getTargetConstant(-N->getAPIntValue(), SDLoc(N), MVT::i32);
}]>;
def : GICustomOperandRenderer<"renderNegated">, GISDNodeXFormEquiv<negate>;
def invert : SDNodeXForm<imm, [{
  return CurDAG->getTargetConstant(~N->getAPIntValue(), SDLoc(N), MVT::i32);
}]>;
def : GICustomOperandRenderer<"renderInverted">, GISDNodeXFormEquiv<invert>;

let FastIselShouldIgnore = 1 in {
def mod_imm_neg : ImmLeaf<i32, [{
  return !ARM::isModifiedImm(Imm) && ARM::isModifiedImm(-Imm);
}]>;
def mod_imm_not : ImmLeaf<i32, [{ return ARM::isModifiedImm(~Imm); }]>;
}

foreach width = [1, 3, 4, 5, 6, 8, 12, 16, 24] in
  def uimm#width : Operand<i32>;
def option : Operand<i32> { let PrintMethod = "printOption"; }
def near_label : Encoded<"encodeNearLabel">;
def literal_label : Encoded<"encodeOffset"> { let PrintMethod = "printLiteral"; }
def imm16 : Encoded<"encodeHalfword">;

// An encoded amount of zero means 32, or another operation.
def shift_amount : Operand<i32>, ImmLeaf<i32, [{ return Imm > 0 && Imm < 32; }]> {
  let PrintMethod = "printShiftAmount";
}
def shift_kind : Operand<i32> { let PrintMethod = "printShiftKind"; }
def index_shift : Operand<i32> { let PrintMethod = "printIndexShift"; }

// Encoded as a magnitude, under bit 12 that says whether to add it.
def step : Encoded<"encodeOffset">;
def offset : Encoded<"encodeOffset"> { let PrintMethod = "printOffset"; }

def jump_target : Encoded<"encodeJumpTarget", OtherVT>;
def tail_target : Encoded<"encodeJumpTarget">;
def call_target : Encoded<"encodeCallTarget">;

let PrintMethod = "printRegisterList" in {
def core_list : Encoded<"encodeCoreList">;
def double_list : Encoded<"encodeDoubleList">;
}

def vfp_imm : Operand<i32> { let PrintMethod = "printFloatImm"; }

// A shift to the right, from 1 to a lane's width, and the number of a lane.
foreach width = 3...6 in
  def right#width : Encoded<"encodeNegated">;
foreach width = 0...4 in
  def lane#width : Operand<i32> { let PrintMethod = "printLane"; }

// From 1 to 32, which is encoded as 0.
def amount32 : Operand<i32>;
// What one move puts in each lane. ARM::decodeSplat() has the choices.
foreach width = [16, 32, 64] in
  def splat#width : Encoded<"encodeSplat<"#width#">", i64> { let PrintMethod = "printBits"; }
def mask32 : Encoded<"encodeSplat<32>", i64> { let PrintMethod = "printBits"; }

// The alignment that an access promises, in bits: none, or from 64 to this many.
foreach most = [64, 128, 256] in
  def align#most : Encoded<"encodeAlignment"> { let PrintMethod = "printAlignment"; }
// What an access adds to its base: sp stands for its size, and pc for nothing.
def advance : RegisterOperand<GPR, "printAdvance">;
// Whether an access promises this many bits of alignment, the only choice that it has.
foreach bits_ = [16, 32, 64] in
def exact#bits_ : Operand<i32> { let PrintMethod = "printExactAlignment<"#bits_#">"; }

multiclass AddressMode<int operands, string selector, list<SDNode> roots = []> {
  def "" : ComplexPattern<i32, operands, selector, roots>;
  def _gisel : GIComplexOperandMatcher<s32, selector>,
               GIComplexPatternEquiv<!cast<ComplexPattern>(NAME)>;
}

// A base and an offset. These match any address, so they are tried last.
defm addr_imm12 : AddressMode<2, "selectOffset<ARM::AddrMode::Imm12>">;
defm addr_imm8 : AddressMode<2, "selectOffset<ARM::AddrMode::Imm8>">;
defm addr_vfp : AddressMode<2, "selectOffset<ARM::AddrMode::VFP>">;
defm addr_bytes : AddressMode<2, "selectOffset<ARM::AddrMode::Bytes>">;
defm addr_words : AddressMode<2, "selectOffset<ARM::AddrMode::Words>">;
defm addr_plain : AddressMode<2, "selectOffset<ARM::AddrMode::None>">;

// A base and an index, shifted left or not.
defm addr_shifted : AddressMode<3, "selectShiftedIndex">;
defm addr_index : AddressMode<2, "selectIndex">;
