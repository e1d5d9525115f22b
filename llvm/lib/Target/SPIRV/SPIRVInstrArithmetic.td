// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Arithmetic, logic, comparisons, conversions and vectors.

// The bits of a scalar of any type.
def CONSTANT : Pseudo<(outs Values:$result), (ins i64imm:$bits)>;

multiclass Arithmetic<int number, SDPatternOperator node, RegisterClass family,
                      list<string> types> {
  def NAME : Binary<number, family, family>;
  foreach type = types in
    def : BinaryPat<node, !cast<Instruction>(NAME), type>;
}
multiclass IntegerOp<int number, SDPatternOperator node>
    : Arithmetic<number, node, Integers, IntegerTypes>;
multiclass FloatOp<int number, SDPatternOperator node>
    : Arithmetic<number, node, Floats, FloatTypes>;
multiclass BoolOp<int number, SDPatternOperator node>
    : Arithmetic<number, node, Bools, BoolTypes>;

defm OpIAdd : IntegerOp<128, add>;
defm OpISub : IntegerOp<130, sub>;
defm OpIMul : IntegerOp<132, mul>;
defm OpUDiv : IntegerOp<134, udiv>;
defm OpSDiv : IntegerOp<135, sdiv>;
defm OpUMod : IntegerOp<137, urem>;
defm OpSRem : IntegerOp<138, srem>;
defm OpShiftRightLogical : IntegerOp<194, srl>;
defm OpShiftRightArithmetic : IntegerOp<195, sra>;
defm OpShiftLeftLogical : IntegerOp<196, shl>;
defm OpBitwiseOr : IntegerOp<197, or>;
defm OpBitwiseXor : IntegerOp<198, xor>;
defm OpBitwiseAnd : IntegerOp<199, and>;
def OpBitCount : Unary<205, Integers, Integers>;
foreach type = IntegerTypes in
  def : UnaryPat<ctpop, OpBitCount, type, type>;

defm OpFAdd : FloatOp<129, fadd>;
defm OpFSub : FloatOp<131, fsub>;
defm OpFMul : FloatOp<133, fmul>;
defm OpFDiv : FloatOp<136, fdiv>;
defm OpFRem : FloatOp<140, frem>;
def OpFNegate : Unary<127, Floats, Floats>;
foreach type = FloatTypes in
  def : UnaryPat<fneg, OpFNegate, type, type>;

def OpLogicalEqual : Binary<164, Bools, Bools>;
defm OpLogicalNotEqual : BoolOp<165, xor>;
defm OpLogicalOr : BoolOp<166, or>;
defm OpLogicalAnd : BoolOp<167, and>;
def OpLogicalNot : Unary<168, Bools, Bools>;

// Arithmetic on one bit. The only shift that is defined is by zero.
foreach type = BoolTypes in {
  foreach node = [add, sub, shl, srl, sra] in
    def : BinaryPat<node, OpLogicalNotEqual, type>;
  def : BinaryPat<mul, OpLogicalAnd, type>;
}

// SPIRVSelectionRules maps predicates to these.
class IntegerCompare<int number> : Binary<number, Bools, Integers>;
def OpIEqual : IntegerCompare<170>;
def OpINotEqual : IntegerCompare<171>;
def OpUGreaterThan : IntegerCompare<172>;
def OpSGreaterThan : IntegerCompare<173>;
def OpUGreaterThanEqual : IntegerCompare<174>;
def OpSGreaterThanEqual : IntegerCompare<175>;
def OpULessThan : IntegerCompare<176>;
def OpSLessThan : IntegerCompare<177>;
def OpULessThanEqual : IntegerCompare<178>;
def OpSLessThanEqual : IntegerCompare<179>;

multiclass FloatCompare<int number> {
  def OpFOrd#NAME : Binary<number, Bools, Floats>;
  def OpFUnord#NAME : Binary<!add(number, 1), Bools, Floats>;
}
defm Equal : FloatCompare<180>;
defm NotEqual : FloatCompare<182>;
defm LessThan : FloatCompare<184>;
defm GreaterThan : FloatCompare<186>;
defm LessThanEqual : FloatCompare<188>;
defm GreaterThanEqual : FloatCompare<190>;
def OpOrdered : Binary<162, Bools, Floats>;
def OpUnordered : Binary<163, Bools, Floats>;

// False is less than true.
def BOOL_LESS : Pseudo<(outs Bools:$result), (ins Bools:$a, Bools:$b)>;
def BOOL_AT_MOST : Pseudo<(outs Bools:$result), (ins Bools:$a, Bools:$b)>;

def OpSelect
    : Op<169, (outs Values:$result), (ins Bools:$which, Values:$a, Values:$b)>;

def OpConvertFToU : Unary<109, Integers, Floats>;
def OpConvertFToS : Unary<110, Integers, Floats>;
def OpConvertSToF : Unary<111, Floats, Integers>;
def OpConvertUToF : Unary<112, Floats, Integers>;
def OpUConvert : Unary<113, Integers, Integers>;
def OpSConvert : Unary<114, Integers, Integers>;
def OpFConvert : Unary<115, Floats, Floats>;
def OpBitcast : Unary<124, Values, Values>;

// A bool has no bits, so these need constants, which the writer owns.
def BOOL_ZEXT : Pseudo<(outs Integers:$result), (ins Bools:$a)>;
def BOOL_SEXT : Pseudo<(outs Integers:$result), (ins Bools:$a)>;
def BOOL_TRUNC : Pseudo<(outs Bools:$result), (ins Integers:$a)>;

multiclass Resize<string narrow, string wide, Instruction zero,
                  Instruction sign, Instruction cut> {
  def : UnaryPat<zext, zero, wide, narrow>;
  def : UnaryPat<anyext, zero, wide, narrow>;
  def : UnaryPat<sext, sign, wide, narrow>;
  def : UnaryPat<trunc, cut, narrow, wide>;
}

foreach shape = Shapes in {
  foreach i = !range(IntegerLanes) in {
    defvar integer = !strconcat(shape, IntegerLanes[i]);
    defm : Resize<shape#"i1", integer, BOOL_ZEXT, BOOL_SEXT, BOOL_TRUNC>;
    foreach j = !range(i) in
      defm : Resize<!strconcat(shape, IntegerLanes[j]), integer, OpUConvert, OpSConvert,
                    OpUConvert>;
    foreach lane = FloatLanes in {
      def : UnaryPat<fp_to_uint, OpConvertFToU, integer, shape#lane>;
      def : UnaryPat<fp_to_sint, OpConvertFToS, integer, shape#lane>;
      def : UnaryPat<uint_to_fp, OpConvertUToF, shape#lane, integer>;
      def : UnaryPat<sint_to_fp, OpConvertSToF, shape#lane, integer>;
    }
  }
  foreach i = !range(FloatLanes) in
    foreach j = !range(i) in {
      defvar wide = !strconcat(shape, FloatLanes[i]);
      defvar narrow = !strconcat(shape, FloatLanes[j]);
      def : UnaryPat<fpextend, OpFConvert, wide, narrow>;
      def : UnaryPat<fpround, OpFConvert, narrow, wide>;
    }
}

def OpVectorExtractDynamic
    : Op<77, (outs Values:$result), (ins Values:$vector, Integers:$lane)>;
def OpVectorInsertDynamic
    : Op<78, (outs Values:$result),
         (ins Values:$vector, Values:$value, Integers:$lane)>;
def OpVectorShuffle
    : Op<79, (outs Values:$result), (ins Values:$a, Values:$b, variable_ops)>;
def OpCompositeConstruct : Op<80, (outs Values:$result)>;
def OpCompositeExtract
    : Op<81, (outs Values:$result), (ins Values:$vector, i32imm:$lane)>;
def OpCompositeInsert
    : Op<82, (outs Values:$result),
         (ins Values:$value, Values:$vector, i32imm:$lane)>;
