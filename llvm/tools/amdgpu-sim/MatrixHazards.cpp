// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The tables of dependencies in the manuals of CDNA 1 to 3, and the one rule
// that RDNA 3 and 4 have.

#include "MatrixHazards.h"
#include "Wave.h"

using namespace llvm;
using namespace sim;

static bool isRead(const Operand &Written, ArrayRef<Operand> Sources) {
  return Written.Kind == Operand::Vector &&
         any_of(Sources,
                [&](const Operand &Op) { return Op.overlaps(Written); });
}

/// A sparse instruction's sum is its result.
static const Operand &getSum(const Instruction &I) {
  return I.Operands[I.Matrix.IsSparse ? 0 : 3];
}

static bool readsAsFactor(const Instruction &I, const Operand &Written) {
  return isRead(Written, I.sources().take_front(I.Matrix.IsSparse ? 3 : 2));
}

static bool movesAccumulator(const Instruction &I) {
  return I.Text.starts_with("v_accvgpr");
}

static unsigned countAfterValu(const Instruction &First, const Instruction &I,
                               unsigned Cdna) {
  const Operand &Written = First.Operands[0];
  if (!isRead(Written, I.sources()))
    return 0;
  if (Cdna == 1 && Written.Reg >= Agpr0)
    return I.Traits & IsMatrix && !readsAsFactor(I, Written) ? 1 : 3;
  if (Cdna == 1 && (movesAccumulator(I) ||
                    (movesAccumulator(First) && I.Kind >= Unit::VectorMemory)))
    return 2;
  return I.Traits & IsMatrix ? 2 : 0;
}

static unsigned countOnCdna1(const Instruction &First, const Instruction &I) {
  const Operand &Result = First.Operands[0];
  if (I.Traits & IsMatrix)
    return readsAsFactor(I, Result)                                    ? 4
           : getSum(I).overlaps(Result) && getSum(I).Reg != Result.Reg ? 2
                                                                       : 0;
  return isRead(Result, I.sources())   ? First.Matrix.Passes + 2
         : isRead(Result, I.results()) ? First.Matrix.Passes - 1
                                       : 0;
}

static unsigned countAfterProduct(const Instruction &First,
                                  const Instruction &I, unsigned Cdna) {
  const MatrixFields &F = First.Matrix;
  const Operand &Result = First.Operands[0];
  bool IsDouble = F.Sum.Bits == 64;
  // CDNA3's products of floats come a state sooner.
  unsigned Ready = F.Passes + 3 -
                   ((Cdna == 3 && F.Factors[0].Kind == MatrixFields::F32) ||
                    (IsDouble && F.Side == 4));
  if (!(I.Traits & IsMatrix)) {
    if (IsDouble && I.Kind >= Unit::VectorMemory && isRead(Result, I.sources()))
      return F.Side == 4 ? 9 : 18;
    if (isRead(Result, I.operands()))
      return Ready;
    return !IsDouble && Ready == F.Passes + 3U &&
                   isRead(getSum(First), I.results())
               ? F.Passes - 1
               : 0;
  }
  if (readsAsFactor(I, Result))
    return Ready;
  if (!getSum(I).overlaps(Result))
    return 0;
  if (getSum(I).Reg == Result.Reg && getSum(I).Count == Result.Count)
    return F.Side == 4 && (IsDouble ? I.Matrix.Sum.Bits == 64 : Cdna == 3)
               ? F.Passes
               : 0;
  return F.Passes;
}

void MatrixHazards::issue(const Wave &W, const Instruction &I) {
  unsigned Cdna = W.Run.Code.Gpu->Cdna;
  if (!Cdna) {
    if (I.Kind != Unit::Valu)
      return;
    if (I.Traits & IsMatrix && !Recent.empty() &&
        readsAsFactor(I, Recent[0].By->Operands[0]))
      W.fault("hazard: needs an instruction of the vector unit after " +
              W.describe(*Recent[0].By));
    Recent.assign(bool(I.Traits & IsMatrix), {W.Current, 0});
    return;
  }
  bool IsAffected = I.Traits & IsMatrix || (Cdna == 1 && I.Kind != Unit::Salu);
  for (Write &Before : Recent) {
    const Instruction &First = *Before.By;
    unsigned States = First.Traits & IsMatrix
                          ? (Cdna == 1 ? countOnCdna1(First, I)
                                       : countAfterProduct(First, I, Cdna))
                      : IsAffected ? countAfterValu(First, I, Cdna)
                                   : 0;
    if (Before.Age < States)
      W.fault("hazard: needs " + Twine(States) + " wait states after " +
              W.describe(First) + ", and has " + Twine(Before.Age));
    Before.Age += I.Traits & IsNop ? (I.Immediate & 15) + 1 : 1;
  }
  erase_if(Recent, [](const Write &Before) {
    return Before.Age >= (Before.By->Traits & IsMatrix ? 19 : 3);
  });
  if (I.Kind == Unit::Valu && I.NumResults)
    Recent.push_back({W.Current, 0});
}
