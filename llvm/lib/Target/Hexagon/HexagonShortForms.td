// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The encodings in which two instructions share a word: the sub-instructions of
// which a duplex holds two, and compounds. The packet encoder picks them, so no
// other part of the compiler knows of them.
//
// Each row says what every operand of the full instruction must be. A lower-case
// letter is that field, where a register is one of r0-r7 and r16-r23. Otherwise
// the operand is fixed: a digit; M, -1; F, 255; S, r29; L, r31; P, p0.

class ShortForm<int group, string encoding, Inst first, Instruction second,
                string operands, int scale, bit signed> {
  // For a duplex L1, L2, S1, S2 and A are 0 to 4. Compounds are 5.
  bits<3> Group = group;
  string Encoding = encoding;
  Instruction First = first;
  Instruction Second = second;
  string Operands = operands;
  // Of field i.
  bits<2> Scale = scale;
  bit IsSigned = signed;
}
def ShortRows : GenericTable {
  let FilterClass = "ShortForm";
  let CppTypeName = "ShortRow";
  let Fields = ["Group", "Encoding", "First", "Second", "Operands", "Scale",
                "IsSigned"];
}

class Sub<int group, string encoding, Inst inst, string operands, int scale = 0,
          bit signed = 0>
    : ShortForm<group, encoding, inst, PHI, operands, scale, signed>;
defvar L1 = 0;
defvar L2 = 1;
defvar S1 = 2;
defvar S2 = 3;
defvar A = 4;

def : Sub<L1, "0iiiissssdddd", LOADW_offset, "dsi", 2>;
def : Sub<L1, "1iiiissssdddd", LOADUB_offset, "dsi">;

def : Sub<L2, "00iiissssdddd", LOADH_offset, "dsi", 1>;
def : Sub<L2, "01iiissssdddd", LOADUH_offset, "dsi", 1>;
def : Sub<L2, "10iiissssdddd", LOADB_offset, "dsi">;
def : Sub<L2, "1110iiiiidddd", LOADW_offset, "dSi", 2>;
def : Sub<L2, "11110iiiiiddd", LOADD_offset, "dSi", 3>;
def : Sub<L2, "1111100000000", DEALLOCFRAME, "">;
def : Sub<L2, "1111101000000", DEALLOC_RETURN, "">;
def : Sub<L2, "111110100010n", DEALLOC_RETURN_if, "Pn">;
def : Sub<L2, "111110100011n", DEALLOC_RETURN_ifnew, "Pn0">;
def : Sub<L2, "1111111000000", JUMPR, "L">;
def : Sub<L2, "11111110001wn", JUMPR_if, "LPnw0">;

def : Sub<S1, "0iiiissssvvvv", STOREW_offset, "siv", 2>;
def : Sub<S1, "1iiiissssvvvv", STOREB_offset, "siv">;

def : Sub<S2, "00iiissssvvvv", STOREH_offset, "siv", 1>;
def : Sub<S2, "0100iiiiivvvv", STOREW_offset, "Siv", 2>;
def : Sub<S2, "0101iiiiiivvv", STORED_offset, "Siv", 3, 1>;
def : Sub<S2, "1000kssssiiii", STOREW_constant, "sik", 2>;
def : Sub<S2, "1001kssssiiii", STOREB_constant, "sik">;
def : Sub<S2, "1110iiiii0000", ALLOCFRAME, "i", 3>;

def : Sub<A, "00iiiiiiixxxx", ADDi, "xxi", 0, 1>;
def : Sub<A, "010iiiiiidddd", TFRI, "di">;
def : Sub<A, "011iiiiiidddd", ADDi, "dSi", 2>;
def : Sub<A, "10000ssssdddd", TFR, "ds">;
def : Sub<A, "10001ssssdddd", ADDi, "ds1">;
def : Sub<A, "10010ssssdddd", ANDi, "ds1">;
def : Sub<A, "10011ssssdddd", ADDi, "dsM">;
def : Sub<A, "10100ssssdddd", SXTH, "ds">;
def : Sub<A, "10101ssssdddd", SXTB, "ds">;
def : Sub<A, "10110ssssdddd", ZXTH, "ds">;
def : Sub<A, "10111ssssdddd", ANDi, "dsF">;
def : Sub<A, "11000ssssxxxx", ADD, "xxs">;
def : Sub<A, "11001ssss00ii", CMPEQi, "Psi0">;
def : Sub<A, "110100000dddd", TFRI, "dM">;
def : Sub<A, "11010010ndddd", TFRI_if, "d0Pn1">;
def : Sub<A, "11010011ndddd", TFRI_if, "d0Pn0">;
def : Sub<A, "111000iikkddd", COMBINEii, "dki">;
def : Sub<A, "11101ssss0ddd", COMBINEir, "ds0">;
def : Sub<A, "11101ssss1ddd", COMBINEri, "ds0">;

// Field i is the target of the jump.
class Compound<string encoding, Inst first, Inst jump, string operands>
    : ShortForm<5, encoding, first, jump, operands, 2, 1>;
class CompareJump<string encoding, Inst compare, string operands>
    : Compound<encoding, compare, JUMP_if, "p"#operands#"0ipn1h">;

def : CompareJump<"000100p00niissssPPhkkkkkiiiiiii0", CMPEQi, "sk">;
def : CompareJump<"000100p01niissssPPhkkkkkiiiiiii0", CMPGTi, "sk">;
def : CompareJump<"000100p10niissssPPhkkkkkiiiiiii0", CMPGTUi, "sk">;
def : CompareJump<"000100p11niissssPPh00000iiiiiii0", CMPEQi, "sM">;
def : CompareJump<"000100p11niissssPPh00001iiiiiii0", CMPGTi, "sM">;
def : CompareJump<"000100p11niissssPPh00011iiiiiii0", TSTBITi, "s0">;
def : CompareJump<"000101000niissssPPhpttttiiiiiii0", CMPEQ, "st">;
def : CompareJump<"000101001niissssPPhpttttiiiiiii0", CMPGT, "st">;
def : CompareJump<"000101010niissssPPhpttttiiiiiii0", CMPGTU, "st">;
def : Compound<"0001011000iiddddPPkkkkkkiiiiiii0", TFRI, JUMP, "dki">;
def : Compound<"0001011100iissssPP00ddddiiiiiii0", TFR, JUMP, "dsi">;
