// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The machine-level operations that FastISel and GlobalISel share. A target
// implements the primitives once; calls, returns and inline assembly are built
// on them here. Integers narrower than a register may hold junk above their
// width unless a function says otherwise.

#ifndef LLVM_CODEGEN_ISELCOMMON_CPU_MACHINEEMITTER_H
#define LLVM_CODEGEN_ISELCOMMON_CPU_MACHINEEMITTER_H

#include "llvm/CodeGen/ISelCommon/CPU/CallPlan.h"
#include "llvm/CodeGen/ISelCommon/Select/InstrBuilder.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Instructions.h"

namespace llvm {
class InlineAsm;
} // namespace llvm

namespace llvm::isel {

/// Base + (Index << Shift) + Offset. The base is a register, a stack slot or an
/// absolute symbol. The emitter fits the whole to the address modes.
struct Address {
  static Address ofRegister(Register Reg, int64_t Offset = 0) {
    return {MachineOperand::CreateReg(Reg, /*isDef=*/false), Offset};
  }
  static Address ofSlot(int FrameIndex, int64_t Offset = 0) {
    return {MachineOperand::CreateFI(FrameIndex), Offset};
  }
  static Address ofGlobal(const GlobalValue *Global, int64_t Offset = 0) {
    return {MachineOperand::CreateGA(Global, 0), Offset};
  }
  Address operator+(int64_t Bytes) const {
    return {Base, Offset + Bytes, Index, Shift};
  }

  MachineOperand Base;
  int64_t Offset = 0;
  Register Index = {};
  unsigned Shift = 0;
};

/// A register, or a constant that an instruction may be able to hold.
struct Source {
  Source(Register Reg) : Reg(Reg) {}
  static Source constant(int64_t Value) {
    Source Result({});
    Result.Imm = Value;
    return Result;
  }
  bool isImm() const { return !Reg; }

  Register Reg;
  int64_t Imm = 0;
};

/// The outcome of a comparison, in the target's terms.
struct Condition {
  /// With flags, the outcome is true if any of these condition codes holds. It
  /// lasts until the next comparison, call or arithmetic on register pairs.
  SmallVector<uint8_t, 2> Codes;
  /// With predicate registers, it is this one, or its complement.
  Register Predicate = {};
  bool Negated = false;
};

using RegisterPair = std::pair<Register, Register>;

class MachineEmitter : public InstrBuilder {
public:
  MachineEmitter(MachineFunction &MF, Predication Predicates);
  virtual ~MachineEmitter();

  /// A register that holds \p Bits. A vector's first lane is the lowest.
  virtual Register emitConstant(MVT VT, uint64_t Bits) = 0;
  virtual Register emitVectorConstant(MVT VT, const APInt &Bits) {
    return emitConstant(VT, Bits.getZExtValue());
  }
  /// The address of a global, thread-local or not, or of a block.
  virtual Register emitSymbol(const MachineOperand &Symbol) = 0;
  /// Whether \p Global can be the base of an Address.
  virtual bool isAbsolute(const GlobalValue &Global) const { return false; }
  virtual Register emitAddress(const Address &Addr) = 0;
  /// Loads of narrow integers clear the rest of the register.
  virtual Register emitLoad(MVT VT, const Address &Addr,
                            MachineMemOperand *Memory) = 0;
  virtual void emitStore(MVT VT, Register Value, const Address &Addr,
                         MachineMemOperand *Memory) = 0;
  virtual void emitCopyBlock(Register To, Register From, unsigned Bytes,
                             Align Alignment) = 0;

  /// A word that holds the lowest \p Bits bits of \p Value, or a predicate.
  virtual Register emitExtend(Register Value, unsigned Bits, bool Signed) = 0;
  /// The low and high words of a doubleword register, and back.
  virtual RegisterPair emitSplit(Register Value) = 0;
  virtual Register emitJoin(Register Low, Register High) = 0;
  /// Where i64 is not legal: ISD::ADD, SUB, MUL or a shift on integers held in
  /// two registers, low word first. A shift reads only the low word of its
  /// amount.
  virtual RegisterPair emitPairOperation(unsigned Opcode, ArrayRef<Register> L,
                                         ArrayRef<Source> R);
  /// A doubleword register that holds \p Word.
  virtual Register emitWiden(Register Word, bool Signed);

  /// Compares floats, vectors, or full-width integers of one or two registers.
  virtual Condition emitCompare(CmpInst::Predicate Predicate, MVT VT,
                                ArrayRef<Register> L, ArrayRef<Source> R) = 0;
  /// Compares the lowest bit of \p Value with one, or with zero if \p Invert.
  virtual Condition emitTest(Register Value, bool Invert) = 0;
  /// A predicate register, or else one that holds exactly 0 or 1.
  virtual Register emitBoolean(const Condition &Cond) = 0;
  /// Only words may be given as constants.
  virtual Register emitSelect(const Condition &Cond, MVT VT, Source IfTrue,
                              Source IfFalse) = 0;
  virtual void emitBranch(const Condition &Cond, MachineBasicBlock *Target) = 0;
  virtual void emitIndirectJump(Register Target) = 0;
  virtual void emitTableJump(Register Index, unsigned Table) = 0;

  /// AtomicExpand has put fences in place of the orderings that the target
  /// lacks.
  /// Values take one register, or two for an i64 that is not
  /// legal. Each returns the old value, zero-extended.
  virtual void emitFence(AtomicOrdering Ordering, SyncScope::ID Scope) = 0;
  virtual RegisterPair emitAtomicPairLoad(Register Pointer,
                                          MachineMemOperand *Memory);
  virtual Register emitAtomicUpdate(AtomicRMWInst::BinOp Operation,
                                    Register Pointer, Register Value,
                                    MachineMemOperand *Memory) = 0;
  virtual SmallVector<Register, 2>
  emitCompareSwap(Register Pointer, ArrayRef<Register> Expected,
                  ArrayRef<Register> Desired, MachineMemOperand *Memory) = 0;

  /// An intrinsic that needs no operands beyond \p Args and has at most one
  /// result. Returns nothing if the target does not know it.
  virtual std::optional<Register> emitIntrinsic(Intrinsic::ID ID,
                                                ArrayRef<Register> Args);

  /// Copies each part of the formal arguments to its entry in \p Parts, making
  /// a register for a null entry.
  void emitFormals(const CallPlan &Plan, MutableArrayRef<Register> Parts);
  /// \p Callee is a register or a symbol. \p Results is filled like the
  /// formals, except by a tail call.
  void emitCall(const MachineOperand &Callee, const CallPlan &ArgPlan,
                ArrayRef<Register> Args, const CallPlan &ResultPlan,
                MutableArrayRef<Register> Results);
  void emitTailCall(const MachineOperand &Callee, const CallPlan &ArgPlan,
                    ArrayRef<Register> Args, bool ForwardUnnamed);
  void emitReturn(const CallPlan &Plan, ArrayRef<Register> Parts);
  /// Lowers normalized inline assembly. \p GetArgument gives the registers of
  /// one of the call's arguments; the result's registers are returned.
  SmallVector<Register, 4>
  emitInlineAsm(const InlineAsm &Asm, const CallBase &Call,
                function_ref<SmallVector<Register, 2>(unsigned)> GetArgument);

  Register materialize(Source Value, MVT VT);
  Register materialize(Source Value) { return materialize(Value, WordVT); }
  /// The address of the thread-local variable that \p Descriptor describes.
  Register emitThreadLocalCall(Register Descriptor);

protected:
  /// The bare instructions, without implicit operands.
  virtual MachineInstrBuilder emitCallInstr(const MachineOperand &Callee,
                                            bool IsTail) = 0;
  virtual MachineInstrBuilder emitReturnInstr() = 0;

  const CPUTargetLowering &TLI;
  const MVT WordVT;

private:
  using Copies = SmallVector<std::pair<MCRegister, Register>, 8>;

  MachineMemOperand *describe(MachinePointerInfo Where, bool IsStore, MVT VT);
  Register receive(const CallPart &Part, Register Into);
  void storeIncomingWords(const CallPart &Part);
  void loadWords(ArrayRef<MCPhysReg> Regs, const Address &From, Copies &Sent);
  void send(const CallPart &Part, Register Value, Copies &Sent);
  void sendOnStack(const CallPart &Part, Register Value);
  MachineInstrBuilder emitUsing(const Copies &Sent,
                                function_ref<MachineInstrBuilder()> Emit);
};

} // namespace llvm::isel

#endif
