// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Waits, barriers, and the counters and semaphores that a wave updates as one.

#include "Binding.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace sim;

constexpr int NoWait = 255;

static void waitForCounts(Wave &W, const Instruction &I) {
  W.Timing.wait(Scoreboard::VectorMemory, I.Immediate & 255);
  W.Timing.wait(Scoreboard::Lds, I.Immediate >> 8 & 255);
  W.Timing.wait(Scoreboard::Exports, I.Immediate >> 16);
  if (W.Run.Code.Gpu->Generation < 12 && !(I.Immediate >> 8 & 255))
    W.Timing.wait(Scoreboard::ScalarMemory, 0);
}

template <Scoreboard::QueueKind Kind>
static void waitFor(Wave &W, const Instruction &I) {
  W.Timing.wait(Kind, I.Immediate & 63);
}

template <Scoreboard::QueueKind Kind>
static void waitForLdsAnd(Wave &W, const Instruction &I) {
  W.Timing.wait(Kind, I.Immediate >> 8 & 63);
  W.Timing.wait(Scoreboard::Lds, I.Immediate & 63);
}

static void waitForAlu(Wave &W, const Instruction &I) {
  W.Dependencies.wait(I.Immediate);
}

static void barrier(Wave &W, const Instruction &) {
  if (!W.Run.Code.Gpu->BacksOffBarriers && !W.Timing.isIdle())
    W.fault("on " + Twine(W.Run.Code.Gpu->Name) +
            ", s_waitcnt vmcnt(0) lgkmcnt(0) must come before a barrier");
  W.State = Wave::AtBarrier;
}

static void block(Wave &W, const Instruction &I) {
  W.State = Wave::Blocked;
  W.Pc = I.Address;
}

constexpr int WholeGroup = -1;

/// The number is in the low bits of a constant or of m0.
static int readBarrier(Wave &W, const Instruction &I) {
  Value Number = W.read(I.operands().back());
  return int16_t(
      W.defined({Number.Bits, Number.Poison & 0xffff}, "a barrier's number"));
}

static WorkGroup::Barrier &findBarrier(Wave &W, int Number,
                                       bool IsInitialized = true) {
  if (Number < 1 || Number > int(std::size(W.Group.Barriers)))
    W.fault("there is no named barrier " + Twine(Number));
  WorkGroup::Barrier &Named = W.Group.Barriers[Number - 1];
  if (IsInitialized && !Named.Members)
    W.fault("barrier " + Twine(Number) + " was never initialized");
  return Named;
}

static void completeIfFull(WorkGroup::Barrier &Named) {
  if (Named.Signals && Named.Signals >= Named.Members) {
    Named.Signals = 0;
    ++Named.Completions;
  }
}

static void initializeBarrier(Wave &W, const Instruction &I) {
  WorkGroup::Barrier &Named = findBarrier(W, readBarrier(W, I), false);
  Named.Members = W.defined(W.read(Operand::scalar(M0, 1)), "m0") >> 16 & 127;
  Named.Signals = 0;
}

static void joinBarrier(Wave &W, const Instruction &I) {
  W.Joined = readBarrier(W, I);
  W.Completions = W.Joined ? findBarrier(W, int(W.Joined)).Completions : 0;
}

/// SCC says whether the wave was the last member.
static void leaveBarrier(Wave &W, const Instruction &I) {
  WorkGroup::Barrier &Named = findBarrier(W, int(std::exchange(W.Joined, 0)));
  W.write(I.Operands[0], {!--*Named.Members});
  completeIfFull(Named);
}

static void readBarrierState(Wave &W, const Instruction &I) {
  const WorkGroup::Barrier &Named = findBarrier(W, readBarrier(W, I), false);
  W.write(I.Operands[0],
          {Named.Members ? 1 | *Named.Members << 4 | Named.Signals << 16 : 0});
}

/// A wave that sleeps here wakes by itself.
static void wakeMembers(Wave &W, const Instruction &I) {
  findBarrier(W, readBarrier(W, I));
}

static void signalBarrier(Wave &W, const Instruction &I) {
  if (int Number = readBarrier(W, I); Number != WholeGroup) {
    WorkGroup::Barrier &Named = findBarrier(W, Number);
    if (I.NumResults)
      W.write(I.Operands[0], {!Named.Signals});
    ++Named.Signals;
    return completeIfFull(Named);
  }
  if (W.Signals != W.Waits)
    W.fault("the wave signals the barrier again before it has waited");
  ++W.Signals;
  if (I.NumResults && W.Group.Waves.size() > 1)
    W.write(I.Operands[0], {count_if(W.Group.Waves, [&](const Wave *Other) {
                              return Other->Signals >= W.Signals;
                            }) == 1});
}

static void waitForSignals(Wave &W, const Instruction &I) {
  // Any number of a named barrier means the one that the wave has joined.
  if (int16_t(I.Immediate) != WholeGroup) {
    if (findBarrier(W, int(W.Joined)).Completions == W.Completions)
      return block(W, I);
    ++W.Completions;
    return;
  }
  if (W.Signals == W.Waits)
    W.fault("the wave waits for a barrier that it has not signalled");
  if (any_of(W.Group.Waves, [&](const Wave *Other) {
        return Other->State != Wave::Ended && Other->Signals < W.Signals;
      }))
    return block(W, I);
  ++W.Waits;
}

static uint32_t readM0(Wave &W) {
  return W.defined(W.read(Operand::scalar(M0, 1)), "m0");
}

static void giveToAll(Wave &W, const Instruction &I, uint32_t Word) {
  forEachLane(W.exec(), [&](unsigned Lane) {
    W.vector(I.Operands[0].Reg).set(Lane, {Word});
  });
}

/// Every lane gets the old value of a counter that the active ones move.
template <int Step> static void moveCounter(Wave &W, const Instruction &I) {
  Storage &Lds = W.Group.Lds;
  uint32_t At = (readM0(W) & 0xffff) + I.Immediate;
  if (At % 4 || At + 4 > Lds.size())
    W.fault("out of bounds: the counter is at offset " + Twine(At) + " of " +
            Twine(Lds.size()) + " bytes of LDS");
  uint32_t Old = W.defined({support::endian::read32le(&Lds.Bytes[At]),
                            support::endian::read32le(&Lds.Poison[At])},
                           "the counter");
  support::endian::write32le(&Lds.Bytes[At], Old + Step * popcount(W.exec()));
  giveToAll(W, I, Old);
}

/// The high half of m0 is the base in GDS.
template <int Step>
static void moveGlobalCounter(Wave &W, const Instruction &I) {
  uint32_t &Counter = W.Run.Gds[(readM0(W) >> 16) + I.Immediate];
  giveToAll(W, I, std::exchange(Counter, Counter + Step * popcount(W.exec())));
}

/// Waves take their turns in the order of their launch. The offset's low byte
/// picks the counter.
static void countInOrder(Wave &W, const Instruction &I) {
  constexpr int Releases = 1 << 8, Swaps = 1 << 12;
  if (any_of(ArrayRef(W.Group.Waves).take_front(W.Index),
             [](const Wave *Other) {
               return Other->State != Wave::Ended && !Other->HasReleased;
             }))
    return block(W, I);
  uint32_t Given =
      W.defined(W.vector(I.Operands[1].Reg).get(countr_zero(W.exec()) % W.Size),
                "a count");
  uint32_t &Counter = W.Run.Gds[(readM0(W) >> 16) + (I.Immediate & 0xfc)];
  giveToAll(
      W, I,
      std::exchange(Counter, I.Immediate & Swaps ? Given : Counter + Given));
  W.HasReleased |= (I.Immediate & Releases) != 0;
}

static Machine::Semaphore &findSemaphore(Wave &W, const Instruction &I,
                                         bool IsInitialized = true) {
  Machine::Semaphore &S =
      W.Run.Semaphores[((readM0(W) >> 16 & 63) + I.Immediate) % 64];
  if (IsInitialized && !S.Count)
    W.fault("resource " + Twine(&S - W.Run.Semaphores) +
            " of global wave sync was never initialized");
  return S;
}

static uint32_t readFirst(Wave &W, const Instruction &I) {
  return W.defined(
      W.vector(I.Operands[0].Reg).get(countr_zero(W.exec()) % W.Size),
      "a count");
}

static void initialize(Wave &W, const Instruction &I) {
  findSemaphore(W, I, false).Count = readFirst(W, I);
}

static void raiseCount(Wave &W, const Instruction &I) {
  *findSemaphore(W, I).Count += I.NumOperands ? readFirst(W, I) : 1;
}

static void releaseAll(Wave &W, const Instruction &I) {
  Machine::Semaphore &S = findSemaphore(W, I);
  S.Released = S.Arrivals;
}

/// A barrier lets all pass once its count is spent, and a semaphore one for
/// each of its count.
template <bool IsBarrier> static void queue(Wave &W, const Instruction &I) {
  Machine::Semaphore &S = findSemaphore(W, I);
  if (!W.Ticket) {
    W.Ticket = ++S.Arrivals;
    if (IsBarrier && !(*S.Count)--) {
      S.Count = readFirst(W, I);
      S.Released = S.Arrivals;
    }
  }
  for (; !IsBarrier && *S.Count && S.Released != S.Arrivals; ++S.Released)
    --*S.Count;
  if (W.Ticket > S.Released)
    return block(W, I);
  W.Ticket = 0;
}

bool sim::bindSynchronization(const Syntax &S, Instruction &I) {
  static const StringMap<Routine> Table = {
      {"s_waitcnt", {waitForCounts}},
      {"s_waitcnt_vscnt", {waitFor<Scoreboard::Stores>}},
      {"s_waitcnt_depctr", {waitForAlu}},
      {"s_wait_loadcnt", {waitFor<Scoreboard::VectorMemory>}},
      {"s_wait_storecnt", {waitFor<Scoreboard::Stores>}},
      {"s_waitcnt_expcnt", {waitFor<Scoreboard::Exports>}},
      {"s_wait_expcnt", {waitFor<Scoreboard::Exports>}},
      {"s_wait_samplecnt", {waitFor<Scoreboard::Samples>}},
      {"s_wait_dscnt", {waitFor<Scoreboard::Lds>}},
      {"s_wait_kmcnt", {waitFor<Scoreboard::ScalarMemory>}},
      {"s_wait_loadcnt_dscnt", {waitForLdsAnd<Scoreboard::VectorMemory>}},
      {"s_wait_storecnt_dscnt", {waitForLdsAnd<Scoreboard::Stores>}},
      {"s_barrier", {barrier}},
      {"s_barrier_signal", {signalBarrier}},
      {"s_barrier_signal_isfirst", {signalBarrier, 1, Unit::ScalarMemory}},
      {"s_barrier_wait", {waitForSignals}},
      {"s_barrier_init", {initializeBarrier}},
      {"s_barrier_join", {joinBarrier}},
      {"s_barrier_leave", {leaveBarrier, 1, Unit::ScalarMemory}},
      {"s_get_barrier_state", {readBarrierState, 1, Unit::ScalarMemory}},
      {"s_wakeup_barrier", {wakeMembers}},
      {"ds_append", {moveCounter<1>, 1, Unit::Lds, UsesM0}},
      {"ds_consume", {moveCounter<-1>, 1, Unit::Lds, UsesM0}},
  };
  static const StringMap<Routine> InGds = {
      {"ds_append", {moveGlobalCounter<1>, 1, Unit::Lds, UsesM0}},
      {"ds_consume", {moveGlobalCounter<-1>, 1, Unit::Lds, UsesM0}},
      {"ds_ordered_count", {countInOrder, 1, Unit::Lds, UsesM0}},
      {"ds_gws_init", {initialize, 0, Unit::Lds, UsesM0}},
      {"ds_gws_barrier", {queue<true>, 0, Unit::Lds, UsesM0}},
      {"ds_gws_sema_p", {queue<false>, 0, Unit::Lds, UsesM0}},
      {"ds_gws_sema_v", {raiseCount, 0, Unit::Lds, UsesM0}},
      {"ds_gws_sema_br", {raiseCount, 0, Unit::Lds, UsesM0}},
      {"ds_gws_sema_release_all", {releaseAll, 0, Unit::Lds, UsesM0}},
  };
  if (!bindRoutine(S.find("gds") ? InGds : Table, S, I))
    return false;
  if (S.Name == "s_waitcnt")
    I.Immediate = S.number("vmcnt", NoWait) | S.number("lgkmcnt", NoWait) << 8 |
                  S.number("expcnt", NoWait) << 16;
  if (S.Name == "s_barrier_signal_isfirst" || S.Name == "s_barrier_leave")
    std::swap(I.Operands[0], I.Operands[I.add(Operand::scalar(Scc, 1))]);
  return true;
}
