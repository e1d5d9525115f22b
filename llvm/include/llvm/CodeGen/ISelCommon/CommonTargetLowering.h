// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The facts that a target gives the shared layer, on top of TargetLowering's
// legal types, operation actions and library calls. In return it gets
// SelectionDAG's lowering of arguments, calls and returns.

#ifndef LLVM_CODEGEN_ISELCOMMON_COMMONTARGETLOWERING_H
#define LLVM_CODEGEN_ISELCOMMON_COMMONTARGETLOWERING_H

#include "llvm/CodeGen/ISelCommon/CallPlan.h"
#include "llvm/CodeGen/TargetLowering.h"

namespace llvm::isel {

class MachineEmitter;

/// SelectionDAG nodes that the shared lowering makes; ISelCommon.td has their
/// operands.
enum NodeType : unsigned {
  CALL = ISD::BUILTIN_OP_END,
  TAIL_CALL,
  RETURN,
  COPY_BLOCK,
  SPLIT,
  JOIN,
  FIRST_TARGET_NODE
};

class CommonTargetLowering : public TargetLowering {
public:
  explicit CommonTargetLowering(const TargetMachine &TM);

  static const CommonTargetLowering &get(const MachineFunction &MF);
  static const CommonTargetLowering &get(const TargetMachine &TM,
                                         const Function &F);

  /// Fills in where each part of \p Plan travels.
  virtual void placeArguments(CallPlan &Plan) const = 0;
  /// The same for results. A part without registers does not fit.
  virtual void placeResults(CallPlan &Plan) const = 0;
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

  /// What the target lacks to compile \p F, or nothing.
  virtual std::string findUnsupportedFeature(const Function &F) const = 0;
  virtual bool supportsCallingConv(CallingConv::ID Convention) const = 0;
  /// The most bytes that one function's variables may take on the stack. By
  /// default, a signed word reaches them with room to spare for the rest.
  virtual uint64_t getMostFrameBytes() const { return uint64_t(2047) << 20; }
  /// Whether the target deals with an intrinsic that the shared layer would
  /// refuse or prepare.
  virtual bool supportsIntrinsic(Intrinsic::ID ID) const = 0;
  /// Whether \p Value meets a target's immediate constraint for inline
  /// assembly.
  virtual bool isValidAsmImmediate(StringRef Code, int64_t Value) const = 0;

  /// The first registers of the pairs that inline assembly's doublewords have
  /// to be in, if any. The text may name both words, or leave one implied.
  virtual ArrayRef<MCPhysReg> getAsmPairs(bool NamesBoth) const { return {}; }
  /// Assembly that reads a global register variable into $0, or writes it from
  /// there. Only a register that is never allocated has any.
  virtual std::string getAsmMove(MCRegister Fixed, bool Writes) const {
    return {};
  }
  /// Assembly that puts the number {1} in the register {0} and jumps to {2}.
  /// With it, the target has `asm goto`.
  virtual StringRef getAsmChoice() const { return {}; }

  virtual std::unique_ptr<MachineEmitter>
  createEmitter(MachineFunction &MF) const = 0;

  /// Whether FastISel and GlobalISel can hold a value of type \p Ty.
  bool isStorable(Type *Ty) const;
  /// Whether a value of type \p Ty is an argument or a result as it is.
  virtual bool crossesCalls(Type *Ty) const;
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

  Value *getIRStackGuard(IRBuilderBase &Builder) const override;
  bool softPromoteHalfType() const override { return true; }
  bool mayBeEmittedAsTailCall(const CallInst *Call) const override;
  void finalizeLowering(MachineFunction &MF) const override;
  void LowerAsmOperandForConstraint(SDValue Op, StringRef Code,
                                    std::vector<SDValue> &Ops,
                                    SelectionDAG &DAG) const override;
  const char *getTargetNodeName(unsigned Opcode) const override;

  SDValue LowerFormalArguments(SDValue Chain, CallingConv::ID, bool,
                               const SmallVectorImpl<ISD::InputArg> &,
                               const SDLoc &Loc, SelectionDAG &DAG,
                               SmallVectorImpl<SDValue> &Values) const override;
  SDValue LowerCall(CallLoweringInfo &Info,
                    SmallVectorImpl<SDValue> &Values) const override;
  SDValue LowerReturn(SDValue Chain, CallingConv::ID Convention, bool IsVarArg,
                      const SmallVectorImpl<ISD::OutputArg> &Outs,
                      const SmallVectorImpl<SDValue> &Values, const SDLoc &Loc,
                      SelectionDAG &DAG) const override;
  SDValue PerformDAGCombine(SDNode *N, DAGCombinerInfo &Info) const override;
  /// Lowers VASTART, FRAMEADDR, and SDIVREM and UDIVREM to library calls.
  SDValue LowerOperation(SDValue Op, SelectionDAG &DAG) const override;

protected:
  /// Calls a side-effect-free run-time routine.
  SDValue callRoutine(const char *Name, CallingConv::ID Convention,
                      Type *ResultTy, ArrayRef<SDValue> Args, const SDLoc &Loc,
                      SelectionDAG &DAG) const;

  /// The address of the thread-local variable that \p Descriptor describes.
  SDValue callThreadLocal(SDValue Descriptor, SelectionDAG &DAG) const;
  /// The target node, with its access, for a block address, a constant pool
  /// entry or a jump table.
  static SDValue getLocalSymbol(SDValue Op, SelectionDAG &DAG);

private:
  SDValue lowerDivRem(SDValue Op, SelectionDAG &DAG) const;
};

/// The atomic updates that need no comparison, in each selector's terms.
struct AtomicUpdate {
  AtomicRMWInst::BinOp Operation;
  unsigned Node, GenericOpcode;
};
ArrayRef<AtomicUpdate> getSimpleAtomicUpdates();
bool isSimpleAtomicUpdate(AtomicRMWInst::BinOp Operation);

/// The SymbolAccess of a target symbol node.
unsigned getAccessOf(SDValue Symbol);

/// The routine that gives quotient and remainder together.
RTLIB::Libcall getDivRemLibcall(bool Signed, unsigned Bits);

} // namespace llvm::isel

#endif
