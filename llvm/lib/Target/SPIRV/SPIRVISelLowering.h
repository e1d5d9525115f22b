// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The types and operations that SPIR-V has, for both legalizers, and
// SelectionDAG's lowering of calls.

#ifndef LLVM_LIB_TARGET_SPIRV_SPIRVISELLOWERING_H
#define LLVM_LIB_TARGET_SPIRV_SPIRVISELLOWERING_H

#include "llvm/CodeGen/ISelCommon/IR/CommonTargetLowering.h"

namespace llvm {

class SPIRVSubtarget;

class SPIRVTargetLowering final : public isel::CommonTargetLowering {
public:
  SPIRVTargetLowering(const TargetMachine &TM, const SPIRVSubtarget &ST);

  /// The class of each leaf of \p Ty, whose types are all legal.
  void getClasses(Type *Ty, const DataLayout &DL,
                  SmallVectorImpl<const TargetRegisterClass *> &Classes) const;

  bool crossesCalls(Type *Ty) const override { return isStorable(Ty); }
  bool selectsVectorOperation(const Instruction &I) const override;
  bool supportsCallingConv(CallingConv::ID Convention) const override;

  // Prepare/SPIRVRefusals.cpp
  std::string findUnsupported(const Function &F) const override;
  std::string findUnsupported(const Instruction &I) const override;
  bool supportsIntrinsic(const Function &Callee) const override;
  bool supportsTargetType(Type *Ty) const override;

  AtomicExpansionKind
  shouldExpandAtomicRMWInIR(AtomicRMWInst *I) const override;

  AtomicExpansionKind shouldExpandAtomicStoreInIR(StoreInst *I) const override;

  MVT getVectorIdxTy(const DataLayout &) const override { return MVT::i32; }
  MVT getScalarShiftAmountTy(const DataLayout &, EVT VT) const override;
  LegalizeTypeAction getPreferredVectorAction(MVT VT) const override;
  EVT getTypeForExtReturn(LLVMContext &, EVT VT, ISD::NodeType) const override {
    return VT;
  }
  bool softPromoteHalfType() const override { return false; }
  bool allowsMisalignedMemoryAccesses(EVT, unsigned, Align,
                                      MachineMemOperand::Flags,
                                      unsigned *Fast) const override;

  bool allowsMemoryAccess(LLVMContext &, const DataLayout &, EVT VT, unsigned,
                          Align, MachineMemOperand::Flags,
                          unsigned *Fast) const override;

  // The runtime's compiler knows the device, so these choices are left to it. A
  // shader's accesses must also keep their types.
  bool isIntDivCheap(EVT, AttributeList) const override { return true; }
  bool isFPImmLegal(const APFloat &, EVT, bool) const override { return true; }
  bool isOffsetFoldingLegal(const GlobalAddressSDNode *) const override {
    return false;
  }
  bool shouldReduceLoadWidth(SDNode *, ISD::LoadExtType, EVT) const override {
    return false;
  }
  bool isLoadBitCastBeneficial(EVT, EVT, const SelectionDAG &,
                               const MachineMemOperand &) const override {
    return false;
  }
  bool canMergeStoresTo(unsigned, EVT, const MachineFunction &) const override {
    return false;
  }

  SDValue LowerFormalArguments(SDValue Chain, CallingConv::ID, bool,
                               const SmallVectorImpl<ISD::InputArg> &Ins,
                               const SDLoc &Loc, SelectionDAG &DAG,
                               SmallVectorImpl<SDValue> &Values) const override;
  SDValue LowerCall(CallLoweringInfo &Info,
                    SmallVectorImpl<SDValue> &Values) const override;
  SDValue LowerReturn(SDValue Chain, CallingConv::ID, bool,
                      const SmallVectorImpl<ISD::OutputArg> &,
                      const SmallVectorImpl<SDValue> &Values, const SDLoc &Loc,
                      SelectionDAG &DAG) const override;

private:
  void setActions(MVT VT);

  bool IsShader;
};

} // namespace llvm

#endif
