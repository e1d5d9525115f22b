// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// SelectionDAG's arguments, calls and returns. Every value has a legal type and
// nothing has a place, so each is one machine node.

#include "MCTargetDesc/SPIRVMCTargetDesc.h"
#include "SPIRVISelLowering.h"
#include "llvm/IR/DiagnosticInfo.h"

using namespace llvm;

SDValue SPIRVTargetLowering::LowerFormalArguments(
    SDValue Chain, CallingConv::ID, bool,
    const SmallVectorImpl<ISD::InputArg> &Ins, const SDLoc &Loc,
    SelectionDAG &DAG, SmallVectorImpl<SDValue> &Values) const {
  for (auto [Index, In] : enumerate(Ins))
    Values.emplace_back(
        DAG.getMachineNode(SPIRV::ARGUMENT, Loc, In.VT,
                           DAG.getTargetConstant(Index, Loc, MVT::i32)),
        0);
  return Chain;
}

SDValue SPIRVTargetLowering::LowerCall(CallLoweringInfo &Info,
                                       SmallVectorImpl<SDValue> &Values) const {
  SelectionDAG &DAG = Info.DAG;
  Info.IsTailCall = false;
  const auto *Callee = dyn_cast<GlobalAddressSDNode>(Info.Callee);
  if (!Callee) {
    DAG.getContext()->diagnose(DiagnosticInfoUnsupported(
        DAG.getMachineFunction().getFunction(),
        "an operation needs a run-time library, which SPIR-V lacks",
        Info.DL.getDebugLoc()));
    for (const ISD::InputArg &In : Info.Ins)
      Values.push_back(DAG.getUNDEF(In.VT));
    return Info.Chain;
  }

  SmallVector<SDValue, 8> Inputs = {DAG.getTargetGlobalAddress(
      Callee->getGlobal(), Info.DL, Info.Callee.getValueType())};
  append_range(Inputs, Info.OutVals);
  Inputs.push_back(Info.Chain);
  if (Info.Ins.empty())
    return {DAG.getMachineNode(SPIRV::CALL_VOID, Info.DL, MVT::Other, Inputs),
            0};
  SDNode *Call = DAG.getMachineNode(SPIRV::OpFunctionCall, Info.DL,
                                    Info.Ins[0].VT, MVT::Other, Inputs);
  Values.emplace_back(Call, 0);
  return {Call, 1};
}

SDValue
SPIRVTargetLowering::LowerReturn(SDValue Chain, CallingConv::ID, bool,
                                 const SmallVectorImpl<ISD::OutputArg> &,
                                 const SmallVectorImpl<SDValue> &Values,
                                 const SDLoc &Loc, SelectionDAG &DAG) const {
  if (Values.empty())
    return {DAG.getMachineNode(SPIRV::OpReturn, Loc, MVT::Other, Chain), 0};
  return {DAG.getMachineNode(SPIRV::OpReturnValue, Loc, MVT::Other, Values[0],
                             Chain),
          0};
}
