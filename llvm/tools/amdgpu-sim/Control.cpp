// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Instructions that are neither arithmetic nor memory accesses: branches,
// calls, waits, hardware registers, and moves between lanes.

#include "Wave.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;
using namespace sim;

static void nothing(Wave &, const Instruction &) {}
static void branch(Wave &W, const Instruction &I) {
  W.Pc += 4 * int16_t(I.Immediate);
}

template <Register Flag, bool Taken>
static void branchIf(Wave &W, const Instruction &I) {
  if (W.defined(W.read(Operand::scalar(Flag, 1)), "a branch") == Taken)
    branch(W, I);
}

static void getPc(Wave &W, const Instruction &I) {
  W.write(I.Operands[0], {W.Pc});
}

static void jump(Wave &W, const Instruction &I) {
  uint64_t Target = W.defined(W.read(I.operands().back()), "a jump");
  if (I.NumResults)
    getPc(W, I);
  W.Pc = Target;
}

static void call(Wave &W, const Instruction &I) {
  getPc(W, I);
  branch(W, I);
}

constexpr int NoWait = 255;

static void waitForCounts(Wave &W, const Instruction &I) {
  W.Timing.waitForVectorMemory(I.Immediate & 255);
  W.Timing.waitForLdsAndScalarMemory(I.Immediate >> 8);
}

static void trap(Wave &W, const Instruction &) {
  W.fault("the kernel trapped");
}
static void endProgram(Wave &W, const Instruction &) { W.State = Wave::Ended; }

static void barrier(Wave &W, const Instruction &) {
  if (!W.Run.Code.Gpu->BacksOffBarriers && !W.Timing.isIdle())
    W.fault("on " + Twine(W.Run.Code.Gpu->Name) +
            ", s_waitcnt vmcnt(0) lgkmcnt(0) must come before a barrier");
  W.State = Wave::AtBarrier;
}

static void emptyScalarCache(Wave &W, const Instruction &) { W.Stored.clear(); }

static void readClock(Wave &W, const Instruction &I) {
  W.write(I.Operands[0], {W.Run.Executed});
}

//===- Hardware registers -------------------------------------------------===//

namespace {
struct HardwareField {
  enum { Mode = 1, Identity = 4, MemoryBases = 15 };
  unsigned Id, Offset;
  uint32_t Mask;

  explicit HardwareField(uint16_t Bits)
      : Id(Bits & 63), Offset(Bits >> 6 & 31),
        Mask(maskTrailingOnes<uint32_t>((Bits >> 11) + 1) << Offset) {}
};
} // namespace

static void getRegister(Wave &W, const Instruction &I) {
  HardwareField Field(I.Immediate);
  uint32_t Bits = W.Mode;
  if (Field.Id == HardwareField::MemoryBases)
    Bits = SharedAperture >> 32 | PrivateAperture >> 48;
  else if (Field.Id == HardwareField::Identity)
    Bits = W.Index;
  else if (Field.Id != HardwareField::Mode)
    W.fault("this hardware register is not simulated");
  W.write(I.Operands[0], {(Bits & Field.Mask) >> Field.Offset});
}

static void setRegister(Wave &W, const Instruction &I) {
  HardwareField Field(I.Immediate);
  if (Field.Id != HardwareField::Mode)
    W.fault("writing this hardware register is not simulated");
  Value New = W.read(I.Operands[0]);
  New = {New.Bits << Field.Offset & Field.Mask,
         New.Poison << Field.Offset & Field.Mask};
  W.Mode = (W.Mode & ~Field.Mask) | W.defined(New, "the mode");
}

static void setInM0(Wave &W, uint32_t Mask, Value New) {
  Operand Reg = Operand::scalar(M0, 1);
  Value Old = W.read(Reg);
  W.write(Reg, {(Old.Bits & ~Mask) | (New.Bits & Mask),
                (Old.Poison & ~Mask) | (New.Poison & Mask)});
}

static void setIndex(Wave &W, const Instruction &I) {
  setInM0(W, 0xff, W.read(I.Operands[0]));
}
static void setIndexMode(Wave &W, const Instruction &I) {
  setInM0(W, 0xf000, {uint64_t(I.Immediate) << 12});
}
static void stopIndexing(Wave &W, const Instruction &) {
  W.Mode &= ~(1u << GprIndexing);
}

static void startIndexing(Wave &W, const Instruction &I) {
  setIndex(W, I);
  setInM0(W, 0xf000, {uint64_t(I.Immediate) << 4});
  W.Mode |= 1u << GprIndexing;
}

//===- Lanes --------------------------------------------------------------===//

static unsigned selectedLane(Wave &W, const Instruction &I) {
  Value Lane = W.read(I.Operands[2]);
  return W.defined({Lane.Bits % WaveSize, Lane.Poison % WaveSize},
                   "a lane number");
}

static void readLane(Wave &W, const Instruction &I) {
  W.write(I.Operands[0], W.vector(I.Operands[1].Reg).get(selectedLane(W, I)));
}

static void readFirstLane(Wave &W, const Instruction &I) {
  W.write(I.Operands[0],
          W.vector(I.Operands[1].Reg).get(countr_zero(W.exec()) % WaveSize));
}

static void writeLane(Wave &W, const Instruction &I) {
  W.vector(I.Operands[0].Reg).set(selectedLane(W, I), W.read(I.Operands[1]));
}

static void swapRegisters(Wave &W, const Instruction &I) {
  VectorRegister &A = W.vector(I.Operands[0].Reg),
                 &B = W.vector(I.Operands[1].Reg);
  forEachLane(W.exec(), [&](unsigned Lane) {
    Value Old = A.get(Lane);
    A.set(Lane, B.get(Lane));
    B.set(Lane, Old);
  });
}

/// Each active lane takes the data of another, or 0 if that one is inactive.
template <typename Fn>
static void takeFromLanes(Wave &W, const Instruction &I, Fn SourceOf) {
  VectorRegister Data = W.vector(I.operands().back().Reg);
  uint64_t Active = W.exec();
  forEachLane(Active, [&](unsigned Lane) {
    unsigned From = SourceOf(Lane);
    W.vector(I.Operands[0].Reg)
        .set(Lane,
             From < WaveSize && Active >> From & 1 ? Data.get(From) : Value());
  });
}

static unsigned addressedLane(Wave &W, const Instruction &I, unsigned Lane) {
  uint64_t Address =
      W.defined(W.vector(I.Operands[1].Reg).get(Lane), "a lane number");
  return (Address + I.Immediate) / 4 % WaveSize;
}

static void permuteBackward(Wave &W, const Instruction &I) {
  takeFromLanes(W, I, [&](unsigned Lane) { return addressedLane(W, I, Lane); });
}

static void permuteForward(Wave &W, const Instruction &I) {
  std::vector<unsigned> Senders(WaveSize, WaveSize);
  forEachLane(W.exec(), [&](unsigned Lane) {
    Senders[addressedLane(W, I, Lane)] = Lane;
  });
  takeFromLanes(W, I, [&](unsigned Lane) { return Senders[Lane]; });
}

static void swizzle(Wave &W, const Instruction &I) {
  unsigned Pattern = I.Immediate;
  if (Pattern >= 0xc000)
    W.fault("this swizzle mode is not simulated");
  takeFromLanes(W, I, [&](unsigned Lane) {
    if (Pattern >> 15)
      return (Lane & ~3u) | (Pattern >> Lane % 4 * 2 & 3);
    return (Lane & 32) |
           ((((Lane & Pattern) | Pattern >> 5) ^ Pattern >> 10) & 31);
  });
}

namespace {
struct Entry {
  void (*Execute)(Wave &, const Instruction &);
  uint8_t NumResults = 0;
  Unit Kind = Unit::Salu;
  uint16_t Traits = 0;
};
} // namespace

bool sim::bindControl(const Syntax &S, Instruction &I) {
  static const StringMap<Entry> Table = {
      {"s_nop", {nothing, 0, Unit::Salu, IsNop}},
      {"v_nop", {nothing, 0, Unit::Valu}},
      {"s_sleep", {nothing}},
      {"s_wakeup", {nothing}},
      {"s_setprio", {nothing}},
      {"s_icache_inv", {nothing}},
      {"s_dcache_inv", {emptyScalarCache, 0, Unit::ScalarMemory}},
      {"s_dcache_inv_vol", {nothing, 0, Unit::ScalarMemory}},
      {"s_dcache_wb", {nothing, 0, Unit::ScalarMemory}},
      {"s_dcache_wb_vol", {nothing, 0, Unit::ScalarMemory}},
      // Code may not rely on these to advance vmcnt.
      {"buffer_wbinvl1", {nothing}},
      {"buffer_wbinvl1_vol", {nothing}},
      {"buffer_invl2", {nothing}},
      {"buffer_wbl2", {nothing, 0, Unit::VectorMemory}},
      {"s_waitcnt", {waitForCounts}},
      {"s_barrier", {barrier}},
      {"s_endpgm", {endProgram}},
      {"s_trap", {trap}},
      {"s_sethalt", {trap}},
      {"s_branch", {branch}},
      {"s_cbranch_scc0", {branchIf<Scc, false>}},
      {"s_cbranch_scc1", {branchIf<Scc, true>}},
      {"s_cbranch_vccz", {branchIf<VccZero, true>}},
      {"s_cbranch_vccnz", {branchIf<VccZero, false>}},
      {"s_cbranch_execz", {branchIf<ExecZero, true>}},
      {"s_cbranch_execnz", {branchIf<ExecZero, false>}},
      {"s_getpc_b64", {getPc, 1}},
      {"s_setpc_b64", {jump}},
      {"s_swappc_b64", {jump, 1}},
      {"s_call_b64", {call, 1}},
      {"s_memtime", {readClock, 1, Unit::ScalarMemory}},
      {"s_memrealtime", {readClock, 1, Unit::ScalarMemory}},
      {"s_getreg_b32", {getRegister, 1, Unit::Salu, GetsHardwareRegister}},
      {"s_setreg_b32", {setRegister, 0, Unit::Salu, SetsHardwareRegister}},
      {"s_setreg_imm32_b32",
       {setRegister, 0, Unit::Salu, SetsHardwareRegister}},
      {"s_set_gpr_idx_on", {startIndexing}},
      {"s_set_gpr_idx_off", {stopIndexing}},
      {"s_set_gpr_idx_idx", {setIndex}},
      {"s_set_gpr_idx_mode", {setIndexMode}},
      {"v_readlane_b32", {readLane, 1, Unit::Valu, SelectsLane}},
      {"v_writelane_b32", {writeLane, 1, Unit::Valu, SelectsLane}},
      {"v_readfirstlane_b32", {readFirstLane, 1, Unit::Valu}},
      {"v_swap_b32", {swapRegisters, 2, Unit::Valu}},
      {"ds_bpermute_b32", {permuteBackward, 1, Unit::Lds}},
      {"ds_permute_b32", {permuteForward, 1, Unit::Lds}},
      {"ds_swizzle_b32", {swizzle, 1, Unit::Lds}},
      {"ds_nop", {nothing, 0, Unit::Lds}},
  };
  auto Found = Table.find(S.Name);
  if (Found == Table.end())
    return false;
  const Entry &E = Found->second;
  I.Execute = E.Execute;
  I.NumResults = E.NumResults;
  I.Kind = E.Kind;
  I.Traits = E.Traits;
  I.Immediate = S.FirstWord & 0xffff;
  for (Operand &Op : I.Operands)
    if (Op.Kind == Operand::Float)
      Op.Value = bit_cast<uint32_t>(float(bit_cast<double>(Op.Value)));
  if (E.Execute == waitForCounts)
    I.Immediate = S.number("vmcnt", NoWait) | S.number("lgkmcnt", NoWait) << 8;
  if (S.Name.starts_with("s_cbranch_vcc"))
    I.add(Operand::scalar(Vcc, 2));
  // The source of these is encoded like any other, yet must be a VGPR.
  return !S.Name.starts_with("v_read") || I.Operands[1].Kind == Operand::Vector;
}
