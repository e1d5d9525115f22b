// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Calls, markers, phis and the ends of blocks.

#include "Machine/SPIRVFunctionWriter.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineJumpTableInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

using namespace llvm;
using namespace llvm::SPIRV;

Id FunctionWriter::getArgument(Register Reg, Type *Ty) {
  if (auto Typed = matchTypedPointer(Ty))
    return getPointer(Reg, Typed->first, Typed->second, /*MayBeNull=*/true);
  return getValue(Reg);
}

static const Function &getCallee(const MachineInstr &Call) {
  return *cast<Function>(Call.getOperand(Call.getNumDefs()).getGlobal());
}

static const MDNode *getForm(const MachineInstr &Call) {
  const Function &Callee = getCallee(Call);
  return Callee.isDeclaration() ? Callee.getMetadata(MarkerMetadata) : nullptr;
}

static const Constant *getField(const MDOperand &Op) {
  return mdconst::extract<Constant>(Op);
}

static unsigned getOpcode(const MDNode &Form) {
  return cast<ConstantInt>(getField(Form.getOperand(MarkerOpcode)))
      ->getZExtValue();
}

/// Names the result of a call or a phi, if that is a pointer.
Pointer FunctionWriter::findPointer(const MachineInstr &Def) {
  const MachineInstr *Call =
      Def.isPHI() ? MRI.getVRegDef(getOrigin(Def.getOperand(1).getReg()))
                  : &Def;
  if (!Call || Call->getOpcode() != OpFunctionCall)
    return {};
  const MDNode *Form = getForm(*Call);
  if (Def.isPHI() && (!Form || getOpcode(*Form) != PHI_INPUT))
    return {};
  auto Typed = matchTypedPointer(
      Form ? getField(Form->getOperand(MarkerResult))->getType()
           : Decls.getSignature(getCallee(*Call)).Result);
  if (!Typed)
    return {};
  return {Out.createId(), Typed->first, Typed->second,
          Decls.IsFlat && Typed->second == StorageFunction, /*MayBeNull=*/true};
}

bool FunctionWriter::reachesIntegerPhi(Register Reg) {
  return any_of(MRI.use_nodbg_instructions(Reg), [&](const MachineInstr &User) {
    if (!User.isCopy() && !User.isPHI())
      return false;
    Register Next = User.getOperand(0).getReg();
    return User.isCopy() ? reachesIntegerPhi(Next)
                         : getContent(Next).Typed.Value == Id::None;
  });
}

/// Any other use of its integer form converts it there.
void FunctionWriter::writeIntegerForm(Register Reg) {
  if (Decls.IsShader || !reachesIntegerPhi(Reg))
    return;
  Id Integer = toInteger(getContent(Reg).Typed, Out.Body);
  if (Id &Named = getContent(Reg).Plain; Named == Id::None)
    Named = Integer;
  else
    Out.define(Out.Body, OpCopyObject, Decls.getType(Decls.AddressTy),
               {Integer}, Named);
}

/// Emits an instruction of type \p Ty, which gives \p MI its result. Returns
/// that.
Id FunctionWriter::writeResult(const MachineInstr &MI, unsigned Opcode,
                               Type *Ty, ArrayRef<Operand> Inputs) {
  Id Type = Decls.getType(Ty);
  if (MI.getOpcode() == CALL_VOID)
    return Out.define(Out.Body, Opcode, Type, Inputs);
  Register Result = MI.getOperand(0).getReg();
  Id Address = getContent(Result).Typed.Value;
  if (Address == Id::None)
    return Out.define(Out.Body, Opcode, Type, Inputs, getValue(Result));
  Out.define(Out.Body, Opcode, Type, Inputs, Address);
  if (!MI.isPHI())
    writeIntegerForm(Result);
  return Address;
}

void FunctionWriter::writeCall(const MachineInstr &MI) {
  if (const MDNode *Form = getForm(MI))
    return writeMarker(MI, *Form);
  const Function &Callee = getCallee(MI);
  Decls.MustNotContract |= Callee.isDeclaration();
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
  unsigned Opcode = getOpcode(Form);
  if (Opcode == PHI_INPUT)
    Opcode = OpCopyObject;
  HasVariableArrays |= Opcode == OpVariableLengthArrayINTEL;
  Operands Inputs;
  if (Opcode == OpExtInst)
    Inputs.push_back(Decls.getExtendedSet());
  const MachineOperand *Next = std::next(MI.explicit_uses().begin());
  for (const MDOperand &Op : Form.operands().drop_front(MarkerInputs)) {
    const Constant *Input = getField(Op);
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
  Type *Ty = getField(Form.getOperand(MarkerResult))->getType();
  Register Result = MI.getOperand(0).getReg();
  // Its number comes first, and then the halves of its value.
  if (Opcode == OpSpecConstant)
    return define(
        MI, OpCopyObject,
        {Decls.getSpecialized(Inputs[0].Value, Ty,
                              Make_64(Inputs[2].Value, Inputs[1].Value))});
  if (MF.getSubtarget().getInstrInfo()->get(Opcode).TSFlags & IsConstant) {
    // No phi holds a handle, so nothing has asked for this id yet.
    getContent(Result).Plain = Out.intern(Opcode, Decls.getType(Ty), Inputs);
    return;
  }
  Id Made = writeResult(MI, Opcode, Ty, Inputs);
  if (const auto *List =
          cast_or_null<MDNode>(Form.getOperand(MarkerDecorations))) {
    Operands Words = {Made};
    for (const MDOperand &Op : List->operands())
      Words.push_back(getLiteral(getField(Op)));
    Out.emit(Out.Annotations, OpDecorate, Words);
  }
}

void FunctionWriter::writePhi(const MachineInstr &MI) {
  Register Result = MI.getOperand(0).getReg();
  const Pointer &Address = getContent(Result).Typed;
  bool IsPointer = Address.Value != Id::None;
  auto GetInput = [&](Register Reg) {
    Content &Held = getContent(Reg);
    // A pointer that is yet to be written will fill this id.
    if (!IsPointer && !Held.IsImplied && Held.Plain == Id::None)
      Held.Plain = Out.createId();
    return IsPointer ? Held.Typed.Value : getValue(Reg);
  };
  Operands Inputs;
  // SelectionDAG may list a block once for each of its edges.
  SmallPtrSet<const MachineBasicBlock *, 8> Listed;
  for (unsigned I = 1; I != MI.getNumOperands(); I += 2)
    if (Id From = getLabel(MI.getOperand(I + 1).getMBB());
        From != Id::None && Listed.insert(MI.getOperand(I + 1).getMBB()).second)
      Inputs.append({GetInput(MI.getOperand(I).getReg()), From});
  writeResult(MI, OpPhi,
              IsPointer ? getTypedPointer(Address.Pointee, Address.Storage)
                        : getType(Result),
              Inputs);
  if (IsPointer)
    PointerPhis.push_back(Result);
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

// The structurizer leaves two kinds of conditional branch. Each skips ahead to
// a merge block: of a loop, from its header, or of a selection.
void FunctionWriter::writeMerge(const MachineBasicBlock &Block) {
  auto Before = [](const MachineBasicBlock *L, const MachineBasicBlock *R) {
    return L->getNumber() < R->getNumber();
  };
  for (const MachineBasicBlock *From : Block.predecessors())
    if (!Before(From, &Block))
      return Out.emit(Out.Body, OpLoopMerge,
                      {getLabel(*max_element(Block.successors(), Before)),
                       getLabel(From), ControlNone});
  if (Block.succ_size() == 2 &&
      Before(&Block, *min_element(Block.successors(), Before)))
    Out.emit(Out.Body, OpSelectionMerge,
             {getLabel(*max_element(Block.successors(), Before)), ControlNone});
}

/// What the source has asked of the loop that \p Latch closes.
static EnumerantId findControl(const MachineBasicBlock &Latch) {
  const BasicBlock *BB = Latch.getBasicBlock();
  MDNode *Loop =
      BB ? BB->getTerminator()->getMetadata(LLVMContext::MD_loop) : nullptr;
  auto Has = [&](StringRef Name) {
    return Loop && findOptionMDForLoopID(Loop, Name);
  };
  return Has("llvm.loop.unroll.disable") ? LoopDontUnroll
         : Has("llvm.loop.unroll.enable") || Has("llvm.loop.unroll.full")
             ? LoopUnroll
             : LoopNone;
}

/// A kernel's loop needs no structure, but to carry a control.
void FunctionWriter::writeLoopControl(const MachineBasicBlock &Block) {
  auto HasControl = [](const MachineBasicBlock *From) {
    return findControl(*From) != LoopNone;
  };
  if (Block.pred_size() < 2 || none_of(Block.predecessors(), HasControl))
    return;
  if (!Loops) {
    MachineDominatorTree Tree(const_cast<MachineFunction &>(MF));
    Loops.emplace(Tree);
  }
  const MachineLoop *Loop = Loops->getLoopFor(&Block);
  const MachineBasicBlock *Latch =
      Loop && Loop->getHeader() == &Block ? Loop->getLoopLatch() : nullptr;
  SmallVector<MachineBasicBlock *, 4> Exits;
  if (Latch && HasControl(Latch))
    Loop->getExitBlocks(Exits);
  // No block may end two loops.
  for (const MachineBasicBlock *Exit : Exits)
    if (Merges.insert(Exit).second)
      return Out.emit(Out.Body, OpLoopMerge,
                      {getLabel(Exit), getLabel(Latch), findControl(*Latch)});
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
  else
    writeLoopControl(Block);
  Out.emit(Out.Body, Inputs.size() == 1 ? OpBranch : OpBranchConditional,
           Inputs);
}
