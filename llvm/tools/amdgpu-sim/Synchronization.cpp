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
  W.Timing.wait(Scoreboard::Lds, I.Immediate >> 8);
  if (W.Run.Code.Gpu->Generation < 12 && !(I.Immediate >> 8))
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

static void checkBarrier(Wave &W, Value Number) {
  if (int16_t(W.defined(Number, "a barrier's number")) != -1)
    W.fault("only the work-group's barrier, -1, is simulated");
}

static void signalBarrier(Wave &W, const Instruction &I) {
  checkBarrier(W, W.read(I.operands().back()));
  if (W.Signals != W.Waits)
    W.fault("the wave signals the barrier again before it has waited");
  ++W.Signals;
  if (I.NumResults && W.Run.Waves.size() > 1)
    W.write(I.Operands[0], {count_if(W.Run.Waves, [&](const Wave *Other) {
                              return Other->Signals >= W.Signals;
                            }) == 1});
}

static void waitForSignals(Wave &W, const Instruction &I) {
  checkBarrier(W, {uint64_t(I.Immediate)});
  if (W.Signals == W.Waits)
    W.fault("the wave waits for a barrier that it has not signalled");
  if (any_of(W.Run.Waves, [&](const Wave *Other) {
        return Other->State != Wave::Ended && Other->Signals < W.Signals;
      }))
    return block(W, I);
  ++W.Waits;
}

static uint32_t readM0(Wave &W) {
  return W.defined(W.read(Operand::scalar(M0, 1)), "m0");
}

/// Every lane gets the old value of a counter that the active ones move.
template <int Step> static void moveCounter(Wave &W, const Instruction &I) {
  Storage &Lds = W.Run.Lds;
  uint32_t At = (readM0(W) & 0xffff) + I.Immediate;
  if (At % 4 || At + 4 > Lds.size())
    W.fault("out of bounds: the counter is at offset " + Twine(At) + " of " +
            Twine(Lds.size()) + " bytes of LDS");
  uint32_t Old = W.defined({support::endian::read32le(&Lds.Bytes[At]),
                            support::endian::read32le(&Lds.Poison[At])},
                           "the counter");
  support::endian::write32le(&Lds.Bytes[At], Old + Step * popcount(W.exec()));
  forEachLane(W.exec(), [&](unsigned Lane) {
    W.vector(I.Operands[0].Reg).set(Lane, {Old});
  });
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
      {"s_wait_dscnt", {waitFor<Scoreboard::Lds>}},
      {"s_wait_kmcnt", {waitFor<Scoreboard::ScalarMemory>}},
      {"s_wait_loadcnt_dscnt", {waitForLdsAnd<Scoreboard::VectorMemory>}},
      {"s_wait_storecnt_dscnt", {waitForLdsAnd<Scoreboard::Stores>}},
      {"s_barrier", {barrier}},
      {"s_barrier_signal", {signalBarrier}},
      {"s_barrier_signal_isfirst", {signalBarrier, 1, Unit::ScalarMemory}},
      {"s_barrier_wait", {waitForSignals}},
      {"ds_append", {moveCounter<1>, 1, Unit::Lds, UsesM0}},
      {"ds_consume", {moveCounter<-1>, 1, Unit::Lds, UsesM0}},
      {"ds_gws_init", {initialize, 0, Unit::Lds, UsesM0}},
      {"ds_gws_barrier", {queue<true>, 0, Unit::Lds, UsesM0}},
      {"ds_gws_sema_p", {queue<false>, 0, Unit::Lds, UsesM0}},
      {"ds_gws_sema_v", {raiseCount, 0, Unit::Lds, UsesM0}},
      {"ds_gws_sema_br", {raiseCount, 0, Unit::Lds, UsesM0}},
      {"ds_gws_sema_release_all", {releaseAll, 0, Unit::Lds, UsesM0}},
  };
  if ((S.find("gds") && !S.Name.starts_with("ds_gws")) ||
      !bindRoutine(Table, S, I))
    return false;
  if (S.Name == "s_waitcnt")
    I.Immediate = S.number("vmcnt", NoWait) | S.number("lgkmcnt", NoWait) << 8;
  if (S.Name == "s_barrier_signal_isfirst")
    std::swap(I.Operands[0], I.Operands[I.add(Operand::scalar(Scc, 1))]);
  return true;
}
