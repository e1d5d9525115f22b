// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Finds an arithmetic instruction's operation, and works out which bits of
// which operands it reads and writes.

#include "Alu.h"
#include "Operation.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace sim;

const Operation *sim::findOperation(StringRef Name) {
  static const auto Index = [] {
    StringMap<const Operation *> Map(512);
    for (auto Table :
         {scalarOperations(), integerOperations(), floatOperations()})
      for (const Operation &Op : Table)
        Map[Op.Name] = &Op;
    return Map;
  }();
  return Index.lookup(Name);
}

/// Takes the part of a mnemonic after v_cmp_, such as lt_i32.
static const Operation *bindComparison(StringRef Rest, Instruction &I) {
  // In the order of their encodings, which are sets of relations.
  static constexpr StringLiteral Conditions[] = {
      "f", "lt",  "eq",  "le",  "gt",  "lg",  "ge",  "o",
      "u", "nge", "nlg", "ngt", "nle", "neq", "nlt", "tru"};
  auto [Condition, Suffix] = Rest.split('_');
  if (Condition == "class")
    return findOperation(("cmp_" + Rest).str());
  Condition = Condition == "ne" ? "lg" : Condition == "t" ? "tru" : Condition;
  I.Alu.Relations = find(Conditions, Condition) - Conditions;
  return findOperation(("cmp_" + Suffix).str());
}

/// Gives a constant the bits that it has as a source of some type.
static void bindConstant(Operand &Op, Type T) {
  if (Op.Kind == Operand::Float)
    Op.Value = fromReal(bitsAs<double>(Op.Value),
                        T.Bits == 16 && T.Kind != Type::Float ? 32 : T.Bits);
  else if (Op.Kind == Operand::Literal && T.Bits == 64)
    Op.Value = T.Kind == Type::Float    ? Op.Value << 32
               : T.Kind == Type::Signed ? SignExtend64<32>(Op.Value)
                                        : Lo_32(Op.Value);
}

/// Pairs the operation's sources and flags with operands.
static bool bindOperands(Instruction &I) {
  const Operation &Op = *I.Op;
  AluFields &F = I.Alu;
  bool IsVector = I.Kind == Unit::Valu;
  I.NumResults = Op.Result.Bits != 0;
  if (IsVector && Op.Flags & SetsFlag)
    F.FlagsOut = I.NumResults++;
  unsigned End = I.NumOperands;
  if (IsVector && Op.Flags & ReadsFlag)
    F.FlagsIn = --End;
  F.NumSources = count_if(Op.Sources, [](Type T) { return T.Bits; });
  if (End + bool(Op.Flags & Accumulates) != I.NumResults + F.NumSources)
    return false;
  for (unsigned N = 0; N != F.NumSources; ++N) {
    Source &S = F.Sources[0][N];
    S.Index = I.NumResults + N == End ? 0 : I.NumResults + N;
    const Operand &From = I.Operands[S.Index];
    S.Neg = From.Neg;
    S.Abs = From.Abs;
    S.Sext = From.Sext;
  }
  return true;
}

static void bindConstants(Instruction &I) {
  for (unsigned N = 0; N != I.Alu.NumSources; ++N) {
    const Source &From = I.Alu.Sources[0][N];
    bindConstant(I.Operands[From.Index],
                 From.FromHalf ? F16::Code : I.Op->Sources[N]);
  }
}

/// gfx12 computes with floats in scalar registers as it does in vector ones.
static bool bindScalarFloat(const Syntax &S, Instruction &I) {
  StringRef Name = S.Name;
  if (!Name.consume_front("s_"))
    Name.consume_front("v_s_");
  bool IsHigh = Name == "cvt_hi_f32_f16";
  I.Execute = executeScalarFloat;
  I.Op = Name.consume_front("cmp_")
             ? bindComparison(Name, I)
             : findOperation(IsHigh ? "v_cvt_f32_f16" : ("v_" + Name).str());
  if (!I.Op || !bindOperands(I))
    return false;
  if (IsHigh)
    I.Alu.Sources[0][0].Shift = I.Alu.Sources[0][0].Width = 16;
  I.Alu.Clamp = S.find("clamp").has_value();
  bindConstants(I);
  return true;
}

static bool bindScalar(const Syntax &S, Instruction &I) {
  StringRef Name = S.Name;
  I.Execute = executeScalar;
  if (bool Saves = Name.contains("_saveexec_");
      Saves || Name.contains("_wrexec_")) {
    I.Op = findOperation(
        (Name.drop_back(4).rsplit('_').first + Name.take_back(4)).str());
    I.add(Operand::scalar(Exec, Name.ends_with("64") ? 2 : 1));
    I.Traits |= WritesExec;
    I.Execute = Saves ? executeSaveExec : executeScalar;
  } else if (Name.consume_front("s_cmp_") || Name.consume_front("s_cmpk_")) {
    I.Op = bindComparison(Name, I);
  } else if (Name.consume_front("s_movrel")) {
    I.Traits |= Name[0] == 's' ? RelativeSource : RelativeResult;
    I.Op = findOperation(("s_mov" + Name.drop_front()).str());
  } else {
    I.Op = findOperation(Name);
  }
  if (!I.Op || !bindOperands(I))
    return false;
  if (S.Name.contains("k_") && S.Name.ends_with("i32"))
    I.Operands[1].Value = SignExtend64<16>(I.Operands[1].Value);
  bindConstants(I);
  return true;
}

/// Reads an SDWA selector: BYTE_n, WORD_n or DWORD.
static void select(std::optional<StringRef> Selector, uint8_t &Shift,
                   uint8_t &Width) {
  if (!Selector || *Selector == "DWORD")
    return;
  Width = Selector->starts_with("BYTE") ? 8 : 16;
  Shift = (Selector->back() - '0') * Width;
}

static void bindPlain(const Syntax &S, Instruction &I) {
  AluFields &F = I.Alu;
  unsigned High = S.bits("op_sel");
  for (unsigned N = 0; N != F.NumSources; ++N)
    if (High >> N & 1)
      select("WORD_1", F.Sources[0][N].Shift, F.Sources[0][N].Width);
  if (I.Op->Result.Bits == 16 &&
      (I.Op->Flags & KeepsHalf || S.Generation > 9)) {
    select(High >> F.NumSources & 1 ? "WORD_1" : "WORD_0", F.Shift, F.Width);
    F.Fill = AluFields::Preserve;
  }
  if (S.Name.starts_with("v_cvt_sr_")) {
    F.Shift = 8 * (S.number("byte_sel") | High >> 2);
    F.Width = 8;
    F.Fill = AluFields::Preserve;
  } else if (S.find("byte_sel")) {
    F.Sources[0][0].Shift = 8 * S.number("byte_sel");
    F.Sources[0][0].Width = 8;
  }
  select(S.find("src0_sel"), F.Sources[0][0].Shift, F.Sources[0][0].Width);
  select(S.find("src1_sel"), F.Sources[0][1].Shift, F.Sources[0][1].Width);
  if (S.find("dst_sel") == "DWORD")
    F.Width = 64;
  select(S.find("dst_sel"), F.Shift, F.Width);
  if (auto Unused = S.find("dst_unused"))
    F.Fill = *Unused == "UNUSED_PAD"    ? AluFields::Zero
             : *Unused == "UNUSED_SEXT" ? AluFields::Sign
                                        : AluFields::Preserve;
}

static void bindPacked(const Syntax &S, Instruction &I) {
  AluFields &F = I.Alu;
  F.Packed = true;
  unsigned Width = I.Op->Result.Bits;
  unsigned High[] = {S.bits("op_sel"), S.bits("op_sel_hi", 7)};
  unsigned Negated[] = {S.bits("neg_lo"), S.bits("neg_hi")};
  for (unsigned Part : {0, 1})
    for (unsigned N = 0; N != F.NumSources; ++N)
      F.Sources[Part][N] = {
          F.Sources[0][N].Index, uint8_t((High[Part] >> N & 1) * Width),
          uint8_t(Width), false, bool(Negated[Part] >> N & 1)};
  // Its upper half comes from its second source.
  if (S.Name == "v_pk_mov_b32")
    F.Sources[1][0] = F.Sources[0][1];
}

/// Single-precision arithmetic whose sources and result may each be a half.
static void bindMixed(const Syntax &S, Instruction &I) {
  AluFields &F = I.Alu;
  for (unsigned N = 0; N != F.NumSources; ++N) {
    Source &From = F.Sources[0][N];
    if ((From.FromHalf = S.bits("op_sel_hi") >> N & 1))
      select(S.bits("op_sel") >> N & 1 ? "WORD_1" : "WORD_0", From.Shift,
             From.Width);
  }
  if ((F.ToHalf = S.Name.ends_with("f16"))) {
    select(S.Name.contains("mixhi") ? "WORD_1" : "WORD_0", F.Shift, F.Width);
    F.Fill = AluFields::Preserve;
  }
}

static bool bindVector(const Syntax &S, Instruction &I) {
  StringRef Name = S.Name;
  I.Kind = Unit::Valu;
  I.Execute = executeVector;
  auto *BindForm = bindPlain;
  if (Name.consume_front("v_cmp_")) {
    I.Op = bindComparison(Name, I);
  } else if (Name.consume_front("v_cmpx_")) {
    I.Op = bindComparison(Name, I);
    I.Traits |= WritesExec;
    // From gfx10 on, it writes nothing else.
    if (S.Generation > 9)
      std::rotate(I.Operands,
                  I.Operands + I.add(Operand::scalar(Exec, S.WaveSize / 32)),
                  I.Operands + 3);
  } else if (Name == "v_movrels_b32" || Name == "v_movreld_b32") {
    I.Op = findOperation("v_mov_b32");
    I.Traits |= Name == "v_movrels_b32" ? RelativeSource : RelativeResult;
  } else if (size_t Mixed = Name.find("_iu"); Mixed != StringRef::npos) {
    static constexpr StringLiteral Signs[] = {"_uu", "_iu", "_ui", "_ii"};
    I.Op = findOperation((Name.take_front(Mixed) + Signs[S.bits("neg_lo") & 3] +
                          Name.take_back())
                             .str());
  } else if (Name.consume_front("v_pk_")) {
    I.Op =
        findOperation(Name == "mov_b32" ? S.Name.str() : ("v_" + Name).str());
    BindForm = bindPacked;
  } else if (size_t Mix = Name.find("_mix"); Mix != StringRef::npos) {
    I.Op = findOperation((Name.take_front(Mix) + "_f32").str());
    BindForm = bindMixed;
  } else {
    bool IsOcp =
        S.Generation == 12 && (Name.contains("fp8") || Name.contains("bf8"));
    I.Op = findOperation((Name + (IsOcp ? "_ocp" : "")).str());
  }
  if (Name.starts_with("v_div_fmas")) {
    I.add(Operand::scalar(Vcc, S.WaveSize / 32));
    I.Traits |= IsDivFmas;
  }
  if (Name.starts_with("v_dot")) {
    I.Traits |= IsDot;
    if (S.find("op_sel") || S.find("op_sel_hi") ||
        (S.find("neg_lo") && !Name.contains("_iu")) || S.find("neg_hi"))
      return false;
  }
  if (!I.Op || !bindOperands(I))
    return false;
  BindForm(S, I);
  bindDpp(S, I);
  I.Alu.Clamp = S.find("clamp").has_value();
  I.Alu.Scale = float(S.number("mul", 1)) / S.number("div", 1);
  bindConstants(I);
  for (StringRef Slow :
       {"v_rcp", "v_rsq", "v_sqrt", "v_exp", "v_log", "v_sin", "v_cos"})
    if (Name.starts_with(Slow))
      I.Traits |= IsTranscendental;
  return true;
}

bool sim::bindAlu(const Syntax &S, Instruction &I) {
  bool IsScalar = S.Name.starts_with("s_");
  if (S.Name.starts_with("v_s_") ||
      (IsScalar && (S.Name.contains("_f32") || S.Name.contains("_f16"))))
    return bindScalarFloat(S, I);
  return IsScalar ? bindScalar(S, I) : bindVector(S, I);
}
