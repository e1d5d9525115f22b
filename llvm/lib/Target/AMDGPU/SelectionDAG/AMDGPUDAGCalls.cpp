// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// SelectionDAG's arguments, calls and returns.

#include "AMDGPUFunctionInfo.h"
#include "AMDGPUISelLowering.h"
#include "AMDGPUSubtarget.h"

using namespace llvm;
using namespace AMDGPU;

namespace {

struct CallBuilder {
  SDValue imm(int64_t Value) {
    return DAG.getTargetConstant(Value, Loc, MVT::i32);
  }
  SDValue make(unsigned Opcode, EVT VT, ArrayRef<SDValue> Inputs) {
    return {DAG.getMachineNode(Opcode, Loc, VT, Inputs), 0};
  }
  SDValue readAtEntry(MCRegister Reg, const TargetRegisterClass &Class,
                      EVT VT) {
    return DAG.getCopyFromReg(DAG.getEntryNode(), Loc,
                              DAG.getMachineFunction().addLiveIn(Reg, &Class),
                              VT);
  }

  SmallVector<SDValue, 8> split(ArrayRef<SDValue> Values) {
    SmallVector<SDValue, 8> Words;
    for (SDValue Value : Values) {
      if (Value.getValueSizeInBits() <= 32)
        Words.push_back(Value);
      else
        for (int Part : {sub0, sub1})
          Words.push_back(
              DAG.getTargetExtractSubreg(Part, Loc, MVT::i32, Value));
    }
    return Words;
  }
  void define(ArrayRef<ISD::InputArg> Ins, SmallVectorImpl<SDValue> &Values,
              function_ref<SDValue(unsigned, EVT)> GetWord) {
    unsigned Next = 0;
    for (const ISD::InputArg &In : Ins)
      Values.push_back(
          In.VT.getSizeInBits() <= 32
              ? GetWord(Next++, In.VT)
              : make(REG_SEQUENCE, In.VT,
                     {imm(VReg64RegClassID), GetWord(Next++, MVT::i32),
                      imm(sub0), GetWord(Next++, MVT::i32), imm(sub1)}));
  }

  /// Glues a copy to those before it, and returns the operand that reads it.
  SDValue send(MCRegister Reg, SDValue Value) {
    Chain = DAG.getCopyToReg(Chain, Loc, Reg, Value, Glue);
    Glue = Chain.getValue(1);
    return DAG.getRegister(Reg, Value.getValueType());
  }
  void jump(unsigned Opcode, SDVTList VTs, SmallVector<SDValue, 8> Inputs,
            ArrayRef<SDValue> Words) {
    for (auto [Index, Word] : enumerate(Words))
      Inputs.push_back(send(getVector(Index), Word));
    Inputs.push_back(Chain);
    if (Glue)
      Inputs.push_back(Glue);
    SDNode *Jump = DAG.getMachineNode(Opcode, Loc, VTs, Inputs);
    Chain = SDValue(Jump, VTs.NumVTs - 2);
    Glue = SDValue(Jump, VTs.NumVTs - 1);
  }

  SelectionDAG &DAG;
  const SDLoc &Loc;
  SDValue Chain, Glue = {};
};

} // namespace

SDValue AMDGPUTargetLowering::LowerFormalArguments(
    SDValue Chain, CallingConv::ID, bool,
    const SmallVectorImpl<ISD::InputArg> &Ins, const SDLoc &Loc,
    SelectionDAG &DAG, SmallVectorImpl<SDValue> &Values) const {
  CallBuilder B = {DAG, Loc, Chain};
  SmallVector<FormalWord, 8> Words = placeFormals(DAG.getMachineFunction());
  B.define(Ins, Values, [&](unsigned Index, EVT VT) {
    auto [Kind, Number] = Words[Index];
    if (Kind == FormalWord::InRegister)
      return B.readAtEntry(getVector(Number), VReg32RegClass, VT);
    if (Kind == FormalWord::InSlot)
      return B.make(
          PRIVATE_LOAD_DWORD_BASED, VT,
          {DAG.getTargetFrameIndex(Number, MVT::i32), B.imm(0), B.imm(0)});
    return Kind == FormalWord::SlotAddress
               ? DAG.getFrameIndex(Number, VT)
               : DAG.getTargetExtractSubreg(
                     sub1, Loc, VT, B.make(S_PRIVATE_BASE, MVT::i64, {}));
  });
  return Chain;
}

static SDValue lowerMarker(CallBuilder &B,
                           const TargetLowering::CallLoweringInfo &Info,
                           SmallVectorImpl<SDValue> &Values) {
  unsigned Opcode = getPerformedOpcode(*Info.CB);
  SmallVector<SDValue, 8> Inputs = {B.imm(Opcode)};
  append_range(Inputs, drop_begin(Info.OutVals));
  Inputs.push_back(Info.Chain);
  SDValue Chain = B.make(PERFORM, MVT::Other, Inputs);
  for (const ISD::InputArg &In : Info.Ins) {
    SDValue IsVector = B.imm(hasVectorResults(Opcode) || In.VT == MVT::i1);
    Values.emplace_back(
        B.DAG.getMachineNode(TAKE, B.Loc, In.VT, MVT::Other, IsVector, Chain),
        0);
    Chain = Values.back().getValue(1);
  }
  return Chain;
}

SDValue
AMDGPUTargetLowering::LowerCall(CallLoweringInfo &Info,
                                SmallVectorImpl<SDValue> &Values) const {
  SelectionDAG &DAG = Info.DAG;
  Info.IsTailCall = false;
  if (!Info.CB)
    report_fatal_error("SelectionDAG wants a library call, which is a bug");
  CallBuilder B = {DAG, Info.DL, Info.Chain};
  if (isMarker(Info.CB->getCalledOperand()))
    return lowerMarker(B, Info, Values);
  SmallVector<SDValue, 8> Words = B.split(Info.OutVals);
  for (unsigned Index = ArgumentRegisters; Index < Words.size(); ++Index) {
    auto [Far, Near] = placeOnStack(Index, ST.getChip());
    SDValue Base = DAG.getRegister(StackPointer, MVT::i32);
    B.Chain =
        B.make(PRIVATE_STORE_DWORD_BASED, MVT::Other,
               {Far ? B.make(S_ADD_U32, MVT::i32, {Base, B.imm(Far)}) : Base,
                Words[Index], B.imm(Near), B.imm(0), B.Chain});
  }
  const uint32_t *Kept = ST.getRegisterInfo()->getCallPreservedMask(
      DAG.getMachineFunction(), CallingConv::C);
  B.jump(S_SWAPPC_B64, DAG.getVTList(MVT::i64, MVT::Other, MVT::Glue),
         {Info.Callee, DAG.getRegisterMask(Kept)},
         ArrayRef(Words).take_front(ArgumentRegisters));
  B.define(Info.Ins, Values, [&](unsigned Index, EVT VT) {
    SDValue Word =
        DAG.getCopyFromReg(B.Chain, Info.DL, getVector(Index), VT, B.Glue);
    B.Chain = Word.getValue(1);
    B.Glue = Word.getValue(2);
    return Word;
  });
  return B.Chain;
}

// A node cannot name the register of a call's result.
void AMDGPUTargetLowering::AdjustInstrPostInstrSelection(MachineInstr &Call,
                                                         SDNode *) const {
  Call.getOperand(0).setReg(ReturnAddressPair);
  Call.getOperand(0).setIsDead();
}

SDValue
AMDGPUTargetLowering::LowerReturn(SDValue Chain, CallingConv::ID, bool,
                                  const SmallVectorImpl<ISD::OutputArg> &,
                                  const SmallVectorImpl<SDValue> &Values,
                                  const SDLoc &Loc, SelectionDAG &DAG) const {
  CallBuilder B = {DAG, Loc, Chain};
  if (AMDGPUFunctionInfo::get(DAG.getMachineFunction()).IsEntry)
    return B.make(S_ENDPGM, MVT::Other, Chain);
  SDValue Target =
      B.send(ReturnAddressPair,
             B.readAtEntry(ReturnAddressPair, SReg64RegClass, MVT::i64));
  B.jump(S_SETPC_B64, DAG.getVTList(MVT::Other, MVT::Glue), {Target},
         B.split(Values));
  return B.Chain;
}
