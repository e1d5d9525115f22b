// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// SelectionDAG's divergence, arguments, calls and returns, and the few nodes
// that its combiner makes and the hardware lacks.

#include "AMDGPUISelLowering.h"
#include "AMDGPURegisterInfo.h"
#include "Select/AMDGPUTables.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/CodeGen/FunctionLoweringInfo.h"
#include "llvm/CodeGen/ISelCommon/Select/Intrinsics.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/IR/DiagnosticInfo.h"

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
    return isVectorClass(*Info->RegInfo->getRegClass(Reg));
  const Value *Mask = Info->getValueFromVirtualReg(Reg);
  return !Mask || Uniformity->isDivergent(Mask);
}

bool AMDGPUTargetLowering::isSDNodeAlwaysUniform(const SDNode *N) const {
  return N->isMachineOpcode() && N->getMachineOpcode() == TAKE &&
         !writesVector(*N);
}

static SDValue take(SDValue Chain, ArrayRef<ISD::InputArg> Ins, bool IsVector,
                    const SDLoc &Loc, SelectionDAG &DAG,
                    SmallVectorImpl<SDValue> &Values) {
  for (const ISD::InputArg &In : Ins) {
    SDValue Kind =
        DAG.getTargetConstant(IsVector || In.VT == MVT::i1, Loc, MVT::i32);
    SDNode *Take =
        DAG.getMachineNode(TAKE, Loc, In.VT, MVT::Other, Kind, Chain);
    Values.emplace_back(Take, 0);
    Chain = SDValue(Take, 1);
  }
  return Chain;
}

SDValue AMDGPUTargetLowering::LowerFormalArguments(
    SDValue Chain, CallingConv::ID, bool,
    const SmallVectorImpl<ISD::InputArg> &Ins, const SDLoc &Loc,
    SelectionDAG &DAG, SmallVectorImpl<SDValue> &Values) const {
  return take(Chain, Ins, /*IsVector=*/true, Loc, DAG, Values);
}

SDValue
AMDGPUTargetLowering::LowerCall(CallLoweringInfo &Info,
                                SmallVectorImpl<SDValue> &Values) const {
  SelectionDAG &DAG = Info.DAG;
  Info.IsTailCall = false;
  if (!Info.CB)
    report_fatal_error("SelectionDAG wants a library call, which is a bug");
  unsigned Opcode = getPerformedOpcode(*Info.CB);
  SmallVector<SDValue, 8> Inputs = {
      DAG.getTargetConstant(Opcode, Info.DL, MVT::i32)};
  if (Opcode == S_SWAPPC_B64)
    Inputs.push_back(Info.Callee);
  append_range(Inputs, drop_begin(Info.OutVals, Opcode != S_SWAPPC_B64));
  Inputs.push_back(Info.Chain);
  SDValue Chain(DAG.getMachineNode(PERFORM, Info.DL, MVT::Other, Inputs), 0);
  return take(Chain, Info.Ins, hasVectorResults(Opcode), Info.DL, DAG, Values);
}

SDValue
AMDGPUTargetLowering::LowerReturn(SDValue Chain, CallingConv::ID, bool,
                                  const SmallVectorImpl<ISD::OutputArg> &,
                                  const SmallVectorImpl<SDValue> &Values,
                                  const SDLoc &Loc, SelectionDAG &DAG) const {
  SmallVector<SDValue, 4> Inputs(Values.begin(), Values.end());
  Inputs.push_back(Chain);
  return {DAG.getMachineNode(RETURN, Loc, MVT::Other, Inputs), 0};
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
