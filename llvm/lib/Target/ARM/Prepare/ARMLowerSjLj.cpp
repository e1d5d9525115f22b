// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Exceptions by setjmp and longjmp, wholly in IR. A function registers a
// context on entry, and notes there which landing pad each call has. The
// unwinder jumps back to the entry, where a dispatch block goes on to the pad.

#include "ARM.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace {

/// What the personality routine reads: an entry for each landing pad.
class HandlerTable {
public:
  void add(const LandingPadInst &Pad);
  int getTypeNumber(Value *TypeInfo) {
    Types.insert(cast<Constant>(TypeInfo));
    return int(find(Types, TypeInfo) - Types.begin()) + 1;
  }
  GlobalVariable *finish(Function &F) const;

private:
  SetVector<Constant *> Types;
  std::string Sites, Actions, Filters;
  unsigned Count = 0;
};

class SjLjLowering {
public:
  explicit SjLjLowering(Function &F) : F(F), B(F.getContext()) {}
  void run();

private:
  /// The words of the context.
  enum Field : uint8_t {
    Site = 1,
    Exception,
    Selector,
    Personality = 6,
    Table,
    Buffer,
    StackPointer = 10,
    End = 13
  };
  static constexpr int NoPad = -1;

  Value *field(Field Which) {
    return B.CreateConstGEP1_32(B.getInt32Ty(), Context, Which);
  }
  void store(Value *V, Field Which) {
    B.CreateStore(V, field(Which), /*isVolatile=*/true);
  }
  Value *load(Type *Ty, Field Which) {
    return B.CreateLoad(Ty, field(Which), /*isVolatile=*/true);
  }
  CallInst *call(StringRef Routine, Value *Argument) {
    return B.CreateCall(F.getParent()->getOrInsertFunction(
                            Routine, B.getVoidTy(), B.getPtrTy()),
                        Argument);
  }
  void lower(Instruction &I);
  void lowerPad(LandingPadInst &Pad);
  void addDispatch();
  void keepInMemory();

  Function &F;
  IRBuilder<> B;
  Value *Context = nullptr;
  SetVector<BasicBlock *> Pads;
  DenseMap<BasicBlock *, unsigned> Sites;
  HandlerTable Handlers;
};

} // namespace

void HandlerTable::add(const LandingPadInst &Pad) {
  raw_string_ostream Site(Sites), Action(Actions), Filter(Filters);
  encodeULEB128(Count++, Site);
  encodeULEB128(Pad.getNumClauses() ? Actions.size() + 1 : 0, Site);
  SmallVector<int64_t, 4> Choices;
  for (unsigned Index = 0; Index != Pad.getNumClauses(); ++Index) {
    Constant *Clause = Pad.getClause(Index);
    if (Pad.isCatch(Index)) {
      Choices.push_back(getTypeNumber(Clause));
      continue;
    }
    Choices.push_back(-1 - int64_t(Filters.size()));
    for (uint64_t Member = 0;
         Member != Clause->getType()->getArrayNumElements(); ++Member)
      encodeULEB128(getTypeNumber(Clause->getAggregateElement(Member)), Filter);
    encodeULEB128(0, Filter);
  }
  if (Pad.isCleanup() && !Choices.empty())
    Choices.push_back(0);
  // Each ends with the distance to the next.
  for (auto [Index, Choice] : enumerate(Choices)) {
    encodeSLEB128(Choice, Action);
    encodeSLEB128(Index + 1 != Choices.size(), Action);
  }
}

GlobalVariable *HandlerTable::finish(Function &F) const {
  std::string Head = {char(dwarf::DW_EH_PE_omit), dwarf::DW_EH_PE_absptr};
  std::string Body = {dwarf::DW_EH_PE_uleb128};
  raw_string_ostream HeadOut(Head), BodyOut(Body);
  encodeULEB128(Sites.size(), BodyOut);
  Body += Sites + Actions;
  // Both parts are padded, so that the types are aligned.
  Body.resize(alignTo(Body.size(), 4));
  encodeULEB128(Body.size() + 4 * Types.size(), HeadOut,
                2 + 4 * (Body.size() + 4 * Types.size() >= 1 << 14));
  LLVMContext &Context = F.getContext();
  SmallVector<Constant *, 8> Members = {
      ConstantDataArray::getString(Context, Head + Body, false)};
  append_range(Members, reverse(Types));
  Members.push_back(ConstantDataArray::getString(Context, Filters, false));
  Constant *Whole = ConstantStruct::getAnon(Members);
  auto *Table =
      new GlobalVariable(*F.getParent(), Whole->getType(), /*isConstant=*/true,
                         GlobalValue::PrivateLinkage, Whole, "handlers");
  Table->setComdat(F.getComdat());
  return Table;
}

void SjLjLowering::lower(Instruction &I) {
  B.SetInsertPoint(&I);
  auto *Call = dyn_cast<CallBase>(&I);
  Intrinsic::ID ID = Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic;
  if (auto *Invoke = dyn_cast<InvokeInst>(&I)) {
    store(B.getInt32(Sites[Invoke->getUnwindDest()]), Site);
    changeToCall(Invoke);
  } else if (isa<ResumeInst>(I)) {
    store(B.getInt32(NoPad), Site);
    call("_Unwind_SjLj_Resume", B.CreateExtractValue(I.getOperand(0), 0));
    B.CreateUnreachable();
    I.eraseFromParent();
  } else if (ID == Intrinsic::eh_typeid_for) {
    I.replaceAllUsesWith(B.getInt32(Handlers.getTypeNumber(I.getOperand(0))));
    I.eraseFromParent();
  } else if (I.isLifetimeStartOrEnd()) {
    // A pad would seem to lie outside every lifetime.
    I.eraseFromParent();
  } else if (ID == Intrinsic::stackrestore ||
             (isa<AllocaInst>(I) && !cast<AllocaInst>(I).isStaticAlloca())) {
    B.SetInsertPoint(I.getNextNode());
    store(B.CreateStackSave(), StackPointer);
  } else if (Call ? Call->isMustTailCall()
                  : isa<ReturnInst>(I) &&
                        !I.getParent()->getTerminatingMustTailCall()) {
    call("_Unwind_SjLj_Unregister", Context);
  } else if (Call && Call->mayThrow()) {
    store(B.getInt32(NoPad), Site);
  }
}

void SjLjLowering::lowerPad(LandingPadInst &Pad) {
  B.SetInsertPoint(&Pad);
  Value *Pair = B.CreateInsertValue(PoisonValue::get(Pad.getType()),
                                    load(B.getPtrTy(), Exception), 0);
  Pad.replaceAllUsesWith(
      B.CreateInsertValue(Pair, load(B.getInt32Ty(), Selector), 1));
  Pad.eraseFromParent();
}

void SjLjLowering::addDispatch() {
  BasicBlock *Body = &F.front();
  auto *Entry = BasicBlock::Create(B.getContext(), "", &F, Body);
  auto *Dispatch = BasicBlock::Create(B.getContext(), "dispatch", &F);
  for (Instruction &I : make_early_inc_range(*Body))
    if (isa<AllocaInst>(I) && isa<Constant>(I.getOperand(0)))
      I.moveBefore(*Entry, Entry->end());
  // An argument's register does not last, so its copy goes to memory like any
  // value.
  B.SetInsertPoint(Body, Body->begin());
  B.SetCurrentDebugLocation({});
  for (Argument &Arg : F.args()) {
    Value *Copy = B.CreateFreeze(&Arg);
    Arg.replaceUsesWithIf(Copy, [&](Use &U) { return U.getUser() != Copy; });
  }

  B.SetInsertPoint(Entry);
  store(F.getPersonalityFn(), Personality);
  store(Handlers.finish(F), Table);
  store(B.getInt32(NoPad), Site);
  call("_Unwind_SjLj_Register", Context);
  B.CreateCondBr(B.CreateIsNull(B.CreateIntrinsic(Intrinsic::eh_sjlj_setjmp, {},
                                                  field(Buffer))),
                 Body, Dispatch);

  B.SetInsertPoint(Dispatch);
  SwitchInst *Choice = B.CreateSwitch(load(B.getInt32Ty(), Site), Pads[0]);
  for (unsigned Index = 1; Index != Pads.size(); ++Index)
    Choice->addCase(B.getInt32(Index), Pads[Index]);
}

/// The pads now follow the entry, so what they use no longer dominates them.
void SjLjLowering::keepInMemory() {
  DominatorTree Tree(F);
  SmallVector<Instruction *, 16> Lost;
  for (Instruction &I : instructions(F))
    if (any_of(I.uses(), [&](const Use &U) { return !Tree.dominates(&I, U); }))
      Lost.push_back(&I);
  for (Instruction *I : Lost)
    DemoteRegToStack(*I, /*VolatileLoads=*/true);
}

void SjLjLowering::run() {
  removeUnreachableBlocks(F);
  for (BasicBlock &BB : F) {
    if (!BB.isLandingPad())
      continue;
    Pads.insert(&BB);
    Sites[&BB] = Pads.size();
    Handlers.add(*BB.getLandingPadInst());
    while (auto *Phi = dyn_cast<PHINode>(&BB.front()))
      DemotePHIToStack(Phi);
  }
  if (Pads.empty())
    return;
  B.SetInsertPoint(&F.front(), F.front().begin());
  Context = B.CreateAlloca(ArrayType::get(B.getInt32Ty(), End));
  for (Instruction *I : to_vector(make_pointer_range(instructions(F))))
    lower(*I);
  for (BasicBlock *Pad : Pads)
    lowerPad(*Pad->getLandingPadInst());
  addDispatch();
  keepInMemory();
  F.setPersonalityFn(nullptr);
}

void ARM::lowerSjLjExceptions(Function &F) { SjLjLowering(F).run(); }
