// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The facts that every target gives the passes on IR, on top of
// TargetLowering's legal types, operation actions and library calls.

#ifndef LLVM_CODEGEN_ISELCOMMON_IR_COMMONTARGETLOWERING_H
#define LLVM_CODEGEN_ISELCOMMON_IR_COMMONTARGETLOWERING_H

#include "llvm/CodeGen/ISelCommon/IR/IntrinsicTable.h"
#include "llvm/CodeGen/TargetLowering.h"

namespace llvm::isel {

inline bool isSwift(CallingConv::ID Convention) {
  return Convention == CallingConv::Swift ||
         Convention == CallingConv::SwiftTail;
}

class CommonTargetLowering : public TargetLowering {
public:
  explicit CommonTargetLowering(const TargetMachine &TM);

  static const CommonTargetLowering &get(const MachineFunction &MF);
  static const CommonTargetLowering &get(const TargetMachine &TM,
                                         const Function &F);

  /// Whether a result of aggregate type \p Ty needs no hidden pointer.
  virtual bool returnsInRegisters(Type *Ty, CallingConv::ID, bool IsVarArg,
                                  const DataLayout &) const {
    return Ty->isEmptyTy();
  }
  /// Whether unnamed arguments that arrive in registers are saved apart from
  /// those on the stack. A va_list is then three pointers and not one: the next
  /// saved register, the end of those, and the next argument on the stack.
  virtual bool savesUnnamedApart() const { return false; }
  /// The type whose bits carry a value of non-aggregate type \p Ty through a
  /// call, if that cannot cross as it is. By default, integers.
  virtual Type *getCarrierType(Type *Ty, const DataLayout &DL) const;
  /// The `alignstack` that an argument of illegal type \p Ty keeps.
  virtual MaybeAlign getCarrierAlign(Type *Ty, const DataLayout &DL) const {
    return std::nullopt;
  }

  /// What the target lacks for the head of \p F, or for \p I, or nothing.
  virtual std::string findUnsupported(const Function &F) const = 0;
  virtual std::string findUnsupported(const Instruction &I) const { return {}; }
  virtual bool supportsTargetType(Type *Ty) const { return false; }
  virtual bool supportsCallingConv(CallingConv::ID Convention) const = 0;
  /// The most bytes that one function's variables may take on the stack. By
  /// default, a signed word reaches them with room to spare for the rest.
  virtual uint64_t getMostFrameBytes() const { return uint64_t(2047) << 20; }
  const IntrinsicTable &getIntrinsics() const { return Intrinsics; }
  /// Whether the target deals with an intrinsic that has no row, and that the
  /// shared layer would refuse or prepare.
  virtual bool supportsIntrinsic(const Function &Callee) const = 0;
  /// Rewrites a call in the target's own way, if there is one. Returns the
  /// reason why that failed, which is empty if it did not.
  virtual std::optional<std::string> prepareCall(CallBase &Call) const {
    return std::nullopt;
  }

  /// The type of the vector \p Ty if that is legal, or else an invalid one. It
  /// is much quicker than MVT::getVT().
  MVT findLegalVector(Type *Ty) const;
  /// Whether FastISel and GlobalISel can hold a value of type \p Ty.
  bool isStorable(Type *Ty) const;
  /// Whether a value of type \p Ty is an argument or a result as it is.
  virtual bool crossesCalls(Type *Ty) const;
  /// Whether \p Call is one that the target made, with no convention to follow.
  virtual bool isOwnOperation(const CallBase &Call) const { return false; }
  /// Whether FastISel and GlobalISel take \p I, which works on the lanes of
  /// storable vectors. By default, the operation actions say.
  virtual bool selectsVectorOperation(const Instruction &I) const;
  /// Whether expandOperation() wants \p I, though other targets select it.
  virtual bool hasOwnExpansion(const Instruction &I) const { return false; }
  /// The legalizer asks this before its own formulas. Returns what replaces the
  /// scalar operation \p I: itself if it is legal, or null for the usual.
  virtual Value *expandOperation(Instruction &I, IRBuilderBase &B) const {
    return nullptr;
  }
  /// Whether doubles have registers but no arithmetic. The IR legalizer then
  /// serves SelectionDAG too, whose own can soften only an illegal type.
  virtual bool onlyMovesDoubles() const { return false; }
  /// Whether vectors are in the floats' registers, with instructions that reach
  /// a lane and comparisons that fill one.
  virtual bool hasVectorUnit() const { return false; }
  /// Whether booleans live in predicate registers.
  bool hasPredicates() const { return isTypeLegal(MVT::i1); }

  EVT getSetCCResultType(const DataLayout &, LLVMContext &Context,
                         EVT VT) const override;

  bool softPromoteHalfType() const override { return true; }
  SDValue PerformDAGCombine(SDNode *N, DAGCombinerInfo &Info) const override;
  bool getTgtMemIntrinsic(IntrinsicInfo &Info, const CallInst &Call,
                          MachineFunction &, unsigned) const override;

protected:
  /// Upstream's, which also lists the legal vectors.
  void computeRegisterProperties(const TargetRegisterInfo *TRI);

  IntrinsicTable Intrinsics;

private:
  /// By the type of a lane, and the number of lanes.
  SmallDenseMap<std::pair<unsigned, unsigned>, MVT> LegalVectors;
};

/// The routine that gives quotient and remainder together.
RTLIB::Libcall getDivRemLibcall(bool Signed, unsigned Bits);

} // namespace llvm::isel

#endif
