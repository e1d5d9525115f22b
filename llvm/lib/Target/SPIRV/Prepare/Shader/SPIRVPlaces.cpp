// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Traces each of a shader's pointers to its object and its offset.

#include "Prepare/Shader/SPIRVLogicalMemory.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;
using namespace llvm::SPIRV;

/// In an object's number, this keeps it from the high half of any address. Its
/// address space lies between the two, for the library's to_local and its kin.
constexpr uint32_t ObjectTag = 1 << 30;

bool LogicalMemory::isObject(const Value *V) {
  return isa<AllocaInst, GlobalVariable>(V);
}

static bool holdsBuffers(const Value *Object) {
  const auto *Variable = dyn_cast<GlobalVariable>(Object);
  return Variable && Variable->hasMetadata(BindingMetadata) &&
         Variable->getValueType()->isArrayTy();
}

/// A pointer that was an integer may reach whatever has become one.
LogicalMemory::Objects LogicalMemory::findObjects(Value *Pointer) const {
  SmallVector<const Value *, 2> Origins;
  getUnderlyingObjects(Pointer, Origins, nullptr, /*MaxLookup=*/0);
  Objects Found;
  for (const Value *Origin : Origins) {
    if (isObject(Origin))
      Found.insert(const_cast<Value *>(Origin));
    if (isObject(Origin) || isa<ConstantData>(Origin))
      continue;
    unsigned Space = Origin->getType()->getPointerAddressSpace();
    if (is_contained({GlobalSpace, ConstantSpace, GenericSpace}, Space))
      Found.insert(nullptr);
    // HLSL casts every pointer to address space 0.
    for (Value *Object : Escaped)
      if (Space == GenericSpace ||
          Space == Object->getType()->getPointerAddressSpace() ||
          (Space == FunctionSpace && !isKernel(F)))
        Found.insert(Object);
  }
  return Found;
}

Value *LogicalMemory::isAt(const Place &At, Value *Object) {
  return B.CreateICmpEQ(holdsBuffers(Object)
                            ? B.CreateAnd(At.Object, maxUIntN(ObjectBits))
                            : At.Object,
                        locate(Object).Object);
}

LogicalMemory::Place LogicalMemory::locateElement(GEPOperator &GEP) {
  Place At = locate(GEP.getPointerOperand());
  if (auto *I = dyn_cast<Instruction>(&GEP))
    B.SetInsertPoint(I);
  auto Narrow = [&](Value *Index) {
    // Looking through the extension spares the shader 64-bit integers.
    if (isa<ZExtInst, SExtInst>(Index))
      return B.CreateIntCast(cast<CastInst>(Index)->getOperand(0), Word,
                             isa<SExtInst>(Index));
    return B.CreateSExtOrTrunc(Index, Word);
  };
  if (choosesBuffer(GEP))
    return {B.CreateOr(At.Object,
                       B.CreateShl(Narrow(GEP.getOperand(2)), ObjectBits)),
            At.Offset};

  MapVector<Value *, APInt> Scaled;
  APInt Fixed(64, 0);
  GEP.collectOffset(B.DL, 64, Scaled, Fixed);
  auto Add = [&](Value *Bytes) {
    auto *Known = dyn_cast<Constant>(At.Offset);
    At.Offset =
        Known && Known->isNullValue() ? Bytes : B.CreateAdd(At.Offset, Bytes);
  };
  for (auto &[Index, Stride] : Scaled)
    Add(B.CreateMul(Narrow(Index), B.getInt(Stride.trunc(32))));
  if (!Fixed.isZero())
    Add(B.getInt(Fixed.trunc(32)));
  return At;
}

LogicalMemory::Place LogicalMemory::locatePhi(PHINode &Phi) {
  B.SetInsertPoint(&Phi);
  PHINode *Object = B.CreatePHI(Word, 2), *Offset = B.CreatePHI(Word, 2);
  Places[&Phi] = {Object, Offset};
  for (auto [Pointer, From] : zip(Phi.incoming_values(), Phi.blocks())) {
    Place At = locate(Pointer);
    Object->addIncoming(At.Object, From);
    Offset->addIncoming(At.Offset, From);
  }
  return {Object, Offset};
}

LogicalMemory::Place LogicalMemory::locate(Value *Pointer) {
  if (auto Known = Places.find(Pointer); Known != Places.end())
    return Known->second;
  IRBuilderBase::InsertPointGuard Restore(B);
  Place At = {B.getInt32(0), B.getInt32(0)};
  if (auto *GEP = dyn_cast<GEPOperator>(Pointer)) {
    At = locateElement(*GEP);
  } else if (auto *Phi = dyn_cast<PHINode>(Pointer)) {
    At = locatePhi(*Phi);
  } else if (auto *Choice = dyn_cast<SelectInst>(Pointer)) {
    Place T = locate(Choice->getTrueValue()),
          E = locate(Choice->getFalseValue());
    B.SetInsertPoint(Choice);
    At = {B.CreateSelect(Choice->getCondition(), T.Object, E.Object),
          B.CreateSelect(Choice->getCondition(), T.Offset, E.Offset)};
  } else if (isa<AddrSpaceCastOperator, BitCastOperator>(Pointer)) {
    At = locate(cast<User>(Pointer)->getOperand(0));
  } else if (isObject(Pointer)) {
    At.Object = B.getInt32(
        ++ObjectCount |
        (holdsBuffers(Pointer)
             ? 0
             : ObjectTag | Pointer->getType()->getPointerAddressSpace()
                               << ObjectBits));
    if (!isUIntN(ObjectBits, ObjectCount))
      Obstacle = "this many variables";
  } else if (Operator::getOpcode(Pointer) == Instruction::IntToPtr) {
    if (auto *I = dyn_cast<Instruction>(Pointer))
      B.SetInsertPoint(I->getNextNode());
    Value *Bits = B.CreatePtrToInt(Pointer, B.getInt64Ty());
    At = {B.CreateTrunc(B.CreateLShr(Bits, 32), Word),
          B.CreateTrunc(Bits, Word)};
  } else if (!isa<ConstantData>(Pointer)) {
    Obstacle = "a pointer that cannot be traced to its object";
  }
  return Places[Pointer] = At;
}
