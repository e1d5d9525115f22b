// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The tables of the operations that are one instruction on each register.

#include "HVX/HexagonVectorUnit.h"
#include "HexagonSubtarget.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::Hexagon;

static unsigned lookUp(ArrayRef<std::pair<unsigned, unsigned>> Table,
                       unsigned Key) {
  const auto *Found =
      find_if(Table, [&](auto Row) { return Row.first == Key; });
  return Found == Table.end() ? 0 : Found->second;
}

unsigned Hexagon::getNodeOfOpcode(unsigned Opcode) {
  using I = Instruction;
  static constexpr std::pair<unsigned, unsigned> Nodes[] = {
      {I::Add, ISD::ADD},   {I::Sub, ISD::SUB},   {I::Mul, ISD::MUL},
      {I::And, ISD::AND},   {I::Or, ISD::OR},     {I::Xor, ISD::XOR},
      {I::Shl, ISD::SHL},   {I::LShr, ISD::SRL},  {I::AShr, ISD::SRA},
      {I::SDiv, ISD::SDIV}, {I::UDiv, ISD::UDIV}, {I::SRem, ISD::SREM},
      {I::URem, ISD::UREM}, {I::FAdd, ISD::FADD}, {I::FSub, ISD::FSUB},
      {I::FMul, ISD::FMUL}, {I::FNeg, ISD::FNEG}};
  return lookUp(Nodes, Opcode);
}

unsigned Hexagon::getNodeOfIntrinsic(Intrinsic::ID ID) {
  namespace I = Intrinsic;
  static constexpr std::pair<unsigned, unsigned> Nodes[] = {
      {I::smin, ISD::SMIN},        {I::smax, ISD::SMAX},
      {I::umin, ISD::UMIN},        {I::umax, ISD::UMAX},
      {I::abs, ISD::ABS},          {I::sadd_sat, ISD::SADDSAT},
      {I::uadd_sat, ISD::UADDSAT}, {I::ssub_sat, ISD::SSUBSAT},
      {I::usub_sat, ISD::USUBSAT}, {I::ctlz, ISD::CTLZ},
      {I::cttz, ISD::CTTZ},        {I::ctpop, ISD::CTPOP},
      {I::bswap, ISD::BSWAP},      {I::bitreverse, ISD::BITREVERSE},
      {I::fshl, ISD::FSHL},        {I::fshr, ISD::FSHR},
      {I::fabs, ISD::FABS},        {I::copysign, ISD::FCOPYSIGN},
      {I::minnum, ISD::FMINNUM},   {I::maxnum, ISD::FMAXNUM},
      {I::fmuladd, ISD::FMAD}};
  return lookUp(Nodes, ID);
}

unsigned Hexagon::getNode(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call ? getNodeOfIntrinsic(Call->getIntrinsicID())
              : getNodeOfOpcode(I.getOpcode());
}

VectorUnit::VectorUnit(const HexagonSubtarget &ST)
    : Bytes(ST.getVectorBytes()), ST(ST) {}

bool VectorUnit::has(Intrinsic::ID ID) const {
  return ID && ST.getCore().has(ST.getTargetLowering()
                                    ->getIntrinsics()
                                    .getRows(ID)
                                    .front()
                                    .Opcode);
}

bool VectorUnit::isWide(const Type *Ty) const {
  if (!Bytes || !isa<FixedVectorType>(Ty) || countLanes(Ty) <= 8)
    return false;
  unsigned Bits = isMask(Ty) ? 32 : Ty->getScalarSizeInBits();
  return is_contained({8, 16, 32}, Bits) &&
         (countLanes(Ty) >= Bytes / 4 || countLanes(Ty) * Bits >= Bytes * 4);
}

unsigned VectorUnit::getLaneBytes(const Type *Ty) const {
  return isMask(Ty) ? std::clamp(bit_floor(Bytes / countLanes(Ty)), 1U, 4U)
                    : Ty->getScalarSizeInBits() / 8;
}

// qfloat is not exact, so it takes the feature or leave to approximate.
VectorUnit::Steps VectorUnit::findForFloats(unsigned Node, bool IsHalf,
                                            FastMathFlags Flags) const {
  struct Row {
    unsigned Node;
    Intrinsic::ID Exact[2], Near[2];
  };
  static constexpr Row Rows[] = {{ISD::FADD,
                                  {HVX(vadd_sf_sf), HVX(vadd_hf_hf)},
                                  {HVX(vadd_sf), HVX(vadd_hf)}},
                                 {ISD::FSUB,
                                  {HVX(vsub_sf_sf), HVX(vsub_hf_hf)},
                                  {HVX(vsub_sf), HVX(vsub_hf)}},
                                 {ISD::FMUL,
                                  {HVX(vmpy_sf_sf), HVX(vmpy_hf_hf)},
                                  {HVX(vmpy_qf32_sf), HVX(vmpy_qf16_hf)}}};
  if (ST.getCore().VectorVersion < 68)
    return {};
  if (Node == ISD::FMINNUM && Flags.noNaNs())
    return {IsHalf ? HVX(vmin_hf) : HVX(vmin_sf)};
  if (Node == ISD::FMAXNUM && Flags.noNaNs())
    return {IsHalf ? HVX(vmax_hf) : HVX(vmax_sf)};
  if (Node == ISD::SETCC && Flags.noNaNs() && Flags.noSignedZeros())
    return {IsHalf ? HVX(vgthf) : HVX(vgtsf)};
  for (const Row &R : Rows) {
    if (R.Node == Node && has(R.Exact[IsHalf]))
      return {R.Exact[IsHalf]};
    if (R.Node == Node && (ST.getCore().HasQFloat || Flags.approxFunc()))
      return {R.Near[IsHalf], IsHalf ? HVX(vconv_hf_qf16) : HVX(vconv_sf_qf32)};
  }
  return {};
}

VectorUnit::Steps VectorUnit::find(unsigned Node, const Type *Ty,
                                   FastMathFlags Flags) const {
  struct Row {
    unsigned Node;
    /// For bytes, halfwords and words.
    Intrinsic::ID IDs[3];
  };
  static constexpr Row Rows[] = {
      {ISD::ADD, {HVX(vaddb), HVX(vaddh), HVX(vaddw)}},
      {ISD::SUB, {HVX(vsubb), HVX(vsubh), HVX(vsubw)}},
      {ISD::MUL, {0, HVX(vmpyih), 0}},
      {ISD::AND, {HVX(vand), HVX(vand), HVX(vand)}},
      {ISD::OR, {HVX(vor), HVX(vor), HVX(vor)}},
      {ISD::XOR, {HVX(vxor), HVX(vxor), HVX(vxor)}},
      {ISD::SHL, {0, HVX(vaslhv), HVX(vaslwv)}},
      {ISD::SRL, {0, HVX(vlsrhv), HVX(vlsrwv)}},
      {ISD::SRA, {0, HVX(vasrhv), HVX(vasrwv)}},
      {ISD::SMIN, {HVX(vminb), HVX(vminh), HVX(vminw)}},
      {ISD::SMAX, {HVX(vmaxb), HVX(vmaxh), HVX(vmaxw)}},
      {ISD::UMIN, {HVX(vminub), HVX(vminuh), 0}},
      {ISD::UMAX, {HVX(vmaxub), HVX(vmaxuh), 0}},
      {ISD::ABS, {HVX(vabsb), HVX(vabsh), HVX(vabsw)}},
      {ISD::SADDSAT, {HVX(vaddbsat), HVX(vaddhsat), HVX(vaddwsat)}},
      {ISD::UADDSAT, {HVX(vaddubsat), HVX(vadduhsat), HVX(vadduwsat)}},
      {ISD::SSUBSAT, {HVX(vsubbsat), HVX(vsubhsat), HVX(vsubwsat)}},
      {ISD::USUBSAT, {HVX(vsububsat), HVX(vsubuhsat), HVX(vsubuwsat)}},
      {ISD::CTLZ, {0, HVX(vcl0h), HVX(vcl0w)}},
      {ISD::CTPOP, {0, HVX(vpopcounth), 0}}};
  const Type *Lane = Ty->getScalarType();
  if (Lane->isHalfTy() || Lane->isFloatTy())
    return findForFloats(Node, Lane->isHalfTy(), Flags);
  if (!Lane->isIntegerTy() || isMask(Ty))
    return {};
  for (const Row &R : Rows)
    if (Intrinsic::ID ID = R.IDs[Log2_32(getLaneBytes(Ty))];
        R.Node == Node && has(ID))
      return {ID};
  return {};
}

unsigned VectorUnit::countSteps(unsigned Node, const Type *Ty,
                                FastMathFlags Flags) const {
  if (Steps Own = find(Node, Ty, Flags))
    return Own.Then ? 2 : 1;
  switch (Node) {
  case 0:
  case ISD::FADD:
  case ISD::FSUB:
  case ISD::FMUL:
    return 0;
  case ISD::FMAD:
    return 2 * countSteps(ISD::FMUL, Ty, Flags);
  case ISD::AND:
  case ISD::OR:
  case ISD::XOR:
  case ISD::FNEG:
  case ISD::FABS:
    return 1;
  case ISD::MUL:
  case ISD::UMIN:
  case ISD::UMAX:
    return 2;
  case ISD::SDIV:
  case ISD::UDIV:
  case ISD::SREM:
  case ISD::UREM:
  case ISD::BITREVERSE:
  case ISD::FMINNUM:
  case ISD::FMAXNUM:
    return 14;
  default:
    return 4;
  }
}
