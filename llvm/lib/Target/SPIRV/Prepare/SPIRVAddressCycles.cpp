// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// An initializer can name only variables that come before it, so it cannot hold
// its own address, as a ring or a state table does. Such variables are joined,
// one for each address space, and get a stand-in: a constant that is the
// variable's address wherever a pointer is an integer. The writer converts.

#include "Prepare/SPIRVPrepare.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/ISelCommon/IR/Refusals.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace llvm::SPIRV;

using VariableList = SmallVector<GlobalVariable *, 4>;

static VariableList findNamed(GlobalVariable &Variable) {
  VariableList Named;
  if (Variable.isDeclarationForLinker() || Variable.hasAppendingLinkage() ||
      isa<ConstantData>(Variable.getInitializer()))
    return Named;
  SetVector<Constant *> Parts;
  Parts.insert(Variable.getInitializer());
  for (size_t I = 0; I != Parts.size(); ++I) {
    if (auto *Other = dyn_cast<GlobalVariable>(Parts[I]))
      Named.push_back(Other);
    else if (isa<ConstantExpr, ConstantAggregate>(Parts[I]))
      for (Value *Op : Parts[I]->operand_values())
        if (!isa<ConstantData>(Op))
          Parts.insert(cast<Constant>(Op));
  }
  return Named;
}

/// The variables that no order puts after all that they name.
static VariableList findUnordered(Module &M) {
  DenseMap<GlobalVariable *, VariableList> Namers;
  DenseMap<GlobalVariable *, size_t> Awaited;
  VariableList Ready;
  for (GlobalVariable &Variable : M.globals()) {
    VariableList Named = findNamed(Variable);
    for (GlobalVariable *Other : Named)
      Namers[Other].push_back(&Variable);
    if (Named.empty())
      Ready.push_back(&Variable);
    else
      Awaited[&Variable] = Named.size();
  }
  while (!Ready.empty())
    for (GlobalVariable *Namer : Namers.lookup(Ready.pop_back_val()))
      if (--Awaited[Namer] == 0)
        Ready.push_back(Namer);
  VariableList Unordered;
  for (GlobalVariable &Variable : M.globals())
    if (Awaited.lookup(&Variable))
      Unordered.push_back(&Variable);
  return Unordered;
}

/// Another module would take a stand-in in memory for an address.
static std::string findObstacle(const MarkerBuilder &B) {
  if (B.DL.getPointerSizeInBits() != 64)
    return "with 32-bit pointers";
  if (none_of(B.M, isEntryPoint))
    return "in a module without a kernel";
  for (const GlobalObject &Global : B.M.global_objects())
    if (Global.isDeclarationForLinker() && !Global.use_empty() &&
        !Global.getName().starts_with("llvm.") &&
        !Global.hasMetadata(MarkerMetadata) &&
        !Global.hasMetadata(BuiltInMetadata))
      return ("in a module that imports '" + Global.getName() + "'").str();
  return {};
}

static void joinVariables(MarkerBuilder &B, ArrayRef<GlobalVariable *> Parts) {
  SmallVector<Type *, 8> Members;
  SmallVector<uint64_t, 4> Offsets;
  uint64_t End = 0;
  Align Largest;
  for (GlobalVariable *Part : Parts) {
    Align Alignment = Part->getPointerAlignment(B.DL);
    Largest = std::max(Largest, Alignment);
    uint64_t Start = Offsets.emplace_back(alignTo(End, Alignment));
    Members.append(
        {ArrayType::get(B.getInt8Ty(), Start - End), Part->getValueType()});
    End = Start + B.DL.getTypeAllocSize(Part->getValueType());
  }
  // A pointer just past the last part is still within the whole.
  Members.push_back(B.getInt8Ty());
  auto *Ty = StructType::get(B.getContext(), Members, /*isPacked=*/true);
  auto *Whole = new GlobalVariable(
      B.M, Ty, all_of(Parts, std::mem_fn(&GlobalVariable::isConstant)),
      GlobalValue::InternalLinkage, nullptr, "", nullptr,
      GlobalValue::NotThreadLocal, Parts[0]->getAddressSpace());
  Whole->takeName(Parts[0]);
  Whole->setAlignment(Largest);
  giveStandIn(*Whole);
  for (auto [Part, Offset] : zip_equal(Parts, Offsets))
    Part->replaceAllUsesWith(ConstantExpr::getInBoundsGetElementPtr(
        B.getInt8Ty(), Whole, B.getInt64(Offset)));

  auto Values = to_vector(map_range(Members, Constant::getNullValue));
  for (auto [Index, Part] : enumerate(Parts))
    Values[2 * Index + 1] = Part->getInitializer();
  Whole->setInitializer(ConstantStruct::get(Ty, Values));
  for (GlobalVariable *Part : Parts)
    Part->eraseFromParent();
}

bool SPIRV::breakAddressCycles(MarkerBuilder &B) {
  VariableList Unordered = findUnordered(B.M);
  if (Unordered.empty())
    return false;
  if (std::string Where = findObstacle(B); !Where.empty()) {
    isel::diagnose(B.M, "in the initializer of '" + Unordered[0]->getName() +
                            "': a cycle of addresses is not supported " +
                            Where);
    return false;
  }
  removeFromUsedLists(B.M, IsaPred<GlobalVariable>);
  for (GlobalObject &Global : B.M.global_objects())
    if (auto *F = dyn_cast<Function>(&Global); !Global.isDeclaration() &&
                                               !Global.hasAppendingLinkage() &&
                                               !(F && isEntryPoint(*F)))
      Global.setLinkage(GlobalValue::InternalLinkage);
  MapVector<unsigned, VariableList> Spaces;
  for (GlobalVariable *Variable : Unordered)
    Spaces[Variable->getAddressSpace()].push_back(Variable);
  for (const auto &[Space, Parts] : Spaces)
    joinVariables(B, Parts);
  return true;
}
