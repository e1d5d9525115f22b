// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Checks the waits between ALU instructions. docs/amdgpu-sim.md has the rules
// and their sources.

#include "AluHazards.h"
#include "Wave.h"

using namespace llvm;
using namespace sim;

/// Counts of vector instructions: those after a transcendental that still miss
/// its result, those before a reader that may forward to it, and those between
/// two writes that are forwarded together.
constexpr size_t TranscendentalReach = 6, ForwardingReach = 5, PairReach = 3;

static bool readsVector(const Instruction &I, const Instruction &Writer) {
  auto Reads = [](const Instruction *Reader, const Instruction *From) {
    return Reader && From && From->Operands[0].Kind == Operand::Vector &&
           any_of(Reader->sources(), [&](const Operand &Op) {
             return Op.overlaps(From->Operands[0]);
           });
  };
  return Reads(&I, &Writer) || Reads(I.Partner, &Writer) ||
         Reads(&I, Writer.Partner) || Reads(I.Partner, Writer.Partner);
}

void AluHazards::checkTranscendentals(const Wave &W,
                                      const Instruction &I) const {
  unsigned Later = 0;
  for (const VectorWrite &Write :
       ArrayRef(Recent).take_front(TranscendentalReach))
    if (Write.By->Traits & IsTranscendental && Later++ < 2 &&
        readsVector(I, *Write.By))
      W.fault("hazard: needs s_waitcnt_depctr va_vdst(0) after " +
              W.describe(*Write.By));
}

/// A wave of 64 goes wrong if it reads two fresh results, and the scalar unit
/// wrote exec between them.
void AluHazards::checkForwarding(const Wave &W, const Instruction &I) const {
  for (auto [Age, Second] :
       enumerate(ArrayRef(Recent).take_front(ForwardingReach))) {
    if (!readsVector(I, *Second.By))
      continue;
    for (const VectorWrite &First :
         ArrayRef(Recent).drop_front(Age + 1).take_front(PairReach)) {
      auto Overwrites = [&](const VectorWrite &Later) {
        return Later.By->Operands[0].overlaps(First.By->Operands[0]);
      };
      if (First.ExecWrites != Second.ExecWrites && readsVector(I, *First.By) &&
          std::none_of(Recent.begin(), &First, Overwrites))
        W.fault("hazard: needs s_waitcnt_depctr va_vdst(0), since exec changed "
                "between " +
                W.describe(*First.By) + " and " + W.describe(*Second.By));
    }
  }
}

void AluHazards::trackVectors(const Wave &W, const Instruction &I) {
  if (I.Kind == Unit::Valu) {
    if (W.Run.Code.Gpu->HasLateTranscendentals)
      checkTranscendentals(W, I);
    if (W.Size == 64 && !Recent.empty() &&
        Recent.back().ExecWrites != ExecWrites)
      checkForwarding(W, I);
    if (Recent.size() == ForwardingReach + PairReach)
      Recent.pop_back();
    Recent.insert(Recent.begin(), {W.Current, ExecWrites});
  } else if (I.Kind >= Unit::VectorMemory || I.Text.starts_with("s_setpc") ||
             I.Text.starts_with("s_swappc")) {
    // An access waits for the vector unit. Upstream's code does not carry these
    // hazards over a call or a return.
    Recent.clear();
  } else if (I.Traits & WritesExec ||
             (I.NumResults &&
              I.Operands[0].overlaps(Operand::scalar(Exec, 2)))) {
    ++ExecWrites;
  }
}

AluHazards::Scalars AluHazards::collect(ArrayRef<Operand> Operands) {
  Scalars Set;
  for (const Operand &Op : Operands)
    for (unsigned Reg = Op.Reg; Reg != Op.Reg + Op.Count && Reg < Ttmp0; ++Reg)
      Set.set(Reg);
  return Set;
}

void AluHazards::checkScalars(const Wave &W, const Instruction &I,
                              Scalars Late) const {
  Late &= collect(I.sources());
  for (unsigned Reg = 0; Late.any(); ++Reg)
    if (Late[Reg])
      W.fault(Twine("hazard: needs s_waitcnt_depctr ") +
              (BySalu[Reg]  ? "sa_sdst"
               : Reg >= Vcc ? "va_vcc"
                            : "va_sdst") +
              "(0) after " + W.describe(*Writers[Reg]));
}

/// gfx12's v_s_ instructions are simulated as scalar ones.
static bool isOfVectorUnit(const Instruction &I) {
  return I.Text.starts_with("v_");
}

void AluHazards::noteWrites(const Wave &W, const Instruction &I) {
  Scalars Written = collect(I.results());
  BySalu &= ~Written;
  ByValu &= ~Written;
  // A call has written its return address by the time that it has jumped.
  if (!I.Text.starts_with("s_swappc") && !I.Text.starts_with("s_call"))
    (isOfVectorUnit(I) ? ByValu : BySalu) |= Written & Watched;
  for (const Operand &Op : I.results())
    if (Op.Reg < Ttmp0)
      std::fill_n(Writers + Op.Reg, std::min<int>(Op.Count, Ttmp0 - Op.Reg),
                  W.Current);
}

/// On gfx11 a wave of 64 reads its lane mask twice. That ends when the vector
/// unit next reads a scalar or a literal, and makes only one write late.
void AluHazards::trackMasks(const Wave &W, const Instruction &I) {
  checkScalars(W, I, BySalu | ByValu);
  bool IsValu = I.Kind == Unit::Valu;
  if (IsValu && any_of(I.sources(), [](const Operand &Op) {
        return Op.Kind == Operand::Scalar || Op.Kind == Operand::Literal;
      }))
    Watched.reset();
  noteWrites(W, I);
  Watched &= ~collect(I.results());
  if (IsValu && I.Alu.FlagsIn >= 0)
    Watched = collect(I.Operands[I.Alu.FlagsIn]);
}

/// On gfx12, any pair that the vector unit has ever read is at risk. The scalar
/// unit waits for the vector unit by itself, before it reads any register.
void AluHazards::trackScalars(const Wave &W, const Instruction &I) {
  if (!isOfVectorUnit(I)) {
    checkScalars(W, I, BySalu);
    if (collect(I.sources()).any())
      ByValu.reset();
  } else {
    for (const Instruction *Part = &I; Part; Part = Part->Partner) {
      checkScalars(W, *Part, BySalu | ByValu);
      for (const Operand &Op : Part->sources())
        if (Op.Kind == Operand::Scalar)
          Watched |= collect(Operand::scalar(Op.Reg & ~1u, 2));
    }
  }
  noteWrites(W, I);
}

void AluHazards::issue(const Wave &W, const Instruction &I,
                       bool ChecksScalars) {
  unsigned Generation = W.Run.Code.Gpu->Generation;
  if (Generation == 11)
    trackVectors(W, I);
  if (!ChecksScalars || Generation < 11 || (Generation == 11 && W.Size == 32))
    return;
  if (I.Kind <= Unit::Valu)
    return Generation == 11 ? trackMasks(W, I) : trackScalars(W, I);
  // An access that may name scalars waits for their writers.
  if (I.Kind == Unit::ScalarMemory || I.Kind == Unit::VectorMemory)
    BySalu = ByValu = 0;
}

void AluHazards::wait(unsigned Counters) {
  constexpr unsigned SaluToScalar = 1, ValuToVcc = 2, ValuToScalar = 0xe00,
                     ValuToVector = 0xf000;
  Scalars VccPair = collect(Operand::scalar(Vcc, 2));
  if (!(Counters & SaluToScalar))
    BySalu.reset();
  if (!(Counters & ValuToVcc))
    ByValu &= ~VccPair;
  if (!(Counters & ValuToScalar))
    ByValu &= VccPair;
  if (!(Counters & ValuToVector))
    Recent.clear();
}
