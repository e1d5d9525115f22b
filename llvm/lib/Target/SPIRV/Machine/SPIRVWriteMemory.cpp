// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Gives an integer address the pointer type that each access needs, and atomics
// their scopes and semantics.

#include "Machine/SPIRVFunctionWriter.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace llvm::SPIRV;

Pointer FunctionWriter::getSlot(int Index) {
  Pointer &Slot = Slots[Index];
  if (Slot.Value != Id::None)
    return Slot;
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  const AllocaInst *Alloca = Frame.getObjectAllocation(Index);
  Type *Ty = Alloca && !Alloca->isArrayAllocation()
                 ? Alloca->getAllocatedType()
                 : ArrayType::get(Type::getInt8Ty(Decls.M.getContext()),
                                  Frame.getObjectSize(Index));
  Ty = Decls.getStoredType(Ty);
  Id Variable =
      Out.define(Out.Functions, OpVariable,
                 Decls.getPointerType(Ty, StorageFunction), {StorageFunction});
  VariableBytes += Frame.getObjectSize(Index);
  Decls.align(Variable, Ty, Frame.getObjectAlign(Index));
  return Slot = {Variable, Ty, StorageFunction, Decls.IsFlat};
}

/// The pointer through which \p MI reaches a \p Ty.
Id FunctionWriter::getAccessed(const MachineInstr &MI, Type *Ty) {
  if (!MI.hasOneMemOperand())
    report_fatal_error("an access has lost its address space");
  Register Address = MI.getOperand(MI.getNumDefs()).getReg();
  EnumerantId Storage = getContent(Address).Typed.Storage;
  // What a shader does not reach by a chain is in a buffer, at an address.
  if (Storage == NoEnumerant && Decls.IsShader) {
    if (MI.memoperands()[0]->getAddrSpace() != GlobalSpace)
      report_fatal_error("a shader's pointer has lost its type");
    unsigned Bits = Ty->getScalarSizeInBits();
    Out.require(Bits == 8    ? CapabilityStorageBuffer8BitAccess
                : Bits == 16 ? CapabilityStorageBuffer16BitAccess
                             : NoEnumerant);
    return compute(OpConvertUToPtr,
                   getTypedPointer(Ty, StoragePhysicalStorageBuffer),
                   {getValue(Address)});
  }
  if (Storage == NoEnumerant)
    Storage = getStorage(MI.memoperands()[0]->getAddrSpace(), Decls.IsFlat);
  return getPointer(Address, Ty, Storage, /*MayBeNull=*/false);
}

void FunctionWriter::writeAccess(const MachineInstr &MI) {
  Register Value = MI.getOperand(MI.mayStore()).getReg();
  // In memory, a bool is a byte.
  bool IsBool = getType(Value)->isIntegerTy(1);
  Type *Ty = IsBool ? Type::getInt8Ty(Decls.M.getContext()) : getType(Value);
  Operands Inputs = {getAccessed(MI, Ty)};
  if (MI.mayStore())
    Inputs.push_back(IsBool
                         ? compute(OpSelect, Ty,
                                   {getValue(Value), Decls.getConstant(Ty, 1),
                                    Decls.getConstant(Ty, 0)})
                         : getValue(Value));
  const MachineMemOperand &Memory = *MI.memoperands()[0];
  if (!Decls.IsShader || Memory.getAddrSpace() == GlobalSpace)
    Inputs.append({Memory.isVolatile() ? MemoryVolatileAligned : MemoryAligned,
                   Operand::number(std::min<uint64_t>(Memory.getAlign().value(),
                                                      1u << 31))});
  else if (Memory.isVolatile())
    Inputs.push_back(MemoryVolatile);
  if (MI.mayStore())
    Out.emit(Out.Body, OpStore, Inputs);
  else if (IsBool)
    define(MI, OpINotEqual,
           {compute(OpLoad, Ty, Inputs), Decls.getConstant(Ty, 0)});
  else
    define(MI, OpLoad, Inputs);
}

Id FunctionWriter::getScope(SyncScope::ID Which) {
  SmallVector<StringRef, 8> Names;
  Decls.M.getContext().getSyncScopeNames(Names);
  Scope Result = parseScope(Names[Which]).value_or(ScopeCrossDevice);
  // Vulkan has nothing wider than a device, and orders nothing within one
  // invocation.
  if (Decls.IsShader)
    Result = std::clamp(Result, ScopeDevice, ScopeSubgroup);
  return Decls.getWord(Result);
}

// LLVM's orderings cover every address space.
Id FunctionWriter::getSemantics(AtomicOrdering Ordering, unsigned Opcode) {
  bool Acquires = isAcquireOrStronger(Ordering) && Opcode != OpAtomicStore;
  bool Releases = isReleaseOrStronger(Ordering) && Opcode != OpAtomicLoad;
  if (!Acquires && !Releases)
    return Decls.getWord(SemanticsRelaxed);
  uint32_t Order = !Acquires  ? SemanticsRelease
                   : Releases ? SemanticsAcquireRelease
                              : SemanticsAcquire;
  if (Decls.IsShader)
    return Decls.getWord(Order | SemanticsUniformMemory |
                         SemanticsWorkgroupMemory | SemanticsImageMemory);
  if (Ordering == AtomicOrdering::SequentiallyConsistent)
    Order = SemanticsSequential;
  return Decls.getWord(Order | SemanticsWorkgroupMemory |
                       SemanticsCrossWorkgroupMemory);
}

void FunctionWriter::writeAtomic(const MachineInstr &MI) {
  unsigned Opcode = MI.getOpcode();
  Type *Ty = getType(MI.getOperand(Opcode == OpAtomicStore).getReg());
  if (Ty->isIntegerTy(64))
    Out.require(CapabilityInt64Atomics);
  Id Address = getAccessed(MI, Ty);
  const MachineMemOperand &Memory = *MI.memoperands()[0];
  Operands Inputs = {Address, getScope(Memory.getSyncScopeID()),
                     getSemantics(Memory.getMergedOrdering(), Opcode)};
  if (Opcode == OpAtomicCompareExchange)
    Inputs.push_back(getSemantics(Memory.getFailureOrdering(), OpAtomicLoad));
  for (const MachineOperand &Op : drop_begin(MI.explicit_uses()))
    Inputs.push_back(getValue(Op.getReg()));
  if (Opcode == OpAtomicStore)
    Out.emit(Out.Body, Opcode, Inputs);
  else
    define(MI, Opcode, Inputs);
}
