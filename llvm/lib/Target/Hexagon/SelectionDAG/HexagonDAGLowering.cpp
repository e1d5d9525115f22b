// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Custom lowering of scalars in SelectionDAG: symbols, booleans and stepping
// addresses.

#include "HexagonISelLowering.h"
#include "HexagonSubtarget.h"
#include "Select/HexagonSelectionRules.h"
#include "llvm/CodeGen/ISelCommon/Select/SymbolAccess.h"
#include "llvm/CodeGen/SelectionDAG.h"

using namespace llvm;

const char *HexagonTargetLowering::getTargetNodeName(unsigned Opcode) const {
  static const char *const Names[] = {
      "HexagonISD::SYMBOL", "HexagonISD::TO_MASK", "HexagonISD::FROM_MASK"};
  return Opcode < HexagonISD::SYMBOL
             ? CPUTargetLowering::getTargetNodeName(Opcode)
             : Names[Opcode - HexagonISD::SYMBOL];
}

bool HexagonTargetLowering::isOffsetFoldingLegal(
    const GlobalAddressSDNode *Node) const {
  return isel::getSymbolAccess(Node->getGlobal(), getTargetMachine()) ==
         isel::Absolute;
}

SDValue HexagonTargetLowering::lowerGlobal(SDValue Op,
                                           SelectionDAG &DAG) const {
  SDLoc Loc(Op);
  const auto *Node = cast<GlobalAddressSDNode>(Op);
  isel::SymbolAccess Access =
      isel::getSymbolAccess(Node->getGlobal(), DAG.getTarget());
  int64_t Folded = Access <= isel::PCRelative ? Node->getOffset() : 0;
  SDValue Result =
      DAG.getNode(HexagonISD::SYMBOL, Loc, MVT::i32,
                  DAG.getTargetGlobalAddress(Node->getGlobal(), Loc, MVT::i32,
                                             Folded, Access));
  if (Access == isel::ThreadDescriptor)
    Result = callThreadLocal(Result, DAG);
  return DAG.getNode(
      ISD::ADD, Loc, MVT::i32, Result,
      DAG.getConstant(uint32_t(Node->getOffset() - Folded), Loc, MVT::i32));
}

/// A boolean is a byte in memory.
static SDValue lowerBoolean(SDValue Op, SelectionDAG &DAG) {
  SDLoc Loc(Op);
  if (auto *Load = dyn_cast<LoadSDNode>(Op)) {
    SDValue Byte =
        DAG.getExtLoad(ISD::ZEXTLOAD, Loc, MVT::i32, Load->getChain(),
                       Load->getBasePtr(), Load->getPointerInfo(), MVT::i8,
                       Load->getAlign(), Load->getMemOperand()->getFlags());
    return DAG.getMergeValues(
        {DAG.getNode(ISD::TRUNCATE, Loc, MVT::i1, Byte), Byte.getValue(1)},
        Loc);
  }
  auto *Store = cast<StoreSDNode>(Op);
  return DAG.getTruncStore(Store->getChain(), Loc,
                           DAG.getZExtOrTrunc(Store->getValue(), Loc, MVT::i32),
                           Store->getBasePtr(), Store->getPointerInfo(),
                           MVT::i8, Store->getAlign(),
                           Store->getMemOperand()->getFlags());
}

SDValue HexagonTargetLowering::LowerOperation(SDValue Op,
                                              SelectionDAG &DAG) const {
  auto IsVector = [](SDValue V) { return V.getValueType().isVector(); };
  if (IsVector(Op) || any_of(Op->op_values(), IsVector))
    return lowerVectorOperation(Op, DAG);
  switch (Op.getOpcode()) {
  case ISD::GlobalAddress:
  case ISD::GlobalTLSAddress:
    return lowerGlobal(Op, DAG);
  case ISD::BlockAddress:
  case ISD::ConstantPool:
  case ISD::JumpTable:
    return DAG.getNode(
        HexagonISD::SYMBOL, SDLoc(Op), MVT::i32,
        getLocalSymbol(Op, isel::getSymbolAccess(nullptr, DAG.getTarget()),
                       DAG));
  case ISD::LOAD:
  case ISD::STORE:
    return lowerBoolean(Op, DAG);
  case ISD::BUILD_PAIR:
    return DAG.getNode(isel::JOIN, SDLoc(Op), MVT::i64, Op.getOperand(0),
                       Op.getOperand(1));
  case ISD::ROTL: {
    const auto *By = dyn_cast<ConstantSDNode>(Op.getOperand(1));
    return By && By->getAPIntValue().ult(Op.getValueSizeInBits()) ? Op
                                                                  : SDValue();
  }
  case ISD::CTPOP:
  case ISD::CTLZ:
  case ISD::CTTZ:
  case ISD::BSWAP:
  case ISD::FNEG:
  case ISD::FABS:
    return Op;
  default:
    return CPUTargetLowering::LowerOperation(Op, DAG);
  }
}

bool HexagonTargetLowering::getPostIndexedAddressParts(
    SDNode *Access, SDNode *Step, SDValue &Base, SDValue &Offset,
    ISD::MemIndexedMode &Mode, SelectionDAG &) const {
  const auto *Plain = dyn_cast<LSBaseSDNode>(Access);
  if (!Plain || Step->getOpcode() != ISD::ADD ||
      Step->getOperand(0) != Plain->getBasePtr())
    return false;
  Base = Step->getOperand(0);
  Offset = Step->getOperand(1);
  Mode = ISD::POST_INC;
  const auto *Bytes = dyn_cast<ConstantSDNode>(Offset);
  if (unsigned Size = ST.getVectorBytes();
      Bytes && Plain->getMemoryVT() == VectorVT)
    return Hexagon::VectorAccess(false, Size, Align(Size), Size)
        .findStep(Bytes->getSExtValue())
        .has_value();
  return Bytes &&
         Hexagon::fitsOffset(
             Hexagon::getLoadForms(Plain->getMemoryVT().getStoreSize()).Step,
             Bytes->getSExtValue());
}
