// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The intrinsics that are one NEON instruction.

#include "ARMRegisterInfo.h"
#include "Select/ARMVectorSelector.h"
#include "llvm/IR/IntrinsicsARM.h"

using namespace llvm;
using namespace ARM;
using Ref = VectorSelector::Ref;

namespace {

constexpr unsigned None = ~0U;

/// The family that takes the last argument in a register, and those that hold
/// it as a shift in each direction.
struct Row {
  Intrinsic::ID ID;
  unsigned Registers, Left = None, Right = None;
};

struct Form {
  unsigned Opcode = 0;
  std::optional<int64_t> Imm = {};
};

} // namespace

static const Row *findRow(Intrinsic::ID ID) {
  using namespace Intrinsic;
  using namespace Family;
  static constexpr Row Rows[] = {// The other selectors have patterns for these,
                                 // but FastISel's take no intrinsics.
                                 {smin, VMINs},
                                 {smax, VMAXs},
                                 {umin, VMINu},
                                 {umax, VMAXu},
                                 {sadd_sat, VQADDs},
                                 {uadd_sat, VQADDu},
                                 {ssub_sat, VQSUBs},
                                 {usub_sat, VQSUBu},
                                 {Intrinsic::abs, VABS},
                                 {Intrinsic::fabs, VABS},
                                 {ctlz, VCLZ},
                                 {ctpop, VCNT},

                                 {arm_neon_vabds, VABDIFFs},
                                 {arm_neon_vabdu, VABDIFFu},
                                 {arm_neon_vabs, VABS},
                                 {arm_neon_vacge, VACGE},
                                 {arm_neon_vacgt, VACGT},
                                 {arm_neon_vbsl, VBSL},
                                 {arm_neon_vcls, VCLS},
                                 {arm_neon_vhadds, VHADDs},
                                 {arm_neon_vhaddu, VHADDu},
                                 {arm_neon_vhsubs, VHSUBs},
                                 {arm_neon_vhsubu, VHSUBu},
                                 {arm_neon_vmaxs, VMAXs},
                                 {arm_neon_vmaxu, VMAXu},
                                 {arm_neon_vmins, VMINs},
                                 {arm_neon_vminu, VMINu},
                                 {arm_neon_vmullp, VMULLp},
                                 {arm_neon_vmulls, VMULLs},
                                 {arm_neon_vmullu, VMULLu},
                                 {arm_neon_vmulp, VMULp},
                                 {arm_neon_vpadals, VPADALs},
                                 {arm_neon_vpadalu, VPADALu},
                                 {arm_neon_vpadd, VPADD},
                                 {arm_neon_vpaddls, VPADDLs},
                                 {arm_neon_vpaddlu, VPADDLu},
                                 {arm_neon_vpmaxs, VPMAXs},
                                 {arm_neon_vpmaxu, VPMAXu},
                                 {arm_neon_vpmins, VPMINs},
                                 {arm_neon_vpminu, VPMINu},
                                 {arm_neon_vqabs, VQABS},
                                 {arm_neon_vqdmulh, VQDMULH},
                                 {arm_neon_vqdmull, VQDMULL},
                                 {arm_neon_vqmovns, VQMOVNs},
                                 {arm_neon_vqmovnsu, VQMOVUN},
                                 {arm_neon_vqmovnu, VQMOVNu},
                                 {arm_neon_vqneg, VQNEG},
                                 {arm_neon_vqrdmulh, VQRDMULH},
                                 {arm_neon_vraddhn, VRADDHN},
                                 {arm_neon_vrecpe, VRECPE},
                                 {arm_neon_vrecps, VRECPS},
                                 {arm_neon_vrhadds, VRHADDs},
                                 {arm_neon_vrhaddu, VRHADDu},
                                 {arm_neon_vrsqrte, VRSQRTE},
                                 {arm_neon_vrsqrts, VRSQRTS},
                                 {arm_neon_vrsubhn, VRSUBHN},

                                 {arm_neon_vshifts, VSHLs, VSHLi, VSHRis},
                                 {arm_neon_vshiftu, VSHLu, VSHLi, VSHRiu},
                                 {arm_neon_vrshifts, VRSHLs, VSHLi, VRSHRis},
                                 {arm_neon_vrshiftu, VRSHLu, VSHLi, VRSHRiu},
                                 {arm_neon_vqshifts, VQSHLs, VQSHLis},
                                 {arm_neon_vqshiftu, VQSHLu, VQSHLiu},
                                 {arm_neon_vqrshifts, VQRSHLs},
                                 {arm_neon_vqrshiftu, VQRSHLu},
                                 {arm_neon_vqshiftsu, None, VQSHLUi},
                                 {arm_neon_vshiftins, None, VSLI, VSRI},
                                 {arm_neon_vrshiftn, None, None, VRSHRN},
                                 {arm_neon_vqshiftns, None, None, VQSHRNs},
                                 {arm_neon_vqshiftnu, None, None, VQSHRNu},
                                 {arm_neon_vqshiftnsu, None, None, VQSHRUN},
                                 {arm_neon_vqrshiftns, None, None, VQRSHRNs},
                                 {arm_neon_vqrshiftnu, None, None, VQRSHRNu},
                                 {arm_neon_vqrshiftnsu, None, None, VQRSHRUN},
                                 // These count bits of fraction, from 1.
                                 {arm_neon_vcvtfp2fxs, None, VTOFIXEDs},
                                 {arm_neon_vcvtfp2fxu, None, VTOFIXEDu},
                                 {arm_neon_vcvtfxs2fp, None, VFROMFIXEDs},
                                 {arm_neon_vcvtfxu2fp, None, VFROMFIXEDu},

                                 {arm_neon_vld2, VLD2},
                                 {arm_neon_vld3, VLD3},
                                 {arm_neon_vld4, VLD4},
                                 {arm_neon_vst2, VST2},
                                 {arm_neon_vst3, VST3},
                                 {arm_neon_vst4, VST4}};
  const Row *Found = find_if(Rows, [&](const Row &R) { return R.ID == ID; });
  return Found == std::end(Rows) ? nullptr : Found;
}

static bool isLookup(Intrinsic::ID ID) {
  return ID >= Intrinsic::arm_neon_vtbl1 && ID <= Intrinsic::arm_neon_vtbx4;
}

/// The members of the structures that \p ID loads or stores, or 0.
static unsigned countMembers(Intrinsic::ID ID) {
  using namespace Intrinsic;
  return ID == arm_neon_vld2 || ID == arm_neon_vst2   ? 2
         : ID == arm_neon_vld3 || ID == arm_neon_vst3 ? 3
         : ID == arm_neon_vld4 || ID == arm_neon_vst4 ? 4
                                                      : 0;
}

static Form findForm(Intrinsic::ID ID, MVT VT, std::optional<int64_t> Last) {
  if (isLookup(ID)) {
    constexpr unsigned Lookups[] = {VTBL1, VTBL2, VTBL3, VTBL4,
                                    VTBX1, VTBX2, VTBX3, VTBX4};
    return {Lookups[ID - Intrinsic::arm_neon_vtbl1]};
  }
  const Row *Found = findRow(ID);
  if (!Found)
    return {};
  if (countMembers(ID))
    VT = VT.changeVectorElementTypeToInteger();
  else if (ID == Intrinsic::arm_neon_vbsl)
    VT = MVT::getVectorVT(MVT::i8, VT.getSizeInBits() / 8);
  int64_t Width = VT.getScalarSizeInBits();
  int64_t Least = ID >= Intrinsic::arm_neon_vcvtfp2fxs &&
                  ID <= Intrinsic::arm_neon_vcvtfxu2fp;
  if (Last && Found->Left != None && *Last >= Least && *Last < Least + Width)
    return {Family::find(Found->Left, VT), *Last};
  if (Last && Found->Right != None && *Last < 0 && *Last >= -Width)
    return {Family::find(Found->Right, VT), -*Last};
  return {Family::find(Found->Registers, VT)};
}

bool ARM::isVectorIntrinsic(Intrinsic::ID ID) {
  return isLookup(ID) || findRow(ID);
}

bool ARM::hasVectorIntrinsic(Intrinsic::ID ID, MVT VT,
                             std::optional<int64_t> Last) {
  return findForm(ID, VT, Last).Opcode;
}

/// The arguments are the address, what is stored, and an alignment.
SmallVector<Ref, 4> VectorSelector::access(unsigned Opcode, unsigned Members,
                                           ArrayRef<Operand> Args) {
  SmallVector<Ref, 4> Parts;
  for (const Operand &Stored : Args.drop_front().drop_back())
    Parts.push_back(get(Stored));
  if (!Parts.empty()) {
    emit(Opcode, {joinDoublewords(Parts), Args[0].Value}, 0);
    return {};
  }
  constexpr unsigned Indices[] = {dsub_0, dsub_1, dsub_2, dsub_3};
  Ref All = emit(Opcode, Args[0].Value, 0);
  for (unsigned Index : ArrayRef(Indices).take_front(Members))
    Parts.push_back(getPart(All, Members == 2 ? QPRRegClass : QQPRRegClass,
                            Index, VecDRegClass));
  return Parts;
}

SmallVector<Ref, 4> VectorSelector::intrinsic(Intrinsic::ID ID, MVT VT,
                                              ArrayRef<Operand> Args) {
  auto [Opcode, Imm] = findForm(ID, VT, Args.back().getSplat());
  if (unsigned Members = countMembers(ID))
    return access(Opcode, Members, Args);
  SmallVector<Ref, 6> Inputs;
  for (const Operand &Arg : Args.drop_back(Imm.has_value()))
    Inputs.push_back(get(Arg));
  if (isLookup(ID)) {
    auto *First = Inputs.begin() + (ID >= Intrinsic::arm_neon_vtbx1);
    *First = joinDoublewords({First, Inputs.end() - 1});
    Inputs.erase(First + 1, Inputs.end() - 1);
  }
  return {emit(Opcode, Inputs, Imm)};
}
