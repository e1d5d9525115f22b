// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Makes one declaration for each form of instruction, and calls to it.

#include "Prepare/SPIRVMarkers.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::SPIRV;

MarkerBuilder::MarkerBuilder(Module &M)
    : IRBuilder(M.getContext()), M(M), DL(M.getDataLayout()),
      Target(M.getTargetTriple()), IsShader(Target.isSPIRVLogical()),
      MinorVersion(getMinorVersion(Target)) {}

Metadata *MarkerBuilder::describe(const Input &Operand) {
  if (Operand.V)
    return ConstantAsMetadata::get(PoisonValue::get(Operand.Ty));
  return ConstantAsMetadata::get(
      getIntN(Operand.IsNamed ? 16 : 32, Operand.Literal));
}

Value *MarkerBuilder::mark(unsigned Opcode, Type *Result, Type *MarkedResult,
                           ArrayRef<Input> Operands,
                           ArrayRef<Input> Decoration) {
  auto Describe = [&](const Input &Operand) { return describe(Operand); };
  SmallVector<Metadata *, 8> Fields(MarkerInputs);
  Fields[MarkerOpcode] = describe(Input::number(Opcode));
  if (!Result->isVoidTy())
    Fields[MarkerResult] =
        ConstantAsMetadata::get(PoisonValue::get(MarkedResult));
  if (!Decoration.empty())
    Fields[MarkerDecorations] =
        MDNode::get(Context, to_vector(map_range(Decoration, Describe)));
  append_range(Fields, map_range(Operands, Describe));

  SmallVector<Value *, 6> Args;
  SmallVector<Type *, 6> Types;
  for (const Input &Operand : Operands)
    if (Operand.V)
      Types.push_back(Args.emplace_back(Operand.V)->getType());
  MDNode *Form = MDNode::get(Context, Fields);
  FunctionType *Ty = FunctionType::get(Result, Types, /*isVarArg=*/false);
  Function *&Marker = Markers[{Form, Ty}];
  if (!Marker) {
    StringRef Name = Opcode == OpExtInst
                         ? StringRef(lookupEnumerant(Operands[0].Literal)->Name)
                         : "instruction";
    Marker =
        Function::Create(Ty, Function::ExternalLinkage, "spirv." + Name, M);
    Marker->setMetadata(MarkerMetadata, Form);
    Marker->setDoesNotThrow();
  }
  return CreateCall(Marker, Args);
}

Value *MarkerBuilder::markExtended(EnumerantId Name, Type *Result,
                                   ArrayRef<Input> Operands) {
  Inputs All = {Name};
  append_range(All, Operands);
  return mark(OpExtInst, Result, All);
}

Value *MarkerBuilder::loadBuiltIn(EnumerantId Which, Type *Ty) {
  GlobalVariable *&Variable = BuiltIns[Which];
  if (!Variable) {
    Variable = new GlobalVariable(
        M, Ty, /*isConstant=*/true, GlobalValue::ExternalLinkage, nullptr,
        "__spirv_BuiltIn" + lookupEnumerant(Which)->Name, nullptr,
        GlobalValue::NotThreadLocal, InputSpace);
    Variable->setMetadata(BuiltInMetadata,
                          MDNode::get(Context, describe(Which)));
  }
  Inputs Operands = {typed(Variable, Ty)};
  if (IsShader && lookupEnumerant(Which)->Name.contains("ubgroup"))
    Operands.push_back(CapabilityGroupNonUniform);
  return mark(OpLoad, Ty, Operands);
}

Value *MarkerBuilder::spread(Value *V, Type *Like) {
  auto *Vector = dyn_cast<VectorType>(Like);
  return Vector && !V->getType()->isVectorTy()
             ? CreateVectorSplat(Vector->getElementCount(), V)
             : V;
}

AllocaInst *MarkerBuilder::createVariable(Type *Ty) {
  return new AllocaInst(Ty, FunctionSpace, "",
                        GetInsertBlock()->getParent()->getEntryBlock().begin());
}

void SPIRV::replace(Instruction &I, Value *With) {
  if (!I.use_empty())
    I.replaceAllUsesWith(With);
  I.eraseFromParent();
}
