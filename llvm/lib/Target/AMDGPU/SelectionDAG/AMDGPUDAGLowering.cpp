// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// SelectionDAG's divergence, and the few nodes that its combiner makes and the
// hardware lacks.

#include "AMDGPUISelLowering.h"
#include "AMDGPURegisterInfo.h"
#include "Select/AMDGPUTables.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/CodeGen/FunctionLoweringInfo.h"
#include "llvm/CodeGen/ISelCommon/Select/Intrinsics.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;
using namespace AMDGPU;

// Only the vector unit computes with floats.
const TargetRegisterClass *
AMDGPUTargetLowering::getRegClassFor(MVT VT, bool IsDivergent) const {
  if (VT == MVT::i1)
    return TargetLowering::getRegClassFor(VT);
  return getClass(IsDivergent || VT.isFloatingPoint(), VT.getSizeInBits());
}

/// A node's divergence is worked out again whenever an operand is selected, so
/// machine nodes have to answer too.
static bool writesVector(const SDNode &N) {
  if (N.getMachineOpcode() == TAKE)
    return N.getNumOperands() && N.getConstantOperandVal(0);
  const MCInstrDesc &Desc = getDesc(N.getMachineOpcode());
  return Desc.getNumDefs() && is_contained({VReg32RegClassID, VReg64RegClassID},
                                           Desc.operands()[0].RegClass);
}

// Here, divergent means that the scalar unit should not read the value.
bool AMDGPUTargetLowering::isSDNodeSourceOfDivergence(
    const SDNode *N, FunctionLoweringInfo *Info,
    UniformityInfo *Uniformity) const {
  if (N->isMachineOpcode())
    return writesVector(*N);
  if (const isel::IntrinsicRow *Row = isel::findRow(*N, Intrinsics))
    return hasVectorResults(Row->Opcode) || N->getValueType(0) == MVT::i1;
  if (const auto *Load = dyn_cast<LoadSDNode>(N))
    return !suitsScalarUnit(*Load->getMemOperand());
  if (N->getOpcode() != ISD::CopyFromReg)
    return N->getValueType(0).isFloatingPoint() && N->getNumOperands();
  Register Reg = cast<RegisterSDNode>(N->getOperand(1))->getReg();
  if (N->getValueType(0) != MVT::i1)
    return Reg.isPhysical() || isVectorClass(*Info->RegInfo->getRegClass(Reg));
  const Value *Mask = Info->getValueFromVirtualReg(Reg);
  return !Mask || Uniformity->isDivergent(Mask);
}

bool AMDGPUTargetLowering::isSDNodeAlwaysUniform(const SDNode *N) const {
  return N->isMachineOpcode() && N->getMachineOpcode() == TAKE &&
         !writesVector(*N);
}

/// A half lies in the low bits of a word.
static SDValue retype(SDValue V, MVT VT, SelectionDAG &DAG) {
  return {DAG.getMachineNode(COPY, SDLoc(V), VT, V), 0};
}

SDValue AMDGPUTargetLowering::LowerOperation(SDValue Op,
                                             SelectionDAG &DAG) const {
  SDLoc Loc(Op);
  if (Op.getOpcode() == ISD::BITCAST)
    return retype(DAG.getAnyExtOrTrunc(Op.getOperand(0), Loc, MVT::i32),
                  MVT::f16, DAG);
  // What is left is arithmetic on booleans.
  return DAG.getNode(Op.getOpcode() == ISD::MUL ? ISD::AND : ISD::XOR, Loc,
                     MVT::i1, Op->ops());
}

void AMDGPUTargetLowering::ReplaceNodeResults(SDNode *N,
                                              SmallVectorImpl<SDValue> &Results,
                                              SelectionDAG &DAG) const {
  if (N->getOpcode() == ISD::BITCAST &&
      N->getOperand(0).getValueType() == MVT::f16)
    Results.push_back(DAG.getNode(ISD::TRUNCATE, SDLoc(N), MVT::i16,
                                  retype(N->getOperand(0), MVT::i32, DAG)));
}
