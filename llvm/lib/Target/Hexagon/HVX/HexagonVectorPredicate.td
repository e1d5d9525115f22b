// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// HVX's masks. A mask has one bit for each byte of a vector, so a comparison of
// wider lanes sets two or four at once.

// A comparison, and those that combine it with a mask. Each has a number of six bits.
multiclass Compares<string test, string lane, list<int> numbers, string first = "000111111000"> {
  defvar text = "= vcmp."#test#"($Vu."#lane#",$Vv."#lane#")";
  defm V6_v#test#lane : Encoded<"$Qd "#text, !substr(first, 0, 11)#"vvvvvPP"#!substr(first, 11)#"uuuuu"#
                                             Digits<numbers[0], 6>.Text#"dd">;
  foreach n = 0...2 in
  defm V6_v#test#lane#["_and", "_or", "_xor"][n]
      : Encoded<"$Qx "#["&", "|", "^"][n]#text,
                "00011100100vvvvvPP1uuuuu"#Digits<numbers[!add(n, 1)], 6>.Text#"xx">;
}
foreach size = 0...2 in
foreach kind = 0...2 in {
  defvar number = !add(!mul(kind, 4), size);
  defm "" : Compares<!if(kind, "gt", "eq"), !if(!eq(kind, 2), "u", "")#["b", "h", "w"][size],
                     [number, number, !add(number, 16), !add(number, 32)]>;
}
let Since = 68 in {
defm "" : Compares<"gt", "sf", [28, 50, 12, 58], "000111001001">;
defm "" : Compares<"gt", "hf", [29, 51, 13, 59], "000111001001">;
}
let Since = 73 in
defm "" : Compares<"gt", "bf", [30, 52, 14, 60], "000111001001">;

multiclass MaskLogic<string syntax, string number>
    : Encoded<syntax, "00011110tt000011PP0000ss000"#number#"dd">;
let Unit = TwoUnits in {
defm V6_pred_and : MaskLogic<"$Qd = and($Qs,$Qt)", "000">;
defm V6_pred_or : MaskLogic<"$Qd = or($Qs,$Qt)", "001">;
defm V6_pred_xor : MaskLogic<"$Qd = xor($Qs,$Qt)", "011">;
defm V6_pred_or_n : MaskLogic<"$Qd = or($Qs,!$Qt)", "100">;
defm V6_pred_and_n : MaskLogic<"$Qd = and($Qs,!$Qt)", "101">;
let Since = 62 in {
defm V6_shuffeqh : MaskLogic<"$Qd.b = vshuffe($Qs.h,$Qt.h)", "110">;
defm V6_shuffeqw : MaskLogic<"$Qd.h = vshuffe($Qs.w,$Qt.w)", "111">;
}
}
defm V6_pred_not : Encoded<"$Qd = not($Qs)", "0001111000000011PP0000ss000010dd">;

// The first so many bytes, where a whole vector's worth means none or all.
let Unit = Permuter in {
defm V6_pred_scalar2 : Encoded<"$Qd = vsetq($Rt)", "00011001101tttttPP000000010001dd">;
let Since = 62 in
defm V6_pred_scalar2v2 : Encoded<"$Qd = vsetq2($Rt)", "00011001101tttttPP000000010011dd">;
}

// Between masks and vectors.
let Unit = Multiplier in {
defm V6_vandvrt : Encoded<"$Qd = vand($Vu,$Rt)", "00011001101tttttPP0uuuuu010010dd">;
defm V6_vandvrt_acc : Encoded<"$Qx |= vand($Vu,$Rt)", "00011001011tttttPP1uuuuu100000xx">;
defm V6_vandqrt : Encoded<"$Vd = vand($Qu,$Rt)", "00011001101tttttPP0000uu101ddddd">;
defm V6_vandqrt_acc : Encoded<"$Vx |= vand($Qu,$Rt)", "00011001011tttttPP1000uu011xxxxx">;
let Since = 62 in {
defm V6_vandnqrt : Encoded<"$Vd = vand(!$Qu,$Rt)", "00011001101tttttPP0001uu101ddddd">;
defm V6_vandnqrt_acc : Encoded<"$Vx |= vand(!$Qu,$Rt)", "00011001011tttttPP1001uu011xxxxx">;
}
}
let Since = 62 in {
defm V6_vandvqv : Encoded<"$Vd = vand($Qv,$Vu)", "00011110vv000011PP1uuuuu000ddddd">;
defm V6_vandvnqv : Encoded<"$Vd = vand(!$Qv,$Vu)", "00011110vv000011PP1uuuuu001ddddd">;
}

foreach size = 0...2 in {
  defvar lane = ["b", "h", "w"][size];
  let Unit = Shifter, Since = 65 in
  defm V6_vprefixq#lane : Encoded<"$Vd."#lane#" = prefixsum($Qv)",
                                  "00011110vv000011PP1000"#Digits<size, 2>.Text#"010ddddd">;
  // Sums and differences where a mask is set, or clear.
  foreach subtracts = [0, 1] in
  foreach negated = [0, 1] in {
    defvar number = !add(8, size, !mul(negated, 3), !mul(subtracts, 6));
    defm V6_v#!if(subtracts, "sub", "add")#lane#!if(negated, "nq", "q")
        : Encoded<"if ("#!if(negated, "!", "")#"$Qv) $Vx."#lane#!if(subtracts, " -", " +")#"= $Vu."#lane,
                  "00011110vv0"#Digits<!srl(number, 3), 5>.Text#"PP1uuuuu"#Digits<number, 3>.Text#"xxxxx">;
  }
}
