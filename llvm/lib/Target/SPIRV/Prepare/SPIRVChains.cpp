// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Keeps a kernel's pointers as pointers wherever their origin is known: a
// parameter, a variable or a call. Their arithmetic becomes access chains, on
// the types that the IR has, since a runtime finds no stride in sums of
// integers. What is left, the selectors treat as integers.

#include "Prepare/SPIRVPrepare.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::SPIRV;

namespace {

class Chains {
public:
  Chains(MarkerBuilder &B, ExpressibleTypes &Types, ArrayRef<unsigned> Spared)
      : B(B), Types(Types), Spared(Spared) {}
  void run(Function &F);

private:
  bool isPointer(const Value *V) const;
  bool isOpaque(const Value *V) const;
  void forget(Value *V);
  Value *createChain(GEPOperator &GEP);
  Value *markBytes(unsigned Opcode, Type *Ty, ArrayRef<Input> Operands);
  Value *expand(Value *V);
  void lowerPhi(PHINode &Phi);

  MarkerBuilder &B;
  ExpressibleTypes &Types;
  /// The address spaces whose pointers stay integers.
  ArrayRef<unsigned> Spared;
  SmallPtrSet<Value *, 16> Unknown;
};

} // namespace

bool Chains::isPointer(const Value *V) const {
  return V->getType()->isPointerTy() &&
         !is_contained(Spared, V->getType()->getPointerAddressSpace());
}

static bool passesOn(const Value *V) {
  // A wider phi is cut into several later.
  constexpr unsigned MostInputs = 64;
  const auto *Phi = dyn_cast<PHINode>(V);
  return Phi ? Phi->getNumIncomingValues() <= MostInputs
             : isa<GetElementPtrInst, SelectInst>(V);
}

/// Whether \p V makes a pointer of what was none.
bool Chains::isOpaque(const Value *V) const {
  if (const auto *GEP = dyn_cast<GEPOperator>(V); GEP && isa<Constant>(V))
    return isOpaque(GEP->getPointerOperand());
  return !isa<Argument, AllocaInst, GlobalVariable, CallInst, UndefValue>(V) &&
         !passesOn(V);
}

/// What is made of an integer stays one.
void Chains::forget(Value *V) {
  for (SmallVector<Value *, 8> Work = {V}; !Work.empty();)
    if (Value *Next = Work.pop_back_val(); Unknown.insert(Next).second)
      copy_if(Next->users(), std::back_inserter(Work), passesOn);
}

Value *Chains::markBytes(unsigned Opcode, Type *Ty, ArrayRef<Input> Operands) {
  return B.markPointer(Opcode, B.getInt8Ty(), B.getStorageOf(Ty), Ty, Operands);
}

Value *Chains::createChain(GEPOperator &GEP) {
  unsigned Opcode =
      GEP.isInBounds() ? OpInBoundsPtrAccessChain : OpPtrAccessChain;
  Value *Base = expand(GEP.getPointerOperand());
  Type *Source = GEP.getSourceElementType();
  if (!Types.contains(Source) || !GEP.getNumIndices())
    return markBytes(
        Opcode, GEP.getType(),
        {B.typed(Base, B.getInt8Ty()), emitGEPOffset(&B, B.DL, &GEP)});
  Inputs Operands = {B.typed(Base, Source)};
  // Only a member's number need not be as wide as an address.
  for (Value *Index : GEP.indices())
    Operands.push_back(isa<ConstantInt>(Index) &&
                               Index->getType()->isIntegerTy(32)
                           ? Index
                           : B.CreateSExtOrTrunc(Index, B.getIntPtrTy(B.DL)));
  return B.markPointer(Opcode, GEP.getResultElementType(),
                       B.getStorageOf(GEP.getType()), GEP.getType(), Operands);
}

/// A constant address within a variable becomes a chain at each use.
Value *Chains::expand(Value *V) {
  return isa<ConstantExpr>(V) && isPointer(V) && !isOpaque(V)
             ? createChain(*cast<GEPOperator>(V))
             : V;
}

void Chains::lowerPhi(PHINode &Phi) {
  SmallDenseMap<BasicBlock *, Value *> Copies;
  for (auto [Incoming, From] : zip(Phi.incoming_values(), Phi.blocks())) {
    Value *&Copy = Copies[From];
    B.SetInsertPoint(From->getTerminator());
    if (!Copy)
      Copy = markBytes(PHI_INPUT, Phi.getType(),
                       B.typed(expand(Incoming), B.getInt8Ty()));
    Incoming.set(Copy);
  }
}

void Chains::run(Function &F) {
  SmallVector<Instruction *, 32> Steps;
  SmallVector<Use *, 8> Constants;
  for (Instruction &I : instructions(F)) {
    if (isPointer(&I) && passesOn(&I)) {
      Steps.push_back(&I);
      if (any_of(I.operand_values(),
                 [&](Value *Op) { return isPointer(Op) && isOpaque(Op); }))
        forget(&I);
    } else if (I.mayReadOrWriteMemory()) {
      for (Use &Op : I.operands())
        if (isa<ConstantExpr>(Op))
          Constants.push_back(&Op);
    }
  }
  for (Use *Op : Constants) {
    B.SetInsertPoint(cast<Instruction>(Op->getUser()));
    Op->set(expand(*Op));
  }
  erase_if(Steps, [&](Instruction *I) { return Unknown.contains(I); });
  for (Instruction *I : Steps) {
    B.SetInsertPoint(I);
    if (auto *Phi = dyn_cast<PHINode>(I))
      lowerPhi(*Phi);
    else if (auto *GEP = dyn_cast<GEPOperator>(I))
      replace(*I, createChain(*GEP));
    else
      replace(*I,
              markBytes(OpSelect, I->getType(),
                        {I->getOperand(0),
                         B.typed(expand(I->getOperand(1)), B.getInt8Ty()),
                         B.typed(expand(I->getOperand(2)), B.getInt8Ty())}));
  }
}

/// Intel's runtime takes a chain into work-group memory to be apart from a
/// Generic pointer that has been an integer.
static bool storesGenericPointer(const Function &Marker) {
  Type *Generic = PointerType::get(Marker.getContext(), GenericSpace);
  if (!Marker.hasMetadata(MarkerMetadata) ||
      Marker.getReturnType() != Generic ||
      Marker.getArg(0)->getType() !=
          PointerType::get(Marker.getContext(), LocalSpace))
    return false;
  return any_of(*Marker.getParent(), [&](const Function &F) {
    return any_of(instructions(F), [&](const Instruction &I) {
      return I.getType() == Generic && !isa<CallInst>(I) && !passesOn(&I);
    });
  });
}

void SPIRV::createChains(MarkerBuilder &B) {
  // An address just past such a variable would lose its stand-in.
  if (any_of(B.M.globals(), getStandIn))
    return;
  SmallVector<unsigned, 2> Spared;
  // The pointers of plain C are all Generic, and none is a variable's own.
  if (isFlat(B.M))
    Spared.push_back(FunctionSpace);
  if (any_of(B.M, storesGenericPointer))
    Spared.push_back(LocalSpace);
  ExpressibleTypes Types(/*IsShader=*/false);
  for (Function &F : B.M)
    Chains(B, Types, Spared).run(F);
}
