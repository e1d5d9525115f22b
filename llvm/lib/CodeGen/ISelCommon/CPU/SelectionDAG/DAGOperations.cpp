// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// SelectionDAG lowering of the operations that every CPU target treats alike.

#include "llvm/CodeGen/ISelCommon/CPU/CPUTargetLowering.h"
#include "llvm/CodeGen/ISelCommon/CPU/FunctionInfo.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/SelectionDAG.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

using namespace llvm;
using namespace llvm::isel;

const char *CPUTargetLowering::getTargetNodeName(unsigned Opcode) const {
  static const char *const Names[] = {"isel::CALL",   "isel::TAIL_CALL",
                                      "isel::RETURN", "isel::COPY_BLOCK",
                                      "isel::SPLIT",  "isel::JOIN"};
  return Opcode < FIRST_TARGET_NODE ? Names[Opcode - CALL] : nullptr;
}

SDValue CPUTargetLowering::callRoutine(const char *Name,
                                       CallingConv::ID Convention,
                                       Type *ResultTy, ArrayRef<SDValue> Args,
                                       const SDLoc &Loc,
                                       SelectionDAG &DAG) const {
  ArgListTy Entries(Args.size());
  for (auto [Entry, Arg] : zip(Entries, Args)) {
    Entry.Node = Arg;
    Entry.Ty = Arg.getValueType().getTypeForEVT(*DAG.getContext());
  }
  CallLoweringInfo Info(DAG);
  Info.setDebugLoc(Loc)
      .setChain(DAG.getEntryNode())
      .setLibCallee(
          Convention, ResultTy,
          DAG.getExternalSymbol(Name, getPointerTy(DAG.getDataLayout())),
          std::move(Entries));
  return LowerCallTo(Info).first;
}

SDValue CPUTargetLowering::callThreadLocal(SDValue Descriptor,
                                           SelectionDAG &DAG) const {
  return callRoutine("__tls_get_addr", CallingConv::C,
                     Type::getInt32Ty(*DAG.getContext()), Descriptor,
                     SDLoc(Descriptor), DAG);
}

SDValue CPUTargetLowering::getLocalSymbol(SDValue Op, unsigned Access,
                                          SelectionDAG &DAG) {
  EVT VT = Op.getValueType();
  if (const auto *Block = dyn_cast<BlockAddressSDNode>(Op))
    return DAG.getTargetBlockAddress(Block->getBlockAddress(), VT,
                                     Block->getOffset(), Access);
  if (const auto *Table = dyn_cast<JumpTableSDNode>(Op))
    return DAG.getTargetJumpTable(Table->getIndex(), VT, Access);
  const auto *Entry = cast<ConstantPoolSDNode>(Op);
  return DAG.getTargetConstantPool(Entry->getConstVal(), VT, Entry->getAlign(),
                                   Entry->getOffset(), Access);
}

unsigned isel::getAccessOf(SDValue Symbol) {
  if (const auto *Global = dyn_cast<GlobalAddressSDNode>(Symbol))
    return Global->getTargetFlags();
  if (const auto *Block = dyn_cast<BlockAddressSDNode>(Symbol))
    return Block->getTargetFlags();
  if (const auto *Table = dyn_cast<JumpTableSDNode>(Symbol))
    return Table->getTargetFlags();
  return cast<ConstantPoolSDNode>(Symbol)->getTargetFlags();
}

SDValue CPUTargetLowering::lowerDivRem(SDValue Op, SelectionDAG &DAG) const {
  RTLIB::Libcall Routine =
      getDivRemLibcall(Op.getOpcode() == ISD::SDIVREM, Op.getValueSizeInBits());
  Type *Ty = Op.getValueType().getTypeForEVT(*DAG.getContext());
  return callRoutine(getLibcallName(Routine), getLibcallCallingConv(Routine),
                     StructType::get(Ty, Ty),
                     {Op.getOperand(0), Op.getOperand(1)}, SDLoc(Op), DAG);
}

SDValue CPUTargetLowering::LowerOperation(SDValue Op, SelectionDAG &DAG) const {
  MachineFunction &MF = DAG.getMachineFunction();
  MVT PointerVT = getPointerTy(DAG.getDataLayout());
  SDLoc Loc(Op);
  switch (Op.getOpcode()) {
  case ISD::SDIVREM:
  case ISD::UDIVREM:
    return lowerDivRem(Op, DAG);
  case ISD::VASTART: {
    const Value *List = cast<SrcValueSDNode>(Op.getOperand(2))->getValue();
    auto At = [&](SDValue Base, int64_t Offset) {
      return DAG.getMemBasePlusOffset(Base, TypeSize::getFixed(Offset), Loc);
    };
    SDValue Chain = Op.getOperand(0);
    int64_t Field = 0;
    for (auto [Slot, Offset] :
         MF.getInfo<FunctionInfo>()->getVaListFields(MF)) {
      Chain = DAG.getStore(
          Chain, Loc, At(DAG.getFrameIndex(Slot, PointerVT), Offset),
          At(Op.getOperand(1), Field), MachinePointerInfo(List, Field));
      Field += int64_t(PointerVT.getStoreSize());
    }
    return Chain;
  }
  case ISD::FRAMEADDR:
    MF.getFrameInfo().setFrameAddressIsTaken(true);
    return DAG.getCopyFromReg(
        DAG.getEntryNode(), Loc,
        MF.getSubtarget().getRegisterInfo()->getFrameRegister(MF), PointerVT);
  default:
    report_fatal_error("no custom lowering for " +
                       Twine(Op->getOperationName(&DAG)));
  }
}

// normalizeInlineAsm() has already checked the value against the constraint.
void CPUTargetLowering::LowerAsmOperandForConstraint(SDValue Op, StringRef,
                                                     std::vector<SDValue> &Ops,
                                                     SelectionDAG &DAG) const {
  TargetLowering::LowerAsmOperandForConstraint(Op, "i", Ops, DAG);
}

// The second shift is often free in its user, and a mask may need a constant.
bool CPUTargetLowering::shouldFoldConstantShiftPairToMask(const SDNode *Shift,
                                                          CombineLevel) const {
  return Shift->getValueType(0) != MVT::i32 ||
         Shift->getOperand(1) == Shift->getOperand(0).getOperand(1);
}
