// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Carries out call plans in SelectionDAG.

#include "llvm/CodeGen/ISelCommon/CPU/CPUTargetLowering.h"
#include "llvm/CodeGen/ISelCommon/CPU/FunctionInfo.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/SelectionDAG.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

using namespace llvm;
using namespace llvm::isel;

namespace {

/// Moves parts between values and their places, along one chain.
class PartMover {
public:
  PartMover(SelectionDAG &DAG, SDValue Chain, const SDLoc &Loc)
      : DAG(DAG), MF(DAG.getMachineFunction()),
        TLI(DAG.getTargetLoweringInfo()), Loc(Loc),
        WordVT(TLI.getPointerTy(DAG.getDataLayout())),
        Word(WordVT.getStoreSize()), Chain(Chain) {}

  SDValue receiveFormal(const CallPart &Part);
  SDValue receiveInMemory(const CallPart &Part);
  SDValue receiveResult(const CallPart &Part);
  void send(const CallPart &Part, SDValue Value);
  void sendOnStack(const CallPart &Part, SDValue Value, bool IsTail);
  void sendWords(ArrayRef<MCPhysReg> Regs, SDValue Address);
  /// Copies what was sent to its registers and lists them as operands.
  void flushRegisters(SmallVectorImpl<SDValue> &Operands);
  SDValue flushMemory();
  SDValue offset(SDValue Base, unsigned Bytes) {
    return DAG.getMemBasePlusOffset(Base, TypeSize::getFixed(Bytes), Loc);
  }

  SelectionDAG &DAG;
  MachineFunction &MF;
  const TargetLowering &TLI;
  const SDLoc &Loc;
  MVT WordVT;
  unsigned Word;
  SDValue Chain, Glue;

private:
  MVT typeIn(MCRegister Reg, MVT VT) const {
    return TLI.getRegClassFor(VT)->contains(Reg) ? VT : WordVT;
  }
  SDValue liveIn(MCRegister Reg, MVT VT) {
    Register Virtual = MF.addLiveIn(Reg, TLI.getRegClassFor(VT));
    return DAG.getCopyFromReg(Chain, Loc, Virtual, VT);
  }
  SDValue assemble(const CallPart &Part,
                   function_ref<SDValue(MCRegister, MVT)> Read);

  SmallVector<std::pair<MCRegister, SDValue>, 8> Sent;
  SmallVector<SDValue, 8> Accesses;
};

} // namespace

SDValue PartMover::assemble(const CallPart &Part,
                            function_ref<SDValue(MCRegister, MVT)> Read) {
  if (Part.Regs.size() == 1)
    return DAG.getBitcast(Part.VT,
                          Read(Part.Regs[0], typeIn(Part.Regs[0], Part.VT)));
  SDValue Low = Read(Part.Regs[0], WordVT);
  SDValue High = Read(Part.Regs[1], WordVT);
  return DAG.getNode(JOIN, Loc, Part.VT, Low, High);
}

SDValue PartMover::receiveInMemory(const CallPart &Part) {
  SDValue Object = DAG.getFrameIndex(Part.FrameIndex, WordVT);
  for (auto [I, Reg] : enumerate(Part.Regs))
    Accesses.push_back(DAG.getStore(Chain, Loc, liveIn(Reg, WordVT),
                                    offset(Object, Part.Padding + I * Word),
                                    MachinePointerInfo::getUnknownStack(MF),
                                    Align(Word)));
  return Object;
}

SDValue PartMover::receiveFormal(const CallPart &Part) {
  if (Part.Flags.isByVal())
    return receiveInMemory(Part);
  if (Part.Regs.empty())
    return DAG.getLoad(Part.VT, Loc, Chain,
                       DAG.getFrameIndex(Part.FrameIndex, WordVT),
                       MachinePointerInfo::getFixedStack(MF, Part.FrameIndex));
  return assemble(Part, [&](MCRegister R, MVT VT) { return liveIn(R, VT); });
}

SDValue PartMover::receiveResult(const CallPart &Part) {
  return assemble(Part, [&](MCRegister Reg, MVT VT) {
    SDValue Value = DAG.getCopyFromReg(Chain, Loc, Reg, VT, Glue);
    Chain = Value.getValue(1);
    Glue = Value.getValue(2);
    return Value;
  });
}

void PartMover::sendWords(ArrayRef<MCPhysReg> Regs, SDValue Address) {
  for (auto [I, Reg] : enumerate(Regs)) {
    SDValue Value = DAG.getLoad(WordVT, Loc, Chain, offset(Address, I * Word),
                                MachinePointerInfo(), Align(Word));
    Accesses.push_back(Value.getValue(1));
    Sent.emplace_back(Reg, Value);
  }
}

void PartMover::send(const CallPart &Part, SDValue Value) {
  if (Part.Flags.isByVal()) {
    sendWords(Part.Regs, Value);
  } else if (Part.Regs.size() == 1) {
    Sent.emplace_back(Part.Regs[0],
                      DAG.getBitcast(typeIn(Part.Regs[0], Part.VT), Value));
  } else if (Part.Regs.size() == 2) {
    SDValue Halves =
        DAG.getNode(SPLIT, Loc, DAG.getVTList(WordVT, WordVT), Value);
    Sent.emplace_back(Part.Regs[0], Halves.getValue(0));
    Sent.emplace_back(Part.Regs[1], Halves.getValue(1));
  }
}

void PartMover::sendOnStack(const CallPart &Part, SDValue Value, bool IsTail) {
  if (IsTail) {
    int Slot = MF.getFrameInfo().CreateFixedObject(Part.StackBytes, Part.Offset,
                                                   /*IsImmutable=*/false);
    Accesses.push_back(
        DAG.getStore(Chain, Loc, Value, DAG.getFrameIndex(Slot, WordVT),
                     MachinePointerInfo::getFixedStack(MF, Slot)));
    return;
  }
  unsigned InRegs = Part.Regs.size() * Word;
  SDValue StackPointer = DAG.getCopyFromReg(
      Chain, Loc, TLI.getStackPointerRegisterToSaveRestore(), WordVT);
  SDValue Slot = offset(StackPointer, Part.Offset + InRegs);
  if (Part.Flags.isByVal())
    Accesses.push_back(DAG.getNode(
        COPY_BLOCK, Loc, MVT::Other, Chain, Slot, offset(Value, InRegs),
        DAG.getTargetConstant(Part.StackBytes, Loc, MVT::i32),
        DAG.getTargetConstant(Part.getCopyAlign(Align(Word)).value(), Loc,
                              MVT::i32)));
  else
    Accesses.push_back(DAG.getStore(
        Chain, Loc, Value, Slot, MachinePointerInfo::getStack(MF, Part.Offset),
        Align(Word)));
}

SDValue PartMover::flushMemory() {
  if (!Accesses.empty())
    Chain = DAG.getTokenFactor(Loc, Accesses);
  Accesses.clear();
  return Chain;
}

void PartMover::flushRegisters(SmallVectorImpl<SDValue> &Operands) {
  for (auto [Reg, Value] : Sent) {
    Chain = DAG.getCopyToReg(Chain, Loc, Reg, Value, Glue);
    Glue = Chain.getValue(1);
    Operands.push_back(DAG.getRegister(Reg, Value.getValueType()));
  }
  Operands.front() = Chain;
}

template <typename Piece>
static CallPlan planResults(const CPUTargetLowering &TLI,
                            CallingConv::ID Convention, bool IsVarArg,
                            const SmallVectorImpl<Piece> &Pieces) {
  CallPlan Plan(Convention, IsVarArg);
  for (const Piece &P : Pieces)
    Plan.Parts.push_back({P.VT, {}});
  TLI.placeResults(Plan);
  return Plan;
}

static CallPlan planArguments(const CPUTargetLowering &TLI,
                              const TargetLowering::CallLoweringInfo &Info) {
  if (Info.CB)
    return CallPlan::forArguments(TLI, *Info.CB);
  CallPlan Plan(Info.CallConv, Info.IsVarArg);
  for (const ISD::OutputArg &Out : Info.Outs)
    Plan.Parts.push_back({Out.VT, Out.Flags, Out.OrigArgIndex});
  TLI.placeArguments(Plan);
  return Plan;
}

static SDValue getCalleeOperand(SDValue Callee, const SDLoc &Loc,
                                SelectionDAG &DAG) {
  EVT VT = Callee.getValueType();
  if (auto *Symbol = dyn_cast<ExternalSymbolSDNode>(Callee))
    return DAG.getTargetExternalSymbol(Symbol->getSymbol(), VT);
  auto *Global = dyn_cast<GlobalAddressSDNode>(Callee);
  if (Global && Global->getOffset() == 0 &&
      Global->getGlobal()->getValueType()->isFunctionTy())
    return DAG.getTargetGlobalAddress(Global->getGlobal(), Loc, VT);
  return Callee;
}

SDValue CPUTargetLowering::LowerFormalArguments(
    SDValue Chain, CallingConv::ID, bool IsVarArg,
    const SmallVectorImpl<ISD::InputArg> &, const SDLoc &Loc, SelectionDAG &DAG,
    SmallVectorImpl<SDValue> &Values) const {
  MachineFunction &MF = DAG.getMachineFunction();
  const CallPlan &Plan = MF.getInfo<FunctionInfo>()->planFormals(MF);
  PartMover Mover(DAG, Chain, Loc);
  for (const CallPart &Part : Plan.Parts)
    Values.push_back(Mover.receiveFormal(Part));
  if (IsVarArg)
    Mover.receiveInMemory(Plan.Unnamed);
  return Mover.flushMemory();
}

SDValue CPUTargetLowering::LowerCall(CallLoweringInfo &Info,
                                     SmallVectorImpl<SDValue> &Values) const {
  SelectionDAG &DAG = Info.DAG;
  MachineFunction &MF = DAG.getMachineFunction();
  CallPlan Args = planArguments(*this, Info);
  CallPlan Result = planResults(*this, Info.CallConv, Info.IsVarArg, Info.Ins);
  bool IsTail = Info.IsTailCall && Args.fitTailCall(MF, Info.CB, Result);
  Info.IsTailCall = IsTail;
  MF.getFrameInfo().ensureMaxAlignment(Args.StackAlign);

  PartMover Mover(DAG, Info.Chain, Info.DL);
  Mover.Chain =
      IsTail ? DAG.getStackArgumentTokenFactor(Info.Chain)
             : DAG.getCALLSEQ_START(Info.Chain, Args.StackSize, 0, Info.DL);
  for (auto [Part, Value] : zip_equal(Args.Parts, Info.OutVals)) {
    Mover.send(Part, Value);
    if (Part.StackBytes && !(IsTail && Part.InPlace))
      Mover.sendOnStack(Part, Value, IsTail);
  }
  if (Info.IsVarArg && Info.CB && Info.CB->isMustTailCall()) {
    const CallPart &Unnamed = MF.getInfo<FunctionInfo>()->getFormals().Unnamed;
    Mover.sendWords(
        Unnamed.Regs,
        Mover.offset(DAG.getFrameIndex(Unnamed.FrameIndex, Mover.WordVT),
                     Unnamed.Padding));
  }

  SmallVector<SDValue, 8> Operands = {
      Mover.flushMemory(), getCalleeOperand(Info.Callee, Info.DL, DAG)};
  Mover.flushRegisters(Operands);
  if (!IsTail)
    Operands.push_back(DAG.getRegisterMask(
        MF.getSubtarget().getRegisterInfo()->getCallPreservedMask(
            MF, Info.CallConv)));
  if (Mover.Glue)
    Operands.push_back(Mover.Glue);
  SDValue Call = DAG.getNode(IsTail ? TAIL_CALL : CALL, Info.DL,
                             DAG.getVTList(MVT::Other, MVT::Glue), Operands);
  DAG.addNoMergeSiteInfo(Call.getNode(), Info.NoMerge);
  if (IsTail) {
    MF.getFrameInfo().setHasTailCall();
    return Call;
  }

  Mover.Chain =
      DAG.getCALLSEQ_END(Call, Args.StackSize, 0, Call.getValue(1), Info.DL);
  Mover.Glue = Mover.Chain.getValue(1);
  for (const CallPart &Part : Result.Parts)
    Values.push_back(Mover.receiveResult(Part));
  return Mover.Chain;
}

SDValue
CPUTargetLowering::LowerReturn(SDValue Chain, CallingConv::ID Convention,
                               bool IsVarArg,
                               const SmallVectorImpl<ISD::OutputArg> &Outs,
                               const SmallVectorImpl<SDValue> &Values,
                               const SDLoc &Loc, SelectionDAG &DAG) const {
  CallPlan Plan = planResults(*this, Convention, IsVarArg, Outs);
  PartMover Mover(DAG, Chain, Loc);
  for (auto [Part, Value] : zip_equal(Plan.Parts, Values))
    Mover.send(Part, Value);
  SmallVector<SDValue, 8> Operands = {Chain};
  Mover.flushRegisters(Operands);
  if (Mover.Glue)
    Operands.push_back(Mover.Glue);
  return DAG.getNode(RETURN, Loc, MVT::Other, Operands);
}
