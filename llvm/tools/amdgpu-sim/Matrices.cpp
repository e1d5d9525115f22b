// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The matrix cores. The manuals' layouts say which lane and which bits hold
// each element. Sums are exact until their one rounding.

#include "Operation.h"
#include "Wave.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace sim;

namespace {
using Fields = MatrixFields;

/// A lane, and an element's number among those that the lane holds.
struct Place {
  unsigned Lane, Item;
};

class Product {
public:
  Product(Wave &W, const Instruction &I)
      : W(W), I(I), F(I.Matrix), Generation(W.Run.Code.Gpu->Generation) {}
  void run();

private:
  Place findFactor(unsigned Block, unsigned Line, unsigned K) const;
  Place findSum(unsigned Block, unsigned Row, unsigned Column) const;
  uint64_t readBits(const Operand &Op, Place At, unsigned Bits) const;
  double read(const Operand &Op, Place At, Fields::Numbers Type) const;
  double readA(unsigned Block, unsigned Row, unsigned K) const;
  double readB(unsigned Block, unsigned Column, unsigned K) const;
  uint64_t compute(unsigned Block, unsigned Row, unsigned Column) const;
  void checkCopies() const;

  Wave &W;
  const Instruction &I;
  const Fields &F;
  const unsigned Generation;
  bool Twin = false;
};
} // namespace

/// A line is a row of A or a column of B. gfx12 orders k otherwise, but alike
/// in both, which no sum can tell.
Place Product::findFactor(unsigned Block, unsigned Line, unsigned K) const {
  unsigned Groups = Generation == 11 ? 1 : W.Size / (F.Side * F.Blocks);
  unsigned Depth = std::max<unsigned>(
      F.Depth / Groups, 32 / std::min<unsigned>(F.Factors[0].Bits, 32));
  return {Line + F.Side * (Block + F.Blocks * (K / Depth)), K % Depth};
}

Place Product::findSum(unsigned Block, unsigned Row, unsigned Column) const {
  if (unsigned Groups = W.Size / 16; Generation == 11)
    return {16 * (Row % Groups) + Column,
            F.Sum.Bits == 16 ? Row / Groups * 2 + F.InHighHalf : Row / Groups};
  if (Generation == 12)
    return W.Size == 32
               ? Place{16 * (Row / 8) + Column, Row % 8}
               : Place{32 * (Row / 4 % 2) + 16 * (Row / 8) + Column, Row % 4};
  if (F.Sum.Bits == 64 && F.Side == 4)
    return {16 * Row + 4 * Block + Column, 0};
  // A lane has runs of rows. Further runs and blocks take other lanes while
  // there are any.
  unsigned Run = F.Sum.Bits == 64 ? 1 : 4;
  unsigned BlocksAcross = divideCeil(64 * Run, F.Side * F.Side),
           RunsAcross = 64 / BlocksAcross / F.Side;
  unsigned RunsDown = F.Side / (Run * RunsAcross);
  return {Column + F.Side * (Row / Run % RunsAcross +
                             RunsAcross * (Block % BlocksAcross)),
          Row % Run + Run * (Row / (Run * RunsAcross) +
                             RunsDown * (Block / BlocksAcross))};
}

uint64_t Product::readBits(const Operand &Op, Place At, unsigned Bits) const {
  auto Word = [&](unsigned Index) {
    return W.vector(Op.Reg + At.Item * Bits / 32 + Index).get(At.Lane).in(Twin);
  };
  return Bits == 64 ? Word(0) | Word(1) << 32
                    : bitField(Word(0), At.Item * Bits % 32, Bits);
}

double Product::read(const Operand &Op, Place At, Fields::Numbers Type) const {
  if (Op.Kind == Operand::Float)
    return Type.Kind == Fields::Signed ? int32_t(F32::put(F64::get(Op.Value)))
                                       : F64::get(Op.Value);
  uint64_t Bits =
      Op.Count ? readBits(Op, At, Type.Bits) : Op.Value & maxUIntN(Type.Bits);
  switch (Type.Kind) {
  case Fields::Signed:
    return SignExtend64(Bits, Type.Bits);
  case Fields::Unsigned:
    return Bits;
  case Fields::XF32:
    return F32::get(Bits >> 13 << 13);
  case Fields::BF16:
    return F32::get(Bits << 16);
  case Fields::FP8:
  case Fields::BF8:
    return widenFloat(Bits,
                      getByteFloat(Type.Kind == Fields::BF8, Generation == 12));
  default:
    return toReal(Bits, Type.Bits);
  }
}

double Product::readA(unsigned Block, unsigned Row, unsigned K) const {
  if (!F.IsSparse)
    return read(I.Operands[1],
                findFactor(F.Broadcast
                               ? (Block >> F.Broadcast << F.Broadcast) + F.Block
                               : Block,
                           Row, K),
                F.Factors[0]);
  // Two of each four are there, and each has two bits that say which it is.
  Place Dense = findFactor(Block, Row, K);
  unsigned Kept = I.Operands[1].Count * 32 / F.Factors[0].Bits;
  double Sum = 0;
  for (unsigned Item : {Dense.Item / 4 * 2, Dense.Item / 4 * 2 + 1})
    if (readBits(I.Operands[3], {Dense.Lane, (F.IndexSet * Kept + Item) % 16},
                 2) == Dense.Item % 4)
      Sum += read(I.Operands[1], {Dense.Lane, Item}, F.Factors[0]);
  return Sum;
}

double Product::readB(unsigned Block, unsigned Column, unsigned K) const {
  Place At = findFactor(Block, Column, K);
  if (F.Pattern >= 4)
    At.Lane = At.Lane % 16 + 16 * (F.Pattern - 4);
  else if (F.Pattern)
    At.Lane = F.Pattern == 3 ? (At.Lane + 16) % 64
                             : At.Lane % 32 + 32 * (F.Pattern - 1);
  return read(I.Operands[2], At, F.Factors[1]);
}

uint64_t Product::compute(unsigned Block, unsigned Row, unsigned Column) const {
  long double Sum =
      read(I.Operands[F.IsSparse ? 0 : 3], findSum(Block, Row, Column), F.Sum) *
      (F.Negated & 4 ? -1 : 1);
  for (unsigned K = 0; K != F.Depth; ++K)
    Sum += static_cast<long double>(readA(Block, Row, K)) *
           readB(Block, Column, K) * (popcount(F.Negated & 3U) == 1 ? -1 : 1);
  if (F.Sum.Kind == Fields::Signed)
    return I32::put(int64_t(Sum), I.Alu.Clamp);
  return F.Sum.Kind == Fields::BF16
             ? narrowFloat(double(Sum), APFloat::BFloat())
             : fromReal(double(Sum), F.Sum.Bits);
}

void Product::checkCopies() const {
  for (const Operand &Op : I.sources().take_front(2))
    for (unsigned Reg = Op.Reg; Reg != Op.Reg + Op.Count; ++Reg)
      for (unsigned Lane = 16; Lane != W.Size; ++Lane)
        if (W.vector(Reg).Bits[Lane] != W.vector(Reg).Bits[Lane % 16])
          W.fault("gfx11 needs the same factors in every 16 lanes, and lane " +
                  Twine(Lane) + " of " + registerName(Reg) + " differs");
}

// Every lane takes part, active or not.
void Product::run() {
  if (Generation == 11)
    checkCopies();
  const Operand &Result = I.Operands[0];
  std::vector<VectorRegister> Words(&W.vector(Result.Reg),
                                    &W.vector(Result.Reg) + Result.Count);
  bool IsPoisoned = false;
  for (const Operand &Op : F.IsSparse ? I.operands() : I.sources())
    for (unsigned Reg = Op.Reg; Reg != Op.Reg + Op.Count; ++Reg)
      IsPoisoned |= (W.vector(Reg).Poisoned & maxUIntN(W.Size)) != 0;
  for (unsigned Index = 0; Index != F.Blocks * F.Side * F.Side; ++Index) {
    unsigned Block = Index / F.Side / F.Side, Row = Index / F.Side % F.Side,
             Column = Index % F.Side;
    Twin = false;
    uint64_t Bits = compute(Block, Row, Column);
    Twin = true;
    uint64_t Poison = IsPoisoned ? Bits ^ compute(Block, Row, Column) : 0;
    auto [Lane, Item] = findSum(Block, Row, Column);
    for (unsigned Done = 0; Done < F.Sum.Bits; Done += 32) {
      VectorRegister &To = Words[(Item * F.Sum.Bits + Done) / 32];
      unsigned Shift = Item * F.Sum.Bits % 32;
      uint64_t Kept = ~(maxUIntN(F.Sum.Bits) << Shift);
      To.set(Lane, {(To.Bits[Lane] & Kept) | Bits >> Done << Shift,
                    (To.Poison[Lane] & Kept) | Poison >> Done << Shift});
    }
  }
  copy(Words, &W.vector(Result.Reg));
}

static void multiply(Wave &W, const Instruction &I) {
  const Operand &Result = I.Operands[0], &Sum = I.Operands[3];
  if (Result.Count > 4 &&
      (Result.overlaps(I.Operands[1]) || Result.overlaps(I.Operands[2]) ||
       (Result.overlaps(Sum) && Result.Reg != Sum.Reg)))
    W.fault("the result must be the sum's registers, or none of a source's");
  Product(W, I).run();
}

static Fields::Numbers parseType(StringRef Name, bool HasSign) {
  return StringSwitch<Fields::Numbers>(Name)
      .Case("f64", {Fields::F64, 64})
      .Case("f32", {Fields::F32, 32})
      .Case("xf32", {Fields::XF32, 32})
      .Case("f16", {Fields::F16, 16})
      .Case("bf16", {Fields::BF16, 16})
      .Case("fp8", {Fields::FP8, 8})
      .Case("bf8", {Fields::BF8, 8})
      .Case("i32", {Fields::Signed, 32})
      .Case("i8", {Fields::Signed, 8})
      .Default({HasSign ? Fields::Signed : Fields::Unsigned,
                uint8_t(Name.back() - '0')});
}

static unsigned countPasses(const Fields &F, unsigned Cdna) {
  if (F.Side == 4)
    return F.Sum.Bits == 64 ? 4 : 2;
  bool IsFast = Cdna == 3 && F.Blocks == 1 && F.Factors[0].Kind > Fields::F32;
  return F.Side / (IsFast ? 4 : 2);
}

// A name is v_KIND_SUM_MxNxK, perhaps the blocks, and the factors' types.
bool sim::bindMatrix(const Syntax &S, Instruction &I) {
  auto [Kind, Rest] = S.Name.drop_front(2).split('_');
  if (!is_contained({"mfma", "smfmac", "wmma", "swmmac"}, Kind))
    return false;
  Fields &F = I.Matrix;
  auto [Sum, Shape] = Rest.split('_');
  for (uint8_t *Size : {&F.Side, &F.Side, &F.Depth}) {
    Shape.consume_front("x");
    Shape.consumeInteger(10, *Size);
  }
  Shape.consume_back("_1k");
  SmallVector<StringRef, 3> Types;
  Shape.split(Types, '_', -1, /*KeepEmpty=*/false);
  if (Types[0].ends_with("b"))
    Types.erase(Types.begin());
  F.Sum = parseType(Sum, true);
  F.Factors[0] = parseType(Types.front(), S.bits("neg_lo") & 1);
  F.Factors[1] = parseType(Types.back(), S.bits("neg_lo") & 2);
  F.IsSparse = Kind.starts_with("s");
  F.Blocks = S.Cdna ? I.Operands[0].Count * 32 * MaxLanes /
                          (F.Side * F.Side * F.Sum.Bits)
                    : 1;
  F.Passes = countPasses(F, S.Cdna);
  if (F.Sum.Bits != 64) {
    F.Broadcast = S.number("cbsz");
    F.Block = S.number("abid");
    F.Pattern = S.number("blgp");
  }
  F.IndexSet = S.Cdna ? (F.Broadcast ? 0 : F.Block) : S.number("index_key");
  F.Negated = S.bits("neg");
  F.InHighHalf = S.bits("op_sel") & 4;
  I.Alu.Clamp = S.find("clamp").has_value();
  I.Kind = Unit::Valu;
  I.Traits = IsMatrix;
  I.NumResults = 1;
  I.Execute = multiply;
  return !(Kind == "swmmac" && S.WaveSize == 64) && !S.find("neg_hi") &&
         (F.Sum.Kind == Fields::Signed || !S.find("neg_lo"));
}
