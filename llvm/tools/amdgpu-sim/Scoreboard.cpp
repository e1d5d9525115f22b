// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Checks wait counts, and the ISA manual's table of required wait states.

#include "Scoreboard.h"
#include "Operation.h"
#include "Wave.h"

using namespace llvm;
using namespace sim;

/// A wave stalls rather than let a counter overflow.
constexpr unsigned MaxVectorCount = 63, MaxLdsCountOnGfx9 = 15;
constexpr unsigned LongestHazard = 5;

void Scoreboard::wait(QueueKind Kind, unsigned Left) {
  if (Kind != ScalarMemory || !Left)
    Queues[Kind].drainTo(Left);
  if (!Left && Kind <= Lds)
    Queues[Kind == Lds ? FlatAsLds : FlatAsVector].drainTo(0);
}

bool Scoreboard::isIdle() const {
  return all_of(ArrayRef(Queues).take_front(Exports),
                [](const Queue &Q) { return Q.Done == Q.Issued; });
}

void Scoreboard::checkLds(const Wave &W, uint64_t Offset) const {
  if (Event Load = LdsLoads.lookup(Offset / 4);
      Load.When > Queues[VectorMemory].Done)
    W.fault("LDS is used before s_waitcnt vmcnt for " + W.describe(*Load.By));
}

static bool hasOwnCounter(const Instruction &I, unsigned Generation) {
  return Generation == 12 && (I.Text.starts_with("image_sample") ||
                              I.Text.starts_with("image_gather"));
}

const char *Scoreboard::missingWait(const Event &Load,
                                    unsigned Generation) const {
  auto IsIn = [&](QueueKind Kind) { return Load.When > Queues[Kind].Done; };
  bool IsSplit = Generation == 12;
  const char *ForVector = IsSplit ? "s_wait_loadcnt" : "s_waitcnt vmcnt";
  const char *ForLds = IsSplit ? "s_wait_dscnt" : "s_waitcnt lgkmcnt";
  switch (Load.By->Kind) {
  case Unit::Export:
    return IsIn(Exports) ? "s_waitcnt expcnt" : nullptr;
  case Unit::VectorMemory:
    if (hasOwnCounter(*Load.By, Generation))
      return IsIn(Samples) ? "s_wait_samplecnt" : nullptr;
    return IsIn(VectorMemory) ? ForVector : nullptr;
  case Unit::Lds:
    return IsIn(Lds) ? ForLds : nullptr;
  case Unit::ScalarMemory:
    return !IsIn(ScalarMemory) ? nullptr
           : IsSplit           ? "s_wait_kmcnt 0"
                               : "s_waitcnt lgkmcnt(0)";
  default:
    if (Generation > 9)
      return IsIn(VectorMemory)                 ? ForVector
             : Load.AmongLds > Queues[Lds].Done ? ForLds
                                                : nullptr;
    return IsIn(FlatAsVector) ? "s_waitcnt vmcnt(0)"
           : IsIn(FlatAsLds)  ? "s_waitcnt lgkmcnt(0)"
                              : nullptr;
  }
}

void Scoreboard::checkLoads(const Wave &W, const Instruction &I) {
  unsigned Generation = W.Run.Code.Gpu->Generation;
  if (W.Run.AllowScalarHazards)
    Loads[Scc].By = nullptr;
  if (const Event &Answer = Loads[Scc]; Answer.By && I.Kind == Unit::Salu &&
                                        I.Op && I.Op->Flags &&
                                        missingWait(Answer, Generation))
    W.fault("scc is used before s_wait_kmcnt 0 for " + W.describe(*Answer.By));
  for (unsigned Index = I.NumOperands; Index--;) {
    const Operand &Op = I.Operands[Index];
    for (unsigned Reg = Op.Reg, End = Reg + Op.Count; Reg != End; ++Reg) {
      if (Index < I.NumResults && Reg - Vgpr0 < 256 &&
          Exported[Reg - Vgpr0].When > Queues[Exports].Done)
        W.fault(registerName(Reg) +
                " is overwritten before s_waitcnt expcnt for " +
                W.describe(*Exported[Reg - Vgpr0].By));
      Event &Load = Loads[Reg];
      if (!Load.By)
        continue;
      const char *Counter = missingWait(Load, Generation);
      bool Writes = Index < I.NumResults;
      bool InOrder = I.Kind == Load.By->Kind &&
                     ((I.Kind == Unit::VectorMemory && Generation < 12) ||
                      I.Kind == Unit::Lds);
      if (Counter && !(Writes && InOrder))
        W.fault(registerName(Reg) + (Writes ? " is overwritten" : " is used") +
                " before " + Counter + " for " + W.describe(*Load.By));
      if (!Counter)
        Load.By = nullptr;
    }
  }
}

void Scoreboard::require(const Wave &W, const Event &Before,
                         unsigned States) const {
  if (Before.By && Clock - Before.When < States)
    W.fault("hazard: needs " + Twine(States) + " wait states after " +
            W.describe(*Before.By) + ", and has " + Twine(Clock - Before.When));
}

static bool overlap(ArrayRef<Operand> Some, ArrayRef<Operand> Others) {
  return any_of(Some, [&](const Operand &Op) {
    return any_of(Others, [&](const Operand &O) { return Op.overlaps(O); });
  });
}

void Scoreboard::checkDpp(const Wave &W, const Instruction &I) const {
  const WaitStates &Rules = W.Run.Code.Gpu->Hazards;
  for (unsigned Reg : {+Exec, Exec + 1})
    require(W, ValuWrites[Reg], Rules.ExecToDpp);
  for (const Event &Before : RecentValu)
    if (Before.By && overlap(Before.By->results().take_front(), I.sources()))
      require(W, Before, Rules.ValuToDpp);
}

void Scoreboard::checkForwarding(const Wave &W, const Instruction &I) const {
  const WaitStates &Rules = W.Run.Code.Gpu->Hazards;
  const Event &Before = RecentValu[1];
  if (!Before.By || Before.By->Operands[0].Kind != Operand::Vector ||
      !overlap(Before.By->results().take_front(), I.sources()))
    return;
  if (I.Traits & ReadsLane)
    require(W, Before, Rules.ValuToReadLane);
  if (Before.By->Traits & ~I.Traits & IsTranscendental)
    require(W, Before, Rules.TranscendentalToValu);
}

/// Accesses to different addresses may overtake each other.
void Scoreboard::checkVolatile(const Wave &W) const {
  if (Volatile.By &&
      Volatile.When >
          Queues[Volatile.By->NumResults ? VectorMemory : Stores].Done)
    W.fault("a volatile access may overtake " + W.describe(*Volatile.By) +
            ", which nothing has waited for");
}

/// A page fault replays accesses that ran in a row, so none of them may
/// overwrite what one of them reads.
void Scoreboard::checkClause(const Wave &W, const Instruction &I) {
  bool IsScalar = I.Kind == Unit::ScalarMemory;
  if (!IsScalar && I.Kind != Unit::VectorMemory && I.Kind != Unit::Flat)
    return Clause.clear();
  if (!Clause.empty() && (Clause[0]->Kind == Unit::ScalarMemory) != IsScalar)
    Clause.clear();
  // Upstream's code keeps the rule only this far back.
  if (Clause.size() > LongestHazard)
    Clause.erase(Clause.begin());
  Clause.push_back(W.Current);
  // Stores alone replay safely, and so does a single access.
  if (none_of(drop_end(Clause), [](auto *J) { return J->NumResults; }))
    return;
  for (const Instruction *Writer : Clause)
    for (const Instruction *Reader : Clause)
      if (overlap(Writer->results(), Reader->sources()))
        W.fault("hazard: with xnack, accesses in a row may be replayed, but " +
                W.describe(*Writer) + " overwrites a source of " +
                W.describe(*Reader));
}

void Scoreboard::checkHazards(const Wave &W, const Instruction &I) const {
  const WaitStates &Rules = W.Run.Code.Gpu->Hazards;
  auto Require = [&](const Event &Before, unsigned States) {
    require(W, Before, States);
  };
  auto RequireAfterValu = [&](const Operand &Op, unsigned States) {
    if (Op.Kind == Operand::Scalar)
      for (unsigned Reg = Op.Reg; Reg != Op.Reg + Op.Count; ++Reg)
        Require(ValuWrites[Reg], States);
  };

  if (I.Traits & (SetsHardwareRegister | GetsHardwareRegister))
    Require(SetRegs[I.Immediate & 63], Rules.SetRegToAccess);
  if (I.Traits & (RelativeSource | RelativeResult | UsesM0))
    Require(SaluWriteOfM0, Rules.M0ToUse);
  if (I.Traits & SelectsLane)
    RequireAfterValu(I.Operands[2], Rules.ValuToLaneSelect);
  if (I.Traits & IsDivFmas)
    RequireAfterValu(Operand::scalar(Vcc, 2), Rules.ValuToDivFmas);

  for (const Operand &Op : I.sources()) {
    if (I.Kind == Unit::VectorMemory || I.Kind == Unit::Flat)
      RequireAfterValu(Op, Rules.ValuToVectorMemory);
    if (I.Kind == Unit::Valu)
      RequireAfterValu(Op, Rules.ValuToScalarRead);
    if (I.Kind == Unit::Valu && (Op.Reg == VccZero || Op.Reg == ExecZero))
      RequireAfterValu(Operand::scalar(Op.Reg == VccZero ? Vcc : Exec, 2),
                       Rules.ValuToZeroFlag);
    // A dot product forwards its result only to the sum of another of its kind.
    for (unsigned Reg = Op.Reg; Reg != Op.Reg + Op.Count; ++Reg)
      if (const Event &Dot = DotWrites[Reg];
          Dot.By && (Dot.By->Op != I.Op || &Op != &I.Operands[3]))
        Require(Dot, Rules.DotToRead);
  }
  if (I.Kind == Unit::Valu && WideStore.By)
    for (const Operand &Op : I.results())
      if (Op.overlaps(WideStore.By->Operands[WideStore.By->Memory.WideData]))
        Require(WideStore, Rules.WideStoreToOverwrite);
}

/// Origin is the instruction as it was decoded, before any indexing.
void Scoreboard::record(const Instruction &I, const Instruction *Origin,
                        unsigned Generation) {
  unsigned MaxLdsCount = Generation > 9 ? MaxVectorCount : MaxLdsCountOnGfx9;
  QueueKind Vector = hasOwnCounter(I, Generation) ? Samples
                     : Generation > 9 && !I.NumResults && !(I.Traits & LoadsLds)
                         ? Stores
                         : VectorMemory;
  auto Mark = [&](Event &E) {
    E = {Origin, Clock};
    QuietAt = Clock + LongestHazard;
  };
  auto Start = [&](QueueKind Kind) {
    ++Queues[Kind].Issued;
    for (const Operand &Op : I.results())
      std::fill_n(Loads + Op.Reg, Op.Count,
                  Event{Origin, Queues[Kind].Issued, Queues[Lds].Issued});
  };

  switch (I.Kind) {
  case Unit::Salu:
    if (I.NumResults && I.Operands[0].Reg == M0)
      Mark(SaluWriteOfM0);
    if (I.Traits & SetsHardwareRegister)
      Mark(SetRegs[I.Immediate & 63]);
    return;
  case Unit::Valu:
    RecentValu[0] = std::exchange(RecentValu[1], {Origin, Clock});
    for (const Operand &Op : I.results())
      if (Op.Kind == Operand::Scalar)
        std::for_each_n(ValuWrites + Op.Reg, Op.Count, Mark);
    if (I.Traits & WritesExec)
      std::for_each_n(ValuWrites + Exec, 2, Mark);
    if (I.Traits & IsDot)
      Mark(DotWrites[I.Operands[0].Reg]);
    return;
  case Unit::Export:
    Start(Exports);
    for (const Operand &Op : I.sources())
      if (Op.Kind == Operand::Vector)
        Exported[Op.Reg - Vgpr0] = {Origin, Queues[Exports].Issued};
    return;
  case Unit::ScalarMemory:
    return Start(ScalarMemory);
  case Unit::Lds:
    Start(Lds);
    return Queues[Lds].drainTo(MaxLdsCount);
  case Unit::VectorMemory:
    Start(Vector);
    Queues[Vector].drainTo(MaxVectorCount);
    break;
  case Unit::Flat:
    if (Generation > 9) {
      ++Queues[Lds].Issued;
      Start(Vector);
      Queues[Lds].drainTo(MaxLdsCount);
      Queues[Vector].drainTo(MaxVectorCount);
      break;
    }
    Start(FlatAsVector);
    Start(FlatAsLds);
    Queues[FlatAsLds].drainTo(MaxLdsCount);
    break;
  }
  if (I.Memory.IsVolatile)
    Volatile = {Origin, Queues[Vector].Issued};
  if (I.Memory.WideData >= 0)
    Mark(WideStore);
}

void Scoreboard::issue(const Wave &W, const Instruction &I) {
  if (I.WaitsForExports >= 0)
    wait(Exports, I.WaitsForExports);
  checkLoads(W, I);
  if (I.Partner)
    checkLoads(W, *I.Partner);
  if (I.Memory.IsVolatile)
    checkVolatile(W);
  if (Clock < QuietAt)
    checkHazards(W, I);
  if (I.Kind == Unit::Valu)
    checkForwarding(W, I);
  if (I.Traits & IsDpp)
    checkDpp(W, I);
  if (W.Run.Code.Replays)
    checkClause(W, I);
  Clock += I.Traits & IsNop ? (I.Immediate & 15) + 1 : 1;
  record(I, W.Current, W.Run.Code.Gpu->Generation);
}
