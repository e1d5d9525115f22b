// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Moves between lanes.

#include "Binding.h"

using namespace llvm;
using namespace sim;

static unsigned selectedLane(Wave &W, const Instruction &I) {
  Value Lane = W.read(I.Operands[2]);
  return W.defined({Lane.Bits % W.Size, Lane.Poison % W.Size}, "a lane number");
}

static void readLane(Wave &W, const Instruction &I) {
  W.write(I.Operands[0], W.vector(I.Operands[1].Reg).get(selectedLane(W, I)));
}

static void readFirstLane(Wave &W, const Instruction &I) {
  W.write(I.Operands[0],
          W.vector(I.Operands[1].Reg).get(countr_zero(W.exec()) % W.Size));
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
             From < MaxLanes && Active >> From & 1 ? Data.get(From) : Value());
  });
}

static unsigned addressedLane(Wave &W, const Instruction &I, unsigned Lane) {
  uint64_t Address =
      W.defined(W.vector(I.Operands[1].Reg).get(Lane), "a lane number");
  // From gfx10 on, each half of a wave keeps to itself.
  unsigned Reach = W.Run.Code.Gpu->Generation > 9 ? 32 : 64;
  return (Lane & -Reach) + (Address + I.Immediate) / 4 % Reach;
}

static void permuteBackward(Wave &W, const Instruction &I) {
  takeFromLanes(W, I, [&](unsigned Lane) { return addressedLane(W, I, Lane); });
}

static void permuteForward(Wave &W, const Instruction &I) {
  std::vector<unsigned> Senders(MaxLanes, MaxLanes);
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

/// Two scalars or a vector say where in a row of 16 each lane reads. op_sel
/// says whether an inactive lane is read, and else whether it gives 0.
template <unsigned OtherRow>
static void permuteRows(Wave &W, const Instruction &I) {
  bool IsVariable = I.NumOperands == 3;
  VectorRegister Data = W.vector(I.Operands[1].Reg);
  forEachLane(W.exec(), [&](unsigned Lane) {
    uint64_t Choice =
        IsVariable
            ? W.defined(W.vector(I.Operands[2].Reg).get(Lane), "a lane number")
            : W.defined(W.read(I.Operands[2 + Lane % 16 / 8]),
                        "a lane number") >>
                  Lane % 8 * 4;
    unsigned From = ((Lane & -16) ^ OtherRow) + (Choice & 15);
    if (bool IsRead = (W.exec() >> From | I.Immediate) & 1;
        IsRead || I.Immediate & 2)
      W.vector(I.Operands[0].Reg).set(Lane, IsRead ? Data.get(From) : Value());
  });
}

static void swapHalves(Wave &W, const Instruction &I) {
  VectorRegister Data = W.vector(I.Operands[1].Reg);
  if (W.Size == 64)
    forEachLane(W.exec(), [&](unsigned Lane) {
      W.vector(I.Operands[0].Reg).set(Lane, Data.get(Lane ^ 32));
    });
}

bool sim::bindLaneMove(const Syntax &S, Instruction &I) {
  static const StringMap<Routine> Table = {
      {"v_readlane_b32", {readLane, 1, Unit::Valu, SelectsLane | ReadsLane}},
      {"v_writelane_b32", {writeLane, 1, Unit::Valu, SelectsLane}},
      {"v_readfirstlane_b32", {readFirstLane, 1, Unit::Valu, ReadsLane}},
      {"v_swap_b32", {swapRegisters, 2, Unit::Valu}},
      {"v_permlane16_b32", {permuteRows<0>, 1, Unit::Valu}},
      {"v_permlanex16_b32", {permuteRows<16>, 1, Unit::Valu}},
      {"v_permlane16_var_b32", {permuteRows<0>, 1, Unit::Valu}},
      {"v_permlanex16_var_b32", {permuteRows<16>, 1, Unit::Valu}},
      {"v_permlane64_b32", {swapHalves, 1, Unit::Valu}},
      {"ds_bpermute_b32", {permuteBackward, 1, Unit::Lds}},
      {"ds_permute_b32", {permuteForward, 1, Unit::Lds}},
      {"ds_swizzle_b32", {swizzle, 1, Unit::Lds}},
  };
  if (!bindRoutine(Table, S, I))
    return false;
  if (S.Name.starts_with("v_permlane")) {
    I.Immediate = S.bits("op_sel");
    for (Operand &Op : I.Operands)
      Op.Value = Lo_32(Op.Value);
  }
  // The source of these is encoded like any other, yet must be a VGPR.
  return !(I.Traits & ReadsLane) || I.Operands[1].Kind == Operand::Vector;
}
