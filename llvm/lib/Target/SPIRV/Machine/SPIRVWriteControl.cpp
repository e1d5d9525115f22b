// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Calls, markers, phis and the ends of blocks.

#include "Machine/SPIRVFunctionWriter.h"
#include "llvm/CodeGen/MachineJumpTableInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

using namespace llvm;
using namespace llvm::SPIRV;

Id FunctionWriter::getArgument(Register Reg, Type *Ty) {
  if (auto Typed = matchTypedPointer(Ty))
    return getPointer(Reg, Typed->first, Typed->second, /*MayBeNull=*/true);
  return getValue(Reg);
}

/// Emits an instruction of type \p Ty, which gives the call \p MI its result.
void FunctionWriter::writeResult(const MachineInstr &MI, unsigned Opcode,
                                 Type *Ty, ArrayRef<Operand> Inputs) {
  Id Type = Decls.getType(Ty);
  if (MI.getOpcode() == CALL_VOID) {
    Out.define(Out.Body, Opcode, Type, Inputs);
    return;
  }
  Register Result = MI.getOperand(0).getReg();
  auto Typed = matchTypedPointer(Ty);
  if (!Typed) {
    Out.define(Out.Body, Opcode, Type, Inputs, getValue(Result));
    return;
  }
  Pointer &Address = getContent(Result).Typed;
  Address = {Out.define(Out.Body, Opcode, Type, Inputs), Typed->first,
             Typed->second, Decls.IsFlat && Typed->second == StorageFunction,
             /*MayBeNull=*/true};
  if (Decls.IsShader)
    return;
  Id Integer = toInteger(Address, Out.Body);
  // A phi may have given the result its id already.
  if (Id &Named = getContent(Result).Plain; Named == Id::None)
    Named = Integer;
  else
    define(MI, OpCopyObject, {Integer});
}

void FunctionWriter::writeCall(const MachineInstr &MI) {
  const auto &Callee =
      *cast<Function>(MI.getOperand(MI.getNumDefs()).getGlobal());
  if (Callee.isDeclaration())
    if (const MDNode *Form = Callee.getMetadata(MarkerMetadata))
      return writeMarker(MI, *Form);
  Used.insert(&Callee);
  const Signature &Called = Decls.getSignature(Callee);
  Operands Inputs = {Called.Name};
  for (auto [Arg, Ty] :
       zip_equal(drop_begin(MI.explicit_uses()), Called.Parameters))
    Inputs.push_back(getArgument(Arg.getReg(), Ty));
  writeResult(MI, OpFunctionCall, Called.Result, Inputs);
}

static Operand getLiteral(const Constant *Field) {
  uint64_t Value = cast<ConstantInt>(Field)->getZExtValue();
  return Field->getType()->isIntegerTy(16) ? Operand(EnumerantId(Value))
                                           : Operand::number(Value);
}

void FunctionWriter::writeMarker(const MachineInstr &MI, const MDNode &Form) {
  auto Field = [](const MDOperand &Op) {
    return mdconst::extract<Constant>(Op);
  };
  unsigned Opcode = getLiteral(Field(Form.getOperand(MarkerOpcode))).Value;
  HasVariableArrays |= Opcode == OpVariableLengthArrayINTEL;
  Operands Inputs;
  if (Opcode == OpExtInst)
    Inputs.push_back(Decls.getExtendedSet());
  const MachineOperand *Next = std::next(MI.explicit_uses().begin());
  for (const MDOperand &Op : Form.operands().drop_front(MarkerInputs)) {
    const Constant *Input = Field(Op);
    if (isa<PoisonValue>(Input))
      Inputs.push_back(getArgument(Next++->getReg(), Input->getType()));
    else if (Operand Literal = getLiteral(Input);
             Literal.Kind == Operand::Named &&
             lookupEnumerant(Literal.Value)->Kind == "Capability")
      Out.require(EnumerantId(Literal.Value));
    else
      Inputs.push_back(Literal);
  }

  if (!Form.getOperand(MarkerResult)) {
    if (Opcode == OpExtInst)
      compute(Opcode, Type::getVoidTy(Decls.M.getContext()), Inputs);
    else
      Out.emit(Out.Body, Opcode, Inputs);
    return;
  }
  Type *Ty = Field(Form.getOperand(MarkerResult))->getType();
  Register Result = MI.getOperand(0).getReg();
  if (MF.getSubtarget().getInstrInfo()->get(Opcode).TSFlags & IsConstant) {
    // No phi holds a handle, so nothing has asked for this id yet.
    getContent(Result).Plain = Out.intern(Opcode, Decls.getType(Ty), Inputs);
    return;
  }
  writeResult(MI, Opcode, Ty, Inputs);
  if (const auto *List =
          cast_or_null<MDNode>(Form.getOperand(MarkerDecorations))) {
    Operands Words = {matchTypedPointer(Ty) ? getContent(Result).Typed.Value
                                            : getValue(Result)};
    for (const MDOperand &Op : List->operands())
      Words.push_back(getLiteral(Field(Op)));
    Out.emit(Out.Annotations, OpDecorate, Words);
  }
}

void FunctionWriter::writePhi(const MachineInstr &MI) {
  Operands Inputs;
  // SelectionDAG may list a block once for each of its edges.
  SmallPtrSet<const MachineBasicBlock *, 8> Listed;
  for (unsigned I = 1; I != MI.getNumOperands(); I += 2)
    if (Id From = getLabel(MI.getOperand(I + 1).getMBB());
        From != Id::None && Listed.insert(MI.getOperand(I + 1).getMBB()).second)
      Inputs.append({getValue(MI, I), From});
  define(MI, OpPhi, Inputs);
}

void FunctionWriter::writeSwitch(const MachineInstr &MI) {
  unsigned Bits = getType(MI.getOperand(0).getReg())->getIntegerBitWidth();
  Operands Inputs = {getValue(MI, 0)};
  if (MI.getOpcode() == OpSwitch) {
    for (const MachineOperand &Op : drop_begin(MI.operands()))
      Inputs.push_back(Op.isMBB() ? getLabel(Op.getMBB())
                                  : Operand::number(Op.getImm(), Bits));
  } else {
    // The index is in range, so any entry can be the default.
    ArrayRef<MachineBasicBlock *> Targets =
        MF.getJumpTableInfo()
            ->getJumpTables()[MI.getOperand(1).getIndex()]
            .MBBs;
    Inputs.push_back(getLabel(Targets[0]));
    for (auto [Index, Target] : enumerate(Targets))
      if (Target != Targets[0])
        Inputs.append({Operand::number(Index, Bits), getLabel(Target)});
  }
  Out.emit(Out.Body, OpSwitch, Inputs);
}

// The structurizer leaves two kinds of conditional branch. One goes back, from
// a loop's continue block; the other skips ahead to the merge block of a
// selection.
void FunctionWriter::writeMerge(const MachineBasicBlock &Block) {
  auto Before = [](const MachineBasicBlock *L, const MachineBasicBlock *R) {
    return L->getNumber() < R->getNumber();
  };
  for (const MachineBasicBlock *From : Block.predecessors())
    if (!Before(From, &Block))
      return Out.emit(Out.Body, OpLoopMerge,
                      {getLabel(*max_element(From->successors(), Before)),
                       getLabel(From), ControlNone});
  if (Block.succ_size() == 2 &&
      Before(&Block, *min_element(Block.successors(), Before)))
    Out.emit(Out.Body, OpSelectionMerge,
             {getLabel(*max_element(Block.successors(), Before)), ControlNone});
}

void FunctionWriter::writeEnding(const MachineBasicBlock &Block) {
  const MachineInstr *Test = nullptr;
  const MachineBasicBlock *Next = Block.getNextNode();
  for (const MachineInstr &MI : Block.terminators()) {
    switch (MI.getOpcode()) {
    case OpReturn:
      return Out.emit(Out.Body, OpReturn);
    case OpReturnValue:
      return Out.emit(Out.Body, OpReturnValue,
                      {getArgument(MI.getOperand(0).getReg(), Sig.Result)});
    case OpSwitch:
    case TABLE_JUMP:
      return writeSwitch(MI);
    case BRANCH_IF:
      Test = &MI;
      break;
    case OpBranch:
      Next = MI.getOperand(0).getMBB();
      break;
    }
  }
  if (Block.succ_empty())
    return Out.emit(Out.Body, OpUnreachable);
  if (Block.succ_size() > (Test ? 2 : 1))
    report_fatal_error("a block has successors that it does not branch to");
  Operands Inputs = {getLabel(*Block.succ_begin())};
  if (Block.succ_size() == 2)
    Inputs = {getValue(*Test, 0), getLabel(Test->getOperand(1).getMBB()),
              getLabel(Next)};
  if (Decls.IsShader)
    writeMerge(Block);
  Out.emit(Out.Body, Inputs.size() == 1 ? OpBranch : OpBranchConditional,
           Inputs);
}
