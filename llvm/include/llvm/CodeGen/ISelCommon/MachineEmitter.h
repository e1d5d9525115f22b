// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The machine-level operations that FastISel and GlobalISel share. A target
// implements the primitives once; calls, returns and inline assembly are built
// on them here. Integers narrower than a register may hold junk above their
// width unless a function says otherwise.

#ifndef LLVM_CODEGEN_ISELCOMMON_MACHINEEMITTER_H
#define LLVM_CODEGEN_ISELCOMMON_MACHINEEMITTER_H

#include "llvm/CodeGen/ISelCommon/CallPlan.h"
#include "llvm/CodeGen/ISelCommon/InstrBuilder.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Instructions.h"

namespace llvm {
class InlineAsm;
} // namespace llvm

namespace llvm::isel {

/// Base + (Index << Shift) + Offset. The emitter fits it to the address modes.
struct Address {
  static Address ofRegister(Register Reg, int64_t Offset = 0) {
    return {MachineOperand::CreateReg(Reg, /*isDef=*/false), Offset};
  }
  static Address ofSlot(int FrameIndex, int64_t Offset = 0) {
    return {MachineOperand::CreateFI(FrameIndex), Offset};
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

/// The outcome of a comparison, in the target's terms. It lasts until the next
/// comparison, call or arithmetic on register pairs.
struct Condition {
  /// The outcome is true if any of these condition codes holds.
  SmallVector<uint8_t, 2> Codes;
};

using RegisterPair = std::pair<Register, Register>;

class MachineEmitter : public InstrBuilder {
public:
  MachineEmitter(MachineFunction &MF, Predication Predicates);
  virtual ~MachineEmitter();

  /// An integer or floating-point register that holds \p Bits.
  virtual Register emitConstant(MVT VT, uint64_t Bits) = 0;
  /// The address of a global, thread-local or not, or of a block.
  virtual Register emitSymbol(const MachineOperand &Symbol) = 0;
  virtual Register emitAddress(const Address &Addr) = 0;
  /// Loads of narrow integers clear the rest of the register.
  virtual Register emitLoad(MVT VT, const Address &Addr,
                            MachineMemOperand *Memory) = 0;
  virtual void emitStore(MVT VT, Register Value, const Address &Addr,
                         MachineMemOperand *Memory) = 0;
  virtual void emitCopyWords(Register To, Register From, unsigned Words) = 0;

  virtual Register emitExtend(Register Value, unsigned Bits, bool Signed) = 0;
  /// The low and high words of a doubleword register, and back.
  virtual RegisterPair emitSplit(Register Value) = 0;
  virtual Register emitJoin(Register Low, Register High) = 0;
  /// ISD::ADD, SUB, MUL or a shift on integers held in two registers, low word
  /// first. A shift reads only the low word of its amount.
  virtual RegisterPair emitPairOperation(unsigned Opcode, ArrayRef<Register> L,
                                         ArrayRef<Source> R) = 0;

  /// Compares floats, or full-width integers of one or two registers.
  virtual Condition emitCompare(CmpInst::Predicate Predicate, MVT VT,
                                ArrayRef<Register> L, ArrayRef<Source> R) = 0;
  /// Compares the lowest bit of \p Value with one, or with zero if \p Invert.
  virtual Condition emitTest(Register Value, bool Invert) = 0;
  /// A register that holds exactly 0 or 1.
  virtual Register emitBoolean(const Condition &Cond) = 0;
  virtual Register emitSelect(const Condition &Cond, MVT VT, Register IfTrue,
                              Register IfFalse) = 0;
  virtual void emitBranch(const Condition &Cond, MachineBasicBlock *Target) = 0;
  virtual void emitIndirectJump(Register Target) = 0;
  virtual void emitTableJump(Register Index, unsigned Table) = 0;

  /// Atomic operations order nothing themselves: AtomicExpand has put fences
  /// around them. Values take one register, or two for a doubleword. Each
  /// returns the old value, zero-extended.
  virtual void emitFence(AtomicOrdering Ordering, SyncScope::ID Scope) = 0;
  virtual RegisterPair emitAtomicPairLoad(Register Pointer,
                                          MachineMemOperand *Memory) = 0;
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

  Register materialize(Source Value);

protected:
  /// The bare instructions, without implicit operands.
  virtual MachineInstrBuilder emitCallInstr(const MachineOperand &Callee,
                                            bool IsTail) = 0;
  virtual MachineInstrBuilder emitReturnInstr() = 0;

  const CommonTargetLowering &TLI;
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
