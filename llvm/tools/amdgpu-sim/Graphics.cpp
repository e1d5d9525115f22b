// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Interpolation and exports. An export is printed, a line for each lane.

#include "Binding.h"
#include "Operation.h"
#include "Wave.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace sim;

namespace {
enum Corner : uint8_t { P0, P10, P20 };
/// Bits of an instruction's Immediate, above its attribute and channel.
enum Form : uint16_t {
  HighFirst = 1 << 8,
  HighLast = 1 << 9,
  Done = 1 << 10,
  Compressed = 1 << 11,
  ByRow = 1 << 12
};
} // namespace

constexpr unsigned Attributes = 4;

static uint32_t readM0(Wave &W) {
  return W.defined(W.read(Operand::scalar(M0, 1)), "m0");
}

/// The high half of m0 has a bit for each quad after the first that starts a
/// primitive, and the low half is an offset in bytes.
static uint32_t readParameter(Wave &W, const Instruction &I, unsigned Lane,
                              unsigned Which) {
  unsigned Primitive =
      popcount(readM0(W) >> 16 & maskTrailingOnes<uint32_t>(Lane / 4));
  size_t Index = (readM0(W) & 0xffff) / 4 +
                 (Primitive * Attributes * 4 + (I.Immediate & 255)) * 3 + Which;
  if ((I.Immediate & 255) >= 4 * Attributes || Index >= W.Run.Parameters.size())
    W.fault("out of bounds: primitive " + Twine(Primitive) +
            " has no such attribute");
  return W.Run.Parameters[Index];
}

static double toNumber(uint64_t Bits, bool IsHalf, bool IsHigh) {
  return IsHalf ? F16::get(Bits >> 16 * IsHigh) : F32::get(Bits);
}

/// Writes what \p Compute gives for a lane, in the machine and in its twin.
template <typename Fn>
static void writeLanes(Wave &W, const Instruction &I, bool IsHalf, Fn Compute) {
  VectorRegister Result = W.vector(I.Operands[0].Reg);
  forEachLane(W.exec(), [&](unsigned Lane) {
    auto Get = [&](bool Twin) {
      uint64_t Bits = fromReal(Compute(Lane, Twin), IsHalf ? 16 : 32);
      return IsHalf && !I.Text.contains("legacy")
                 ? Bits | (Result.get(Lane).in(Twin) & 0xffff0000)
                 : Bits;
    };
    Result.set(Lane, {Get(false), Get(false) ^ Get(true)});
  });
  W.vector(I.Operands[0].Reg) = Result;
}

static uint64_t readSource(Wave &W, const Instruction &I, unsigned Index,
                           unsigned Lane, bool Twin) {
  const Operand &Op = I.Operands[Index];
  return Op.Kind == Operand::Vector ? W.vector(Op.Reg).get(Lane).in(Twin)
                                    : W.read(Op).in(Twin);
}

/// The first step adds to P0, or with a third operand to that, and the second
/// to the first's result.
template <Corner Slope, bool IsHalf>
static void interpolate(Wave &W, const Instruction &I) {
  bool IsHigh = I.Immediate & HighFirst;
  writeLanes(W, I, IsHalf && Slope == P20, [&](unsigned Lane, bool Twin) {
    uint64_t Start = I.NumOperands == 3 ? readSource(W, I, 2, Lane, Twin)
                     : Slope == P10     ? readParameter(W, I, Lane, P0)
                                        : readSource(W, I, 0, Lane, Twin);
    return toNumber(readParameter(W, I, Lane, Slope), IsHalf, IsHigh) *
               F32::get(readSource(W, I, 1, Lane, Twin)) +
           toNumber(Start, IsHalf && Slope == P10, IsHigh);
  });
}

template <Corner Which>
static void moveParameter(Wave &W, const Instruction &I) {
  forEachLane(W.exec(), [&](unsigned Lane) {
    W.vector(I.Operands[0].Reg).set(Lane, {readParameter(W, I, Lane, Which)});
  });
}

/// The first three lanes of each quad that has an active one get a parameter
/// each.
static void loadParameters(Wave &W, const Instruction &I) {
  forEachLane(findWholeQuads(W.exec()), [&](unsigned Lane) {
    W.vector(I.Operands[0].Reg)
        .set(Lane, Lane % 4 == 3 ? Value{0, ~0U}
                                 : Value{readParameter(W, I, Lane, Lane % 4)});
  });
}

static void loadDirectly(Wave &W, const Instruction &I) {
  constexpr unsigned Dword = 2;
  size_t Offset = readM0(W) & 0xffff;
  if (readM0(W) >> 16 != Dword || Offset % 4 ||
      Offset / 4 >= W.Run.Parameters.size())
    W.fault("only a direct load of a word of the parameters is simulated");
  forEachLane(findWholeQuads(W.exec()), [&](unsigned Lane) {
    W.vector(I.Operands[0].Reg).set(Lane, {W.Run.Parameters[Offset / 4]});
  });
}

template <Corner Slope, bool IsHalf>
static void interpolateInQuad(Wave &W, const Instruction &I) {
  writeLanes(W, I, IsHalf && Slope == P20, [&](unsigned Lane, bool Twin) {
    unsigned Quad = Lane & ~3U;
    return toNumber(readSource(W, I, 1, Quad + Slope, Twin), IsHalf,
                    I.Immediate & HighFirst) *
               F32::get(readSource(W, I, 2, Lane, Twin)) +
           toNumber(readSource(W, I, 3, Slope == P10 ? Quad : Lane, Twin),
                    IsHalf && Slope == P10, I.Immediate & HighLast);
  });
}

static void exportLanes(Wave &W, const Instruction &I) {
  StringRef Target = I.Text.split(' ').second.split(' ').first;
  if (W.Run.Launched.Stage.empty() ||
      (W.Run.Launched.Stage == "ps" && W.IsDone))
    W.fault(W.IsDone ? "the last export has gone already"
                     : "a kernel has nowhere to export to");
  W.IsDone |= (I.Immediate & Done) != 0;
  forEachLane(W.exec(), [&](unsigned Lane) {
    outs() << Target;
    if (I.Immediate & ByRow)
      outs() << '@' << readM0(W);
    outs() << ' ' << Lane;
    for (auto [Index, Op] : enumerate(I.operands())) {
      uint64_t Bits =
          Op.Count ? W.defined(W.vector(Op.Reg).get(Lane), "an export") : 0;
      outs() << ' '
             << (!Op.Count ? "off"
                           : hex(I.Immediate & Compressed
                                     ? bitField(Bits, Index % 2 * 16, 16)
                                     : Bits));
    }
    outs() << '\n';
  });
}

bool sim::bindGraphics(const Syntax &S, Instruction &I) {
  static const StringMap<Routine> Table = {
      {"exp", {exportLanes, 0, Unit::Export}},
      {"v_interp_p1_f32", {interpolate<P10, false>, 1, Unit::Valu, UsesM0}},
      {"v_interp_p2_f32", {interpolate<P20, false>, 1, Unit::Valu, UsesM0}},
      {"v_interp_p1ll_f16", {interpolate<P10, true>, 1, Unit::Valu, UsesM0}},
      {"v_interp_p1lv_f16", {interpolate<P10, true>, 1, Unit::Valu, UsesM0}},
      {"v_interp_p2_f16", {interpolate<P20, true>, 1, Unit::Valu, UsesM0}},
      {"v_interp_p2_legacy_f16",
       {interpolate<P20, true>, 1, Unit::Valu, UsesM0}},
      {"v_interp_mov_f32", {moveParameter<P0>, 1, Unit::Valu, UsesM0}},
      {"ds_param_load", {loadParameters, 1, Unit::Export}},
      {"ds_direct_load", {loadDirectly, 1, Unit::Export}},
      {"v_interp_p10_f32", {interpolateInQuad<P10, false>, 1, Unit::Valu}},
      {"v_interp_p10_f16_f32", {interpolateInQuad<P10, true>, 1, Unit::Valu}},
      {"v_interp_p10_rtz_f16_f32",
       {interpolateInQuad<P10, true>, 1, Unit::Valu}},
      {"v_interp_p2_f16_f32", {interpolateInQuad<P20, true>, 1, Unit::Valu}},
      {"v_interp_p2_rtz_f16_f32",
       {interpolateInQuad<P20, true>, 1, Unit::Valu}}};
  if (!bindRoutine(Table, S, I) || S.find("clamp") || S.bits("op_sel") & 8 ||
      any_of(I.operands(), [](const Operand &Op) { return Op.Neg || Op.Abs; }))
    return false;
  if (S.Name == "v_interp_p2_f32" && S.Generation >= 11)
    I.Execute = interpolateInQuad<P20, false>;
  if (S.find("p10") || S.find("p20"))
    I.Execute = S.find("p10") ? moveParameter<P10> : moveParameter<P20>;
  auto [Number, Channel] = S.find("attr").value_or("0.x").split('.');
  Number.getAsInteger(10, I.Immediate);
  I.Immediate = 4 * I.Immediate + int(StringRef("xyzw").find(Channel));
  I.Immediate |=
      (S.find("high") || S.bits("op_sel") & 1 ? HighFirst : 0) |
      (S.bits("op_sel") & 4 ? HighLast : 0) | (S.find("done") ? Done : 0) |
      (S.find("compr") ? Compressed : 0) | (S.find("row_en") ? ByRow : 0);
  I.WaitsForExports = int8_t(S.number("wait_exp", -1));
  return true;
}
