// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The walk, the ids of registers, and instructions that compute.

#include "Machine/SPIRVFunctionWriter.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/ValueTypes.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::SPIRV;

FunctionWriter::FunctionWriter(const MachineFunction &MF, Declarations &Decls,
                               DebugInfo &Debug)
    : MF(MF), MRI(MF.getRegInfo()), Decls(Decls), Debug(Debug), Out(Decls.Out),
      Sig(Decls.getSignature(MF.getFunction())), Contents(MRI.getNumVirtRegs()),
      Labels(MF.getNumBlockIDs()),
      MarksWraps(!Decls.IsShader && prefers(DecorationNoSignedWrap,
                                            MF.getTarget().getTargetTriple())) {
}

void FunctionWriter::write() {
  Parameters = Decls.openFunction(MF.getFunction(), Out.Functions);
  // A block must follow its dominators. A shader's blocks do already, and their
  // order tells its structure.
  SmallVector<const MachineBasicBlock *, 16> Order;
  append_range(Order, ReversePostOrderTraversal<const MachineFunction *>(&MF));
  if (Decls.IsShader)
    sort(Order, [](const auto *L, const auto *R) {
      return L->getNumber() < R->getNumber();
    });
  for (const MachineBasicBlock *Block : Order)
    Labels[Block->getNumber()] = Out.createId();

  for (const MachineBasicBlock *Block : Order) {
    Out.define(Block == Order[0] ? Out.Functions : Out.Body, OpLabel, Id::None,
               {}, getLabel(Block));
    Line = nullptr;
    if (Block == Order[0] && Debug.describesVariables(MF.getFunction()))
      writeVariableSlots();
    for (auto Phi = Block->begin(); Phi != Block->end() && Phi->isPHI(); ++Phi)
      writePhi(*Phi);
    for (Register Reg : std::exchange(PointerPhis, {}))
      writeIntegerForm(Reg);
    for (const MachineInstr &MI : *Block) {
      if (MI.isNonListDebugValue())
        writeVariableValue(MI);
      if (MI.isMetaInstruction() || MI.isPHI())
        continue;
      writeLine(MI.getDebugLoc(), MI.getOpcode() == OpFunctionCall ||
                                      MI.getOpcode() == CALL_VOID);
      if (!MI.isTerminator())
        writeInstruction(MI);
    }
    writeEnding(*Block);
  }
  Out.endFunction();
  Decls.Uses[&MF.getFunction()] = std::move(Used);
}

void FunctionWriter::writeLine(const DebugLoc &Loc, bool NeedsScope) {
  if (!Loc || Loc.get() == Line || (!Loc.getLine() && !NeedsScope) ||
      Loc->getScope()->getSubprogram()->getUnit()->getEmissionKind() ==
          DICompileUnit::NoDebug)
    return;
  if (Debug.describesVariables(MF.getFunction()) &&
      (!Line || Line->getScope() != Loc->getScope() ||
       Line->getInlinedAt() != Loc->getInlinedAt()))
    Debug.enterScope(*Loc);
  Line = Loc.get();
  Out.emit(Out.Body, OpLine,
           {Debug.getPath(Line->getFile()), Operand::number(Line->getLine()),
            Operand::number(Line->getColumn())});
}

/// Whether \p Expr says no more than the address space.
static bool isPlain(const DIExpression *Expr) {
  unsigned Space = 0;
  Expr = DIExpression::extractAddressClass(Expr, Space);
  return !Expr || !Expr->getNumElements();
}

void FunctionWriter::writeVariableSlots() {
  for (const auto &Variable : MF.getInStackSlotVariableDbgInfo()) {
    if (!isPlain(Variable.Expr))
      continue;
    writeLine(Variable.Loc, /*NeedsScope=*/true);
    Debug.place(InfoDebugDeclare, Variable.Var,
                getSlot(Variable.getStackSlot()).Value);
  }
}

/// Only a whole value that the function computes anyway is described.
void FunctionWriter::writeVariableValue(const MachineInstr &MI) {
  if (!Debug.describesVariables(MF.getFunction()) ||
      MI.getDebugExpression()->isFragment())
    return;
  const MachineOperand &Op = MI.getDebugOperand(0);
  const MachineInstr *Def = Op.isReg() && Op.getReg()
                                ? MRI.getVRegDef(getOrigin(Op.getReg()))
                                : nullptr;
  Id Value = Id::None;
  if (Def && !MI.isIndirectDebugValue() && isPlain(MI.getDebugExpression())) {
    // Nothing has asked for the id of what is yet to be written, but a phi.
    const Content &Held = getContent(Op.getReg());
    Value = Held.Typed.Value != Id::None ? Held.Typed.Value : Held.Plain;
  }
  writeLine(MI.getDebugLoc(), /*NeedsScope=*/true);
  Debug.place(InfoDebugValue, MI.getDebugVariable(),
              Value != Id::None
                  ? Value
                  : Out.intern(OpUndef, Decls.getType(Decls.WordTy)));
}

Type *FunctionWriter::getType(Register Reg) const {
  const MVT::SimpleValueType *Types =
      &*MRI.getTargetRegisterInfo()->legalclasstypes_begin(
          *MRI.getRegClass(Reg));
  if (Types[1] != MVT::Other)
    report_fatal_error("a register's class does not give its type");
  return EVT(*Types).getTypeForEVT(MF.getFunction().getContext());
}

/// Looks through copies that keep the type.
Register FunctionWriter::getOrigin(Register Reg) const {
  while (const MachineInstr *Def = MRI.getVRegDef(Reg)) {
    if (!Def->isCopy() ||
        MRI.getRegClass(Def->getOperand(1).getReg()) != MRI.getRegClass(Reg))
      break;
    Reg = Def->getOperand(1).getReg();
  }
  return Reg;
}

FunctionWriter::Content &FunctionWriter::getContent(Register Reg) {
  if (Content &Known = Contents[Reg.virtRegIndex()]; Known.IsKnown)
    return Known;
  Reg = getOrigin(Reg);
  Content &Result = Contents[Reg.virtRegIndex()];
  if (!Result.IsKnown) {
    Result = findContent(Reg);
    Result.IsKnown = true;
  }
  return Result;
}

FunctionWriter::Content FunctionWriter::findContent(Register Reg) {
  auto Constant = [](Id Value) { return Content{Value, {}, true, true, true}; };
  auto Address = [](Pointer Typed) {
    return Content{Id::None, Typed, true, true};
  };
  const MachineInstr *Def = MRI.getVRegDef(Reg);
  // Unlike OpUndef, zero is the same at each use, as freeze requires.
  if (!Def || Def->isImplicitDef())
    return Constant(Decls.getNull(getType(Reg)));
  switch (Def->getOpcode()) {
  case CONSTANT:
    return Constant(
        Decls.getConstant(getType(Reg), Def->getOperand(1).getImm()));
  case SLOT:
    return Address(getSlot(Def->getOperand(1).getIndex()));
  case SYMBOL: {
    const GlobalValue *Global = Def->getOperand(1).getGlobal();
    Used.insert(Global);
    return Address(Decls.getVariable(*cast<GlobalVariable>(Global)));
  }
  case ARGUMENT: {
    int64_t Index = Def->getOperand(1).getImm();
    if (auto Typed = matchTypedPointer(Sig.Parameters[Index]))
      return Address({Parameters[Index], Typed->first, Typed->second,
                      Decls.IsFlat && Typed->second == StorageFunction,
                      /*MayBeNull=*/true});
    return {Parameters[Index], {}, true, true};
  }
  case OpCompositeConstruct: {
    Operands Lanes;
    for (const MachineOperand &Lane : Def->uses()) {
      if (getType(Lane.getReg())->isVectorTy() ||
          !getContent(Lane.getReg()).IsConstant)
        return {};
      Lanes.push_back(getValue(Lane.getReg()));
    }
    return Constant(
        Out.intern(OpConstantComposite, Decls.getType(getType(Reg)), Lanes));
  }
  case PHI:
  case OpFunctionCall:
    return {Id::None, findPointer(*Def)};
  default:
    return {};
  }
}

Id FunctionWriter::getValue(Register Reg) {
  Content &Held = getContent(Reg);
  if (Held.Plain != Id::None)
    return Held.Plain;
  if (!Held.IsImplied)
    return Held.Typed.Value == Id::None ? Held.Plain = Out.createId()
                                        : toInteger(Held.Typed, Out.Body);
  // Variables and parameters exist from the start, so the prologue serves all
  // uses.
  Id &Integer = Integers[unsigned(Held.Typed.Value)];
  if (Integer == Id::None)
    Integer = toInteger(Held.Typed, Out.Prologue);
  return Held.Plain = Integer;
}

Id FunctionWriter::compute(unsigned Opcode, Type *Ty,
                           ArrayRef<Operand> Inputs) {
  return Out.define(Out.Body, Opcode, Decls.getType(Ty), Inputs);
}

/// Emits the instruction that defines the result of \p MI.
void FunctionWriter::define(const MachineInstr &MI, unsigned Opcode,
                            ArrayRef<Operand> Inputs) {
  Register Result = MI.getOperand(0).getReg();
  Out.define(Out.Body, Opcode, Decls.getType(getType(Result)), Inputs,
             getValue(Result));
}

void FunctionWriter::writePlain(const MachineInstr &MI) {
  Operands Inputs;
  for (const MachineOperand &Op : MI.explicit_uses())
    Inputs.push_back(Op.isReg() ? getValue(Op.getReg())
                                : Operand::number(Op.getImm()));
  define(MI, MI.getOpcode(), Inputs);
  if (!Decls.IsShader)
    writeFlags(MI);
}

void FunctionWriter::writeFlags(const MachineInstr &MI) {
  using Flag = MachineInstr;
  Register Result = MI.getOperand(0).getReg();
  switch (MI.getOpcode()) {
  case OpIAdd:
  case OpISub:
  case OpIMul:
  case OpShiftLeftLogical:
    if (MarksWraps && MI.getFlag(Flag::NoSWrap))
      Out.decorate(getValue(Result), DecorationNoSignedWrap);
    if (MarksWraps && MI.getFlag(Flag::NoUWrap))
      Out.decorate(getValue(Result), DecorationNoUnsignedWrap);
    return;
  case OpFMul:
  case OpFAdd:
  case OpFSub:
    (MI.getFlag(Flag::FmContract) ? Decls.MayContract : Decls.MustNotContract) =
        true;
    [[fallthrough]];
  case OpFDiv: {
    // In the order of their bits. The last allows everything.
    constexpr uint32_t Needs[] = {
        Flag::FmNoNans, Flag::FmNoInfs, Flag::FmNsz, Flag::FmArcp,
        Flag::FmNoNans | Flag::FmNoInfs | Flag::FmNsz | Flag::FmArcp |
            Flag::FmContract | Flag::FmAfn | Flag::FmReassoc};
    uint32_t Mask = 0;
    SmallString<40> Text;
    for (auto [Bit, Need] : enumerate(Needs))
      if ((MI.getFlags() & Need) == Need) {
        Text.append(
            {Mask ? "|" : "", lookupEnumerantByValue("Math", 1 << Bit)->Name});
        Mask |= 1 << Bit;
      }
    if (Mask)
      Out.decorate(getValue(Result), DecorationFPFastMathMode,
                   Operand::number(Mask, 32, Text));
    return;
  }
  default:
    return;
  }
}

// Before 1.4, a choice between vectors needs a vector of conditions.
void FunctionWriter::writeSelect(const MachineInstr &MI) {
  Type *Condition = getType(MI.getOperand(1).getReg());
  auto *Vector = dyn_cast<FixedVectorType>(getType(MI.getOperand(0).getReg()));
  if (!Vector || Condition->isVectorTy() || Out.getMinorVersion() >= 4)
    return writePlain(MI);
  Id Spread = compute(OpCompositeConstruct, Vector->getWithNewType(Condition),
                      Operands(Vector->getNumElements(), getValue(MI, 1)));
  define(MI, OpSelect, {Spread, getValue(MI, 2), getValue(MI, 3)});
}

// Only kernels have OpOrdered and OpUnordered.
void FunctionWriter::writeOrderTest(const MachineInstr &MI) {
  bool Ordered = MI.getOpcode() == OpOrdered;
  Operands Tests;
  for (Id Value : {getValue(MI, 1), getValue(MI, 2)})
    Tests.push_back(compute(Ordered ? OpFOrdEqual : OpFUnordNotEqual,
                            getType(MI.getOperand(0).getReg()),
                            {Value, Value}));
  define(MI, Ordered ? OpLogicalAnd : OpLogicalOr, Tests);
}

void FunctionWriter::writeInstruction(const MachineInstr &MI) {
  auto TypeOf = [&](unsigned Index) {
    return getType(MI.getOperand(Index).getReg());
  };
  switch (unsigned Opcode = MI.getOpcode()) {
  case CONSTANT:
  case SLOT:
  case SYMBOL:
  case ARGUMENT:
    return;
  case COPY:
    if (MRI.getRegClass(MI.getOperand(0).getReg()) !=
        MRI.getRegClass(MI.getOperand(1).getReg()))
      define(MI, OpBitcast, {getValue(MI, 1)});
    return;
  case OpCompositeConstruct:
    if (!getContent(MI.getOperand(0).getReg()).IsImplied)
      writePlain(MI);
    return;
  case OpFunctionCall:
  case CALL_VOID:
    return writeCall(MI);
  case OpLoad:
  case OpStore:
    return writeAccess(MI);
  case FENCE:
    return Out.emit(
        Out.Body, OpMemoryBarrier,
        {getScope(MI.getOperand(1).getImm()),
         getSemantics(AtomicOrdering(MI.getOperand(0).getImm()), FENCE)});
  case OpSelect:
    return writeSelect(MI);
  case OpOrdered:
  case OpUnordered:
    return Decls.IsShader ? writeOrderTest(MI) : writePlain(MI);
  case BOOL_ZEXT:
  case BOOL_SEXT:
    return define(MI, OpSelect,
                  {getValue(MI, 1),
                   Decls.getConstant(TypeOf(0), Opcode == BOOL_SEXT ? -1 : 1),
                   Decls.getConstant(TypeOf(0), 0)});
  case BOOL_TRUNC: {
    Id One = Decls.getConstant(TypeOf(1), 1);
    return define(
        MI, OpIEqual,
        {compute(OpBitwiseAnd, TypeOf(1), {getValue(MI, 1), One}), One});
  }
  case BOOL_LESS:
  case BOOL_AT_MOST:
    return define(
        MI, Opcode == BOOL_LESS ? OpLogicalAnd : OpLogicalOr,
        {compute(OpLogicalNot, TypeOf(0), {getValue(MI, 1)}), getValue(MI, 2)});
  default:
    return MI.mayLoadOrStore() ? writeAtomic(MI) : writePlain(MI);
  }
}
