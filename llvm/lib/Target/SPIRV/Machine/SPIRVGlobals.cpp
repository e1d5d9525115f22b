// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Variables, with their initializers.

#include "Machine/SPIRVDeclarations.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/CodeGen/ISelCommon/IR/Refusals.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace llvm::SPIRV;

Id Declarations::refuseInitializer(const Twine &What) {
  if (!isel::hasRefusals(M))
    isel::diagnose(M, "in the initializer of '" +
                          Unfinished.front()->getName() + "': " + What +
                          " is not supported");
  return getWord(0);
}

/// The same bytes, in a packed struct of types that SPIR-V has.
Constant *Declarations::makeExpressible(Constant *C) {
  Type *Ty = C->getType();
  if (IsShader || Expressible.contains(Ty))
    return C;
  if (C->isNullValue() || isa<UndefValue>(C))
    return Constant::getNullValue(getStoredType(Ty));

  Type *Byte = Type::getInt8Ty(M.getContext());
  SmallVector<Constant *, 16> Pieces;
  uint64_t End = 0;
  auto Place = [&](Constant *Piece, uint64_t Offset) {
    if (Offset > End)
      Pieces.push_back(
          Constant::getNullValue(ArrayType::get(Byte, Offset - End)));
    End = Offset + (Piece ? DL.getTypeAllocSize(Piece->getType()) : 0);
    if (End != Offset)
      Pieces.push_back(makeExpressible(Piece));
  };
  if (auto *Struct = dyn_cast<StructType>(Ty)) {
    for (auto [I, Offset] :
         enumerate(DL.getStructLayout(Struct)->getMemberOffsets()))
      Place(C->getAggregateElement(I), Offset);
  } else if (Ty->isArrayTy() || Ty->isPtrOrPtrVectorTy()) {
    for (unsigned I = 0; Constant *Element = C->getAggregateElement(I); ++I)
      Place(Element, End);
  } else {
    unsigned Bytes = DL.getTypeStoreSize(Ty);
    Type *Bits = Type::getIntNTy(M.getContext(), DL.getTypeSizeInBits(Ty));
    auto *Whole = dyn_cast_or_null<ConstantInt>(
        ConstantFoldCastOperand(Instruction::BitCast, C, Bits, DL));
    if (!Whole)
      refuseInitializer("an address in an integer or a vector of this size");
    APInt Value =
        Whole ? Whole->getValue().zext(Bytes * 8) : APInt(Bytes * 8, 0);
    for (unsigned I = 0; I != Bytes; ++I)
      Place(ConstantInt::get(Byte, Value.extractBits(8, I * 8)), I);
  }
  Place(nullptr, DL.getTypeAllocSize(Ty));

  // Runs of one type become arrays, and long lists become trees.
  constexpr size_t Fan = 4096;
  auto Join = [&](ArrayRef<Constant *> Run) {
    Type *First = Run[0]->getType();
    if (all_of(Run, [&](Constant *Piece) { return Piece->getType() == First; }))
      return ConstantArray::get(ArrayType::get(First, Run.size()), Run);
    return ConstantStruct::getAnon(Run, /*Packed=*/true);
  };
  while (Pieces.size() > Fan) {
    SmallVector<Constant *, 16> Joined;
    for (size_t I = 0; I < Pieces.size(); I += Fan)
      Joined.push_back(Join(ArrayRef(Pieces).drop_front(I).take_front(Fan)));
    Pieces = std::move(Joined);
  }
  return Join(Pieces);
}

Id Declarations::fold(unsigned Opcode, Id Type, ArrayRef<Operand> Inputs) {
  Operands All = {Out.nameInstruction(Opcode)};
  append_range(All, Inputs);
  return Out.intern(OpSpecConstantOp, Type, All);
}

Id Declarations::getAddressOf(const GlobalVariable &Variable) {
  // Each work-group has its own.
  if (Variable.getAddressSpace() == LocalSpace)
    return refuseInitializer("the address of work-group memory");
  if (std::optional<uint64_t> StandIn = getStandIn(Variable))
    return getAddress(*StandIn);
  Uses[Unfinished.back()].insert(&Variable);
  Pointer Address = getVariable(Variable);
  if (Address.IsFlat)
    Address.Value =
        fold(OpPtrCastToGeneric,
             getPointerType(Address.Pointee, StorageGeneric), {Address.Value});
  return fold(OpConvertPtrToU, getType(AddressTy), {Address.Value});
}

/// Whether the integer for \p Address is the same in every address space.
static bool isUniversal(const Constant *Address) {
  const Value *Object = getUnderlyingObject(Address, /*MaxLookup=*/0);
  const auto *Variable = dyn_cast<GlobalVariable>(Object);
  return Variable ? getStandIn(*Variable).has_value()
                  : isa<ConstantPointerNull>(Object);
}

Id Declarations::getExpression(ConstantExpr &Expr) {
  Id Type = getType(Expr.getType()),
     First = getInitializer(Expr.getOperand(0)).Value;
  llvm::Type *From = Expr.getOperand(0)->getType();
  if (!Expressible.contains(From))
    return refuseInitializer("arithmetic on an address at this width");
  auto Binary = [&](unsigned Opcode) {
    return fold(Opcode, Type,
                {First, getInitializer(Expr.getOperand(1)).Value});
  };
  switch (Expr.getOpcode()) {
  case Instruction::Add:
    return Binary(OpIAdd);
  case Instruction::Sub:
    return Binary(OpISub);
  case Instruction::Mul:
    return Binary(OpIMul);
  case Instruction::Xor:
    return Binary(OpBitwiseXor);
  case Instruction::GetElementPtr: {
    APInt Offset(AddressTy->getIntegerBitWidth(), 0);
    if (!cast<GEPOperator>(Expr).accumulateConstantOffset(DL, Offset))
      return refuseInitializer("an address as an index");
    return fold(OpIAdd, Type, {First, getAddress(Offset.getZExtValue())});
  }
  case Instruction::AddrSpaceCast: {
    EnumerantId Source = getStorage(From->getPointerAddressSpace(), IsFlat);
    EnumerantId Target =
        getStorage(Expr.getType()->getPointerAddressSpace(), IsFlat);
    if ((Source == StorageGeneric) == (Target == StorageGeneric) ||
        Source == StorageUniformConstant || Target == StorageUniformConstant ||
        isUniversal(&Expr))
      return First;
    llvm::Type *Byte = llvm::Type::getInt8Ty(M.getContext());
    Id Typed = fold(OpConvertUToPtr, getPointerType(Byte, Source), {First});
    Typed =
        fold(Target == StorageGeneric ? OpPtrCastToGeneric : OpGenericCastToPtr,
             getPointerType(Byte, Target), {Typed});
    return fold(OpConvertPtrToU, Type, {Typed});
  }
  case Instruction::BitCast:
    return fold(OpBitcast, Type, {First});
  case Instruction::PtrToInt:
  case Instruction::IntToPtr:
  case Instruction::Trunc:
    return getType(From) == Type ? First : fold(OpUConvert, Type, {First});
  default:
    return refuseInitializer(Twine("the expression ") + Expr.getOpcodeName());
  }
}

Declarations::Initializer Declarations::getInitializer(Constant *C) {
  Type *Ty = C->getType();
  if (auto *Int = dyn_cast<ConstantInt>(C))
    return {getConstant(Ty, Int->getValue().getLimitedValue())};
  if (auto *Float = dyn_cast<ConstantFP>(C))
    return {getConstant(Ty, Float->getValue().bitcastToAPInt().getZExtValue())};
  if (C->isNullValue() || isa<UndefValue>(C))
    return {getNull(Ty)};
  if (auto *Variable = dyn_cast<GlobalVariable>(C))
    return {getAddressOf(*Variable), true};
  if (auto *Expr = dyn_cast<ConstantExpr>(C))
    return {getExpression(*Expr), true};
  if (!isa<ConstantAggregate, ConstantDataSequential>(C))
    return {refuseInitializer("the address of code")};

  Operands Members;
  bool IsLinked = false;
  for (unsigned I = 0; Constant *Member = C->getAggregateElement(I); ++I) {
    Initializer Part = getInitializer(Member);
    Members.push_back(Part.Value);
    IsLinked |= Part.IsLinked;
  }
  return {Out.intern(IsLinked ? OpSpecConstantComposite : OpConstantComposite,
                     getType(Ty), Members),
          IsLinked};
}

/// Gives \p Global its name and its linkage.
void Declarations::describe(Id Target, const GlobalValue &Global) {
  Operand Name =
      Operand::string(GlobalValue::dropLLVMManglingEscape(Global.getName()));
  if (Global.hasName())
    Out.emit(Out.Names, OpName, {Target, Name});
  const auto *F = dyn_cast<Function>(&Global);
  // Every module that calls an inline function has its own copy.
  if (F ? isEntryPoint(*F) || F->hasLinkOnceODRLinkage()
        : IsShader || Global.getAddressSpace() == InputSpace)
    return;
  if (!Global.hasLocalLinkage())
    Out.decorate(Target, DecorationLinkageAttributes,
                 {Name, Global.isDeclarationForLinker() ? LinkageImport
                                                        : LinkageExport});
}

void Declarations::align(Id Variable, Type *Ty, MaybeAlign Alignment) {
  if (!IsShader && Alignment && *Alignment > DL.getABITypeAlign(Ty))
    Out.decorate(Variable, DecorationAlignment,
                 Operand::number(Alignment->value()));
}

static uint64_t getField(const MDNode *Node, unsigned Index) {
  return mdconst::extract<ConstantInt>(Node->getOperand(Index))->getZExtValue();
}

void Declarations::describeVariable(const Pointer &Address,
                                    const GlobalVariable &Variable) {
  Id Target = Address.Value;
  describe(Target, Variable);
  if (Variable.getValueType()->isSized())
    align(Target, Address.Pointee,
          DL.getValueOrABITypeAlignment(Variable.getAlign(),
                                        Variable.getValueType()));
  if (Variable.isConstant() && !IsShader)
    Out.decorate(Target, DecorationConstant);
  if (const MDNode *BuiltIn = Variable.getMetadata(BuiltInMetadata))
    Out.decorate(Target, DecorationBuiltIn,
                 {EnumerantId(getField(BuiltIn, 0))});
  if (const MDNode *Binding = Variable.getMetadata(BindingMetadata)) {
    Out.decorate(Target, DecorationDescriptorSet,
                 Operand::number(getField(Binding, 0)));
    Out.decorate(Target, DecorationBinding,
                 Operand::number(getField(Binding, 1)));
    if (!getField(Binding, 2) && Address.Storage == StorageStorageBuffer)
      Out.decorate(Target, DecorationNonWritable);
  }
}

Pointer Declarations::getVariable(const GlobalVariable &Variable) {
  if (auto Known = Variables.find(&Variable); Known != Variables.end())
    return Known->second;
  Pointer Address;
  EnumerantId Storage = getStorage(Variable.getAddressSpace(), IsFlat);
  Address.IsFlat = Storage == StorageGeneric;
  Address.Storage = Address.IsFlat ? StorageCrossWorkgroup : Storage;
  Address.Pointee = getStoredType(Variable.getValueType());

  Operands Inputs = {Address.Storage};
  if (!Variable.isDeclarationForLinker() &&
      (!isa<UndefValue>(Variable.getInitializer()) ||
       Storage == StorageUniformConstant)) {
    Unfinished.push_back(&Variable);
    Constant *Value =
        makeExpressible(const_cast<Constant *>(Variable.getInitializer()));
    Address.Pointee = Value->getType();
    Inputs.push_back(getInitializer(Value).Value);
    Unfinished.pop_back();
  }
  Address.Value =
      Out.define(Out.Globals, OpVariable,
                 getPointerType(Address.Pointee, Address.Storage), Inputs);
  describeVariable(Address, Variable);
  return Variables[&Variable] = Address;
}
