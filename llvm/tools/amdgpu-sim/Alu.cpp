// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Executes arithmetic instructions: source modifiers, SDWA, packed forms, the
// float mode, result modifiers and poison.

#include "Alu.h"
#include "Operation.h"
#include "Wave.h"
#include <cfenv>
#include <cmath>

using namespace llvm;
using namespace sim;

//===- Floats -------------------------------------------------------------===//

/// A two-bit field of the mode register. Halves share theirs with doubles.
static unsigned modeFor(const Wave &W, unsigned Shift, Type T) {
  return W.Mode >> (Shift + (T.Bits == 32 ? 0 : 2)) & 3;
}

enum Direction { Inputs = 1, Outputs = 2 };

static bool flushes(const Wave &W, const Operation &Op, Type T, Direction D) {
  if (T.Kind != Type::Float || Op.Flags & KeepsDenormals)
    return false;
  return Op.Flags & FlushesDenormals || !(modeFor(W, DenormalShift, T) & D);
}

static void flush(MutableArrayRef<uint64_t> Values, unsigned Width) {
  uint64_t Exponent = fromReal(INFINITY, Width), Sign = 1ull << (Width - 1);
  for (uint64_t &Bits : Values)
    Bits = Bits & Exponent ? Bits : Bits & Sign;
}

static void finishFloats(const Wave &W, const Instruction &I,
                         MutableArrayRef<uint64_t> Values) {
  Type T = I.Op->Result;
  bool Flushes = flushes(W, *I.Op, T, Outputs);
  // Hardware ignores the output modifier unless it may be careless.
  bool Scales = I.Alu.Scale != 1 && Flushes && !(W.Mode >> IeeeMode & 1);
  if (Scales || I.Alu.Clamp || I.Alu.ToHalf)
    for (uint64_t &Bits : Values) {
      double Real = toReal(Bits, T.Bits) * (Scales ? I.Alu.Scale : 1);
      if (I.Alu.Clamp && (!std::isnan(Real) || W.Mode >> Dx10Clamp & 1))
        Real = Real > 0 ? std::min(Real, 1.0) : 0;
      Bits = fromReal(Real, I.Alu.ToHalf ? 16 : T.Bits);
    }
  if (Flushes && !I.Alu.ToHalf)
    flush(Values, T.Bits);
}

static void runRounded(const Wave &W, const Operation &Op, Lanes &L) {
  static constexpr int HostModes[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD,
                                      FE_TOWARDZERO};
  unsigned Mode =
      Op.Result.Kind == Type::Float ? modeFor(W, RoundingShift, Op.Result) : 0;
  if (!Mode)
    return Op.Run(L);
  std::fesetround(HostModes[Mode]);
  Op.Run(L);
  std::fesetround(FE_TONEAREST);
}

//===- The vector unit ----------------------------------------------------===//

static MutableArrayRef<uint64_t> span(uint64_t *Values, const Lanes &L) {
  return {Values + L.Begin, Values + L.End};
}

static void gather(Wave &W, const Operand &Op, bool Twin, unsigned Begin,
                   unsigned End, uint64_t *Out) {
  if (Op.Kind != Operand::Vector) {
    std::fill(Out + Begin, Out + End, W.read(Op).in(Twin));
    return;
  }
  const VectorRegister *R = &W.vector(Op.Reg);
  uint32_t Mask = Twin ? ~0u : 0;
  for (unsigned Lane = Begin; Lane < End; ++Lane)
    Out[Lane] = R->Bits[Lane] ^ (R->Poison[Lane] & Mask);
  if (Op.Count == 2)
    for (unsigned Lane = Begin; Lane < End; ++Lane)
      Out[Lane] |= uint64_t(R[1].Bits[Lane] ^ (R[1].Poison[Lane] & Mask)) << 32;
}

static void gatherAcrossLanes(Wave &W, const Operand &Op, const DppFields &F,
                              bool Twin, uint64_t *Out) {
  uint64_t Own[MaxLanes], Found = F.lanesWithSource(W.exec());
  gather(W, Op, Twin, 0, MaxLanes, Own);
  for (unsigned Lane = 0; Lane != MaxLanes; ++Lane)
    Out[Lane] = Found >> Lane & 1 ? Own[F.From[Lane]] : 0;
}

static void modify(const Source &S, Type T, MutableArrayRef<uint64_t> Values) {
  if (S.Width != 64)
    for (uint64_t &Bits : Values)
      Bits = S.Sext ? uint32_t(bitField<int64_t>(Bits, S.Shift, S.Width))
                    : bitField(Bits, S.Shift, S.Width);
  if (S.FromHalf)
    for (uint64_t &Bits : Values)
      Bits = F32::put(F16::get(Bits));
  if (S.Abs || S.Neg) {
    uint64_t Sign = 1ull << (T.Bits - 1);
    for (uint64_t &Bits : Values)
      Bits = (S.Abs ? Bits & ~Sign : Bits) ^ (S.Neg ? Sign : 0);
  }
}

static void evaluatePart(Wave &W, const Instruction &I, unsigned Part,
                         bool Twin, Lanes &L) {
  const Operation &Op = *I.Op;
  for (unsigned N = 0; N != I.Alu.NumSources; ++N) {
    const Source &S = I.Alu.Sources[Part][N];
    if (!N && I.Traits & IsDpp)
      gatherAcrossLanes(W, I.Operands[S.Index], I.Alu.Dpp, Twin, L.Sources[N]);
    else
      gather(W, I.Operands[S.Index], Twin, L.Begin, L.End, L.Sources[N]);
    modify(S, Op.Sources[N], span(L.Sources[N], L));
    if (flushes(W, Op, Op.Sources[N], Inputs))
      flush(span(L.Sources[N], L), Op.Sources[N].Bits);
  }
  runRounded(W, Op, L);
  if (Op.Result.Kind == Type::Float)
    finishFloats(W, I, span(L.Results, L));
}

/// Puts a result that is narrower than its register in its place.
static void place(Wave &W, const Instruction &I, bool Twin, Lanes &L) {
  const AluFields &F = I.Alu;
  uint64_t Field = maskTrailingOnes<uint64_t>(F.Width) << F.Shift;
  const VectorRegister &Old = W.vector(I.Operands[0].Reg);
  for (unsigned Lane = L.Begin; Lane != L.End; ++Lane) {
    uint64_t &Bits = L.Results[Lane];
    Bits = F.Fill == AluFields::Sign
               ? uint64_t(SignExtend64(Bits, F.Width)) << F.Shift
               : Bits << F.Shift & Field;
    if (F.Fill == AluFields::Preserve)
      Bits |= Old.get(Lane).in(Twin) & ~Field;
  }
}

static void evaluate(Wave &W, const Instruction &I, bool Twin, Lanes &L) {
  const AluFields &F = I.Alu;
  L.FlagsIn = F.FlagsIn < 0 ? 0 : W.read(I.Operands[F.FlagsIn]).in(Twin);
  evaluatePart(W, I, F.Packed, Twin, L);
  if (F.Packed) {
    uint64_t High[MaxLanes];
    copy(span(L.Results, L), High + L.Begin);
    evaluatePart(W, I, 0, Twin, L);
    for (unsigned Lane = L.Begin; Lane != L.End; ++Lane)
      L.Results[Lane] |= High[Lane] << I.Op->Result.Bits;
  }
  if (F.Width != 64)
    place(W, I, Twin, L);
}

static bool readsPoison(Wave &W, const Instruction &I, uint64_t Active) {
  bool ReadsResult =
      I.Op->Flags & Accumulates || I.Alu.Fill == AluFields::Preserve;
  for (const Operand &Op : ReadsResult ? I.operands() : I.sources()) {
    if (Op.Kind == Operand::Scalar && W.read(Op).Poison)
      return true;
    if (Op.Kind == Operand::Vector &&
        (W.vector(Op.Reg).Poisoned | W.vector(Op.Reg + Op.Count - 1).Poisoned) &
            Active)
      return true;
  }
  return false;
}

static void scatter(VectorRegister &R, unsigned Shift, uint64_t Active,
                    const Lanes &L, const uint64_t *Twin) {
  const uint64_t *Results = L.Results;
  if (Twin || R.Poisoned & Active) {
    Twin = Twin ? Twin : Results;
    forEachLane(Active, [&](unsigned Lane) {
      R.set(Lane,
            {Results[Lane] >> Shift, (Results[Lane] ^ Twin[Lane]) >> Shift});
    });
  } else if (Active == ~0ull) {
    for (unsigned Lane = 0; Lane != MaxLanes; ++Lane)
      R.Bits[Lane] = Results[Lane] >> Shift;
  } else {
    forEachLane(Active,
                [&](unsigned Lane) { R.Bits[Lane] = Results[Lane] >> Shift; });
  }
}

void sim::executeVector(Wave &W, const Instruction &I) {
  uint64_t Active = W.exec();
  if (const DppFields &F = I.Alu.Dpp; I.Traits & IsDpp)
    Active &= F.Enabled & (F.ZeroIfMissing ? ~0ull : F.lanesWithSource(Active));
  Lanes L;
  L.End = bit_width(Active);
  L.Begin = Active ? countr_zero(Active) : 0;
  L.Relations = I.Alu.Relations;
  L.Clamp = I.Alu.Clamp;
  L.Ieee = W.Mode >> IeeeMode & 1;

  uint64_t Twin[MaxLanes], TwinFlags = 0;
  bool Poisoned =
      readsPoison(W, I, I.Alu.Dpp.FetchesInactive ? ~0ull : W.exec());
  if (Poisoned) {
    evaluate(W, I, true, L);
    copy(span(L.Results, L), Twin + L.Begin);
    TwinFlags = L.FlagsOut;
  }
  evaluate(W, I, false, L);

  if (const Operand &Result = I.Operands[0]; Result.Kind == Operand::Vector)
    for (unsigned Part = 0; Part != Result.Count; ++Part)
      scatter(W.vector(Result.Reg + Part), 32 * Part, Active, L,
              Poisoned ? Twin : nullptr);
  if (I.Alu.FlagsOut < 0)
    return;
  Value Flags = {L.FlagsOut & Active,
                 Poisoned ? (L.FlagsOut ^ TwinFlags) & Active : 0};
  W.write(I.Operands[I.Alu.FlagsOut], Flags);
  if (I.Traits & WritesExec)
    W.write(W.mask(Exec), Flags);
}

//===- The scalar unit ----------------------------------------------------===//

// Both read their sources before either writes.
void sim::executeDual(Wave &W, const Instruction &I) {
  VectorRegister &First = W.vector(I.Operands[0].Reg), Other = First;
  executeVector(W, I);
  std::swap(First, Other);
  executeVector(W, *I.Partner);
  First = Other;
}

void sim::executeScalarFloat(Wave &W, const Instruction &I) {
  Value Result, Flag;
  for (bool Twin : {false, true}) {
    Lanes L;
    L.Begin = L.Ieee = L.Clamp = 0;
    L.End = 1;
    L.Relations = I.Alu.Relations;
    evaluate(W, I, Twin, L);
    (Twin ? Result.Poison : Result.Bits) = L.Results[0] ^ Result.Bits;
    (Twin ? Flag.Poison : Flag.Bits) = (L.FlagsOut & 1) ^ Flag.Bits;
  }
  W.write(I.NumResults ? I.Operands[0] : Operand::scalar(Scc, 1),
          I.NumResults ? Result : Flag);
}

/// Sets SCC, and returns the result.
static Value evaluateScalar(Wave &W, const Instruction &I) {
  const Operation &Op = *I.Op;
  Value Sources[2], Flag = W.read(Operand::scalar(Scc, 1));
  for (unsigned N = 0; N != I.Alu.NumSources; ++N)
    Sources[N] = W.read(I.Operands[I.Alu.Sources[0][N].Index]);
  bool Poisoned = Sources[0].Poison || Sources[1].Poison ||
                  (Op.Flags & ReadsFlag && Flag.Poison);

  // The twin is lane 1.
  Lanes L;
  L.Begin = 0;
  L.End = 1 + Poisoned;
  L.Relations = I.Alu.Relations;
  L.Clamp = false;
  L.FlagsIn = Flag.in(false) | Flag.in(true) << 1;
  for (unsigned N : {0, 1})
    for (bool Twin : {false, true})
      L.Sources[N][Twin] = Sources[N].in(Twin);
  Op.Run(L);

  uint64_t Result = L.Results[0], Twin = L.Results[Poisoned];
  if (Op.Flags & TestsResult)
    W.write(Operand::scalar(Scc, 1), {Result != 0, !Result != !Twin});
  else if (Op.Flags & SetsFlag)
    W.write(Operand::scalar(Scc, 1),
            {L.FlagsOut & 1, (L.FlagsOut ^ L.FlagsOut >> Poisoned) & 1});
  return {Result, Result ^ Twin};
}

void sim::executeScalar(Wave &W, const Instruction &I) {
  Value Result = evaluateScalar(W, I);
  if (I.NumResults)
    W.write(I.Operands[0], Result);
  if (I.Traits & WritesExec)
    W.write(W.mask(Exec), Result);
}

void sim::executeSaveExec(Wave &W, const Instruction &I) {
  Value Result = evaluateScalar(W, I);
  W.write(I.Operands[0], {W.exec()});
  W.write(W.mask(Exec), Result);
}
