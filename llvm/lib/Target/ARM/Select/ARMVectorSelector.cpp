// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Constants, lanes, comparisons and shifts.

#include "Select/ARMVectorSelector.h"
#include "ARMRegisterInfo.h"
#include "ARMSubtarget.h"
#include "Select/ARMSelectionRules.h"
#include "llvm/CodeGen/ISDOpcodes.h"
#include "llvm/CodeGen/ISelCommon/Select/InstrBuilder.h"
#include "llvm/CodeGen/ISelCommon/Select/Intrinsics.h"

using namespace llvm;
using namespace ARM;
using Ref = VectorSelector::Ref;

namespace llvm::ARM::Family {
struct VectorForm {
  unsigned Kin;
  uint16_t Result;
  unsigned Opcode;
};
#define GET_VectorForms_DECL
#define GET_VectorForms_IMPL
#include "ARMGenTables.inc"
} // namespace llvm::ARM::Family

unsigned Family::find(unsigned Kin, MVT Result) {
  const VectorForm *Form = findVectorForm(Kin, Result.SimpleTy);
  return Form ? Form->Opcode : 0;
}

std::optional<int64_t> VectorSelector::Operand::getSplat() const {
  return isel::findSplat(Bits, VT.getScalarSizeInBits());
}

Ref VectorSelector::get(const Operand &Op) {
  return Op.Value ? Op.Value
                  : constant(Op.VT,
                             Op.Bits.value_or(APInt(Op.VT.getSizeInBits(), 0)));
}

Ref VectorSelector::getHalf(Ref Quadword, unsigned Half) {
  return getPart(Quadword, QPRRegClass, Half ? dsub_1 : dsub_0, VecDRegClass);
}

Ref VectorSelector::joinDoublewords(ArrayRef<Ref> Parts) {
  if (Parts.size() == 1)
    return Parts[0];
  if (Parts.size() == 2)
    return join(QPRRegClass, Parts, {dsub_0, dsub_1});
  return join(QQPRRegClass, {Parts[0], Parts[1], Parts[2], Parts.back()},
              {dsub_0, dsub_1, dsub_2, dsub_3});
}

Ref VectorSelector::constant(MVT VT, const APInt &Bits) {
  // MVE has nothing for a doubleword.
  bool IsBeats = ST.hasMVE();
  unsigned Move = IsBeats ? Family::qVMOVi : Family::VMOVi;
  for (unsigned Width : {8, 16, 32, 64}) {
    if (!Bits.isSplat(Width) || (IsBeats && !VT.is128BitVector()))
      continue;
    uint64_t Lane = Bits.extractBitsAsZExtValue(Width, 0);
    MVT Lanes = inLanes(VT, Width);
    if (Width == 8 || encodeSplat(Lane, Width) >= 0)
      return emit(Family::find(Move, Lanes), {}, Lane);
    if (uint64_t Inverse = Lane ^ maxUIntN(Width);
        Width != 64 && encodeSplat(Inverse, Width) >= 0)
      return emit(Family::find(IsBeats ? Family::qVMVNi : Family::VMVNi, Lanes),
                  {}, Inverse);
    if (std::optional<int64_t> Imm = encodeFloatImm(Lane, 32);
        Width == 32 && Imm)
      return emit(Family::find(Move, Lanes.changeVectorElementType(MVT::f32)),
                  {}, Imm);
  }
  if (Bits.getBitWidth() == 64)
    return emit(VCONSTD, {}, Bits.getSExtValue());
  Ref Low = constant(MVT::v8i8, Bits.trunc(64));
  return joinDoublewords(
      {Low,
       Bits.isSplat(64) ? Low : constant(MVT::v8i8, Bits.extractBits(64, 64))});
}

Ref VectorSelector::resizeMask(Ref Mask, MVT From, MVT VT) {
  if (From.getSizeInBits() == VT.getSizeInBits())
    return Mask;
  // By the number of lanes.
  constexpr unsigned Lengthen[] = {VMOVLsv2i32, VMOVLsv4i16, VMOVLsv8i8},
                     Narrow[] = {VMOVNv2i32, VMOVNv4i16, VMOVNv8i8};
  return emit(
      (VT.is128BitVector() ? Lengthen : Narrow)[VT.getVectorNumElements() / 4],
      {Mask});
}

unsigned VectorSelector::place(unsigned Lane, MVT VT) const {
  return ST.isLittleEndian() ? Lane : VT.getVectorNumElements() - 1 - Lane;
}

Ref VectorSelector::build(MVT VT, ArrayRef<Operand> Lanes) {
  return ST.isLittleEndian() ? fill(VT, Lanes)
                             : fill(VT, to_vector(reverse(Lanes)));
}

Ref VectorSelector::extract(const Operand &Vector, unsigned Lane,
                            MVT ScalarVT) {
  return take(Vector, place(Lane, Vector.VT), ScalarVT);
}

Ref VectorSelector::insert(const Operand &Vector, const Operand &Scalar,
                           unsigned Lane) {
  return put(Vector, Scalar, place(Lane, Vector.VT));
}

Ref VectorSelector::fill(MVT VT, ArrayRef<Operand> Lanes) {
  unsigned Width = VT.getScalarSizeInBits();
  APInt Known(VT.getSizeInBits(), 0);
  SmallVector<unsigned, 16> Others;
  for (auto [Index, Lane] : enumerate(Lanes)) {
    if (Lane.Bits)
      Known.insertBits(Lane.Bits->zextOrTrunc(Width), Index * Width);
    else if (Lane.Value)
      Others.push_back(Index);
  }
  if (Others.empty())
    return constant(VT, Known);
  const Operand &First = Lanes[Others[0]];
  if (ST.hasNEON() && all_of(Lanes, [&](const Operand &Lane) {
        return !Lane.Value || Lane.Value == First.Value;
      })) {
    if (Width == 64)
      return joinDoublewords({First.Value, First.Value});
    if (First.VT != MVT::f32)
      return emit(Family::find(Family::VDUP, inLanes(VT, Width)), First.Value);
    return emit(Family::find(Family::VDUPlane, inLanes(VT, 32)),
                join(LowDPRRegClass, First.Value, {ssub_0}), 0);
  }
  if (VT.is128BitVector() && Width != 64 && (Width == 32 || ST.hasNEON())) {
    MVT Half = VT.getHalfNumVectorElementsVT();
    Ref Low = fill(Half, Lanes.take_front(Lanes.size() / 2));
    return joinDoublewords(
        {Low, fill(Half, Lanes.drop_front(Lanes.size() / 2))});
  }
  if (Others.size() == 2 && Lanes.size() == 2) {
    std::array<Ref, 2> Both = {First.Value, Lanes[1].Value};
    return Width == 64            ? joinDoublewords(Both)
           : First.VT == MVT::f32 ? join(LowDPRRegClass, Both, {ssub_0, ssub_1})
                                  : emit(VMOVDRR, Both);
  }
  Ref Result = constant(VT, Known);
  for (unsigned Index : Others)
    Result = put({VT, Result}, Lanes[Index], Index);
  return Result;
}

Ref VectorSelector::take(const Operand &Vector, unsigned Lane, MVT ScalarVT) {
  unsigned Width = Vector.VT.getScalarSizeInBits(), Count = 64 / Width;
  if (ST.hasMVE() && Width < 32)
    return emit(Family::find(Family::qVGET, Vector.VT), get(Vector), Lane);
  Ref Half = Vector.VT.is128BitVector() ? getHalf(get(Vector), Lane / Count)
                                        : get(Vector);
  if (Width == 64)
    return Half;
  if (ScalarVT == MVT::f32)
    return getPart(Half, LowDPRRegClass, Lane % 2 ? ssub_1 : ssub_0,
                   SPRRegClass);
  return emit(Family::find(Family::VGET, inLanes(MVT::v8i8, Width)), Half,
              Lane % Count);
}

Ref VectorSelector::insertInHalf(MVT VT, Ref Half, const Operand &Scalar,
                                 unsigned Lane) {
  if (Scalar.VT != MVT::f32)
    return emit(Family::find(Family::VSET, VT), {Half, Scalar.Value}, Lane);
  std::array<Ref, 2> Both = {Scalar.Value, Scalar.Value};
  Both[!Lane] = take({VT, Half}, !Lane, MVT::f32);
  return join(LowDPRRegClass, Both, {ssub_0, ssub_1});
}

Ref VectorSelector::put(const Operand &Vector, const Operand &Scalar,
                        unsigned Lane) {
  unsigned Width = Vector.VT.getScalarSizeInBits(), Count = 64 / Width;
  MVT HalfVT = inLanes(MVT::v8i8, Width);
  Ref Whole = get(Vector);
  if (ST.hasMVE() && Width < 32)
    return emit(Family::find(Family::qVSET, Vector.VT), {Whole, Scalar.Value},
                Lane);
  if (!Vector.VT.is128BitVector())
    return insertInHalf(HalfVT, Whole, Scalar, Lane);
  std::array<Ref, 2> Halves = {getHalf(Whole, 0), getHalf(Whole, 1)};
  Ref &Changed = Halves[Lane / Count];
  Changed = Width == 64 ? Scalar.Value
                        : insertInHalf(HalfVT, Changed, Scalar, Lane % Count);
  return joinDoublewords(Halves);
}

Ref VectorSelector::compare(CmpInst::Predicate Predicate, const Operand &L,
                            const Operand &R) {
  MVT VT = L.VT, Bytes = bytesOf(VT);
  if (CmpInst::isFPPredicate(Predicate))
    VT = VT.changeVectorElementType(MVT::f32);
  auto Emit = [&](unsigned Kin) {
    return emit(Family::find(Kin, VT), {get(L), get(R)});
  };
  switch (Predicate) {
  case CmpInst::FCMP_FALSE:
    return get({VT});
  case CmpInst::ICMP_EQ:
  case CmpInst::FCMP_OEQ:
    return Emit(Family::VCEQ);
  case CmpInst::ICMP_SGT:
  case CmpInst::FCMP_OGT:
    return Emit(Family::VCGTs);
  case CmpInst::ICMP_SGE:
  case CmpInst::FCMP_OGE:
    return Emit(Family::VCGEs);
  case CmpInst::ICMP_UGT:
    return Emit(Family::VCGTu);
  case CmpInst::ICMP_UGE:
    return Emit(Family::VCGEu);
  case CmpInst::FCMP_ONE:
  case CmpInst::FCMP_ORD: {
    Ref Above =
        Emit(Predicate == CmpInst::FCMP_ONE ? Family::VCGTs : Family::VCGEs);
    return emit(Family::find(Family::VORR, Bytes),
                {Above, compare(CmpInst::FCMP_OGT, R, L)});
  }
  default:
    if (Predicate == CmpInst::ICMP_NE || Predicate == CmpInst::FCMP_TRUE ||
        CmpInst::isUnordered(Predicate))
      return emit(Family::find(Family::VMVN, Bytes),
                  compare(CmpInst::getInversePredicate(Predicate), L, R));
    return compare(CmpInst::getSwappedPredicate(Predicate), R, L);
  }
}

Ref VectorSelector::shift(unsigned Node, const Operand &Vector,
                          const Operand &Amounts) {
  MVT VT = Vector.VT;
  if (std::optional<int64_t> By = Amounts.getSplat();
      By && *By > 0 && *By < int64_t(VT.getScalarSizeInBits()))
    return emit(Family::find(Node == ISD::SHL   ? Family::VSHLi
                             : Node == ISD::SRL ? Family::VSHRiu
                                                : Family::VSHRis,
                             VT),
                get(Vector), By);
  // The lowest byte of each lane says how far to the left.
  Ref By = Node == ISD::SHL
               ? get(Amounts)
               : emit(Family::find(Family::VNEG, bytesOf(VT)), get(Amounts));
  return emit(
      Family::find(Node == ISD::SRA ? Family::VSHLs : Family::VSHLu, VT),
      {get(Vector), By});
}

MachineVectorSelector::MachineVectorSelector(isel::InstrBuilder &B)
    : VectorSelector(B.getSubtarget<ARMSubtarget>()), B(B) {}

Ref MachineVectorSelector::emit(unsigned Opcode, ArrayRef<Ref> Inputs,
                                std::optional<int64_t> Imm, unsigned Result) {
  isel::PendingInstr Next = B.emit(Opcode);
  for (Ref Input : Inputs)
    std::ignore = Next.use(Input);
  return (Imm ? Next.imm(*Imm) : Next).insert().getReg(Result);
}

Ref MachineVectorSelector::getPart(Ref Whole,
                                   const TargetRegisterClass &WholeClass,
                                   unsigned Index,
                                   const TargetRegisterClass &Class) {
  return B.copy(&Class, B.copy(&WholeClass, Whole), Index);
}

Ref MachineVectorSelector::join(const TargetRegisterClass &Class,
                                ArrayRef<Ref> Parts,
                                ArrayRef<unsigned> Indices) {
  return B.join(&Class, SmallVector<Register, 4>(Parts), Indices);
}
