// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Converts between pointers and the integers that stand for them. The integer
// is the driver's address, but for three things:
//
// - LLVM's null is all zeros, also in memory that memset has cleared, while a
//   driver's may be any number. The two are exchanged at each conversion.
// - Where null is not 0, work-group and function memory may start at 0, so
//   there every address moves up.
// - A variable whose initializer holds its own address goes by a stand-in.
//
// The first two fold away on a driver whose null is 0.

#include "Machine/SPIRVFunctionWriter.h"

using namespace llvm;
using namespace llvm::SPIRV;

/// Logical addressing has no casts. The IR passes leave no need for one.
static void checkPhysical(const Declarations &Decls) {
  if (Decls.IsShader)
    report_fatal_error("a shader's pointer has lost its type");
}

Id FunctionWriter::computeAddress(ModuleStream::Section Where, unsigned Opcode,
                                  ArrayRef<Operand> Inputs) {
  return Out.define(Where, Opcode, Decls.getType(Decls.AddressTy), Inputs);
}

/// \p Then if \p L and \p R compare so, and \p Else if not.
Id FunctionWriter::chooseAddress(ModuleStream::Section Where, Id L,
                                 unsigned Comparison, Id R, Id Then, Id Else) {
  Id Bool = Decls.getType(Type::getInt1Ty(Decls.M.getContext()));
  return computeAddress(
      Where, OpSelect,
      {Out.define(Where, Comparison, Bool, {L, R}), Then, Else});
}

Id FunctionWriter::getDriversAddress(const Pointer &Address, bool AsGeneric,
                                     ModuleStream::Section Where) {
  Id Value = Address.Value;
  if (AsGeneric)
    Value = Out.define(Where, OpPtrCastToGeneric,
                       Decls.getPointerType(Address.Pointee, StorageGeneric),
                       {Value});
  return computeAddress(Where, OpConvertPtrToU, {Value});
}

Id FunctionWriter::getDriversNull(EnumerantId Storage) {
  Id &Null = Nulls[Storage];
  if (Null == Id::None)
    Null =
        computeAddress(Out.Prologue, OpConvertPtrToU,
                       {Decls.getNull(getTypedPointer(Decls.WordTy, Storage))});
  return Null;
}

/// None for memory that the host may know the addresses of.
Id FunctionWriter::getShift(EnumerantId Storage) {
  if (Storage != StorageWorkgroup && Storage != StorageFunction)
    return Id::None;
  // This keeps every alignment, and is more than either kind of memory holds.
  constexpr uint64_t Distance = 1 << 30;
  Id &Shift = Shifts[Storage];
  if (Shift == Id::None)
    Shift = chooseAddress(Out.Prologue, getDriversNull(Storage), OpIEqual,
                          Decls.getAddress(0), Decls.getAddress(0),
                          Decls.getAddress(Distance));
  return Shift;
}

/// Moves an address in a variable that has a stand-in, to there or back.
Id FunctionWriter::exchangeStandIns(Id Value, EnumerantId Storage, bool ToReal,
                                    ModuleStream::Section Where) {
  for (const GlobalVariable *Variable : Decls.SelfNaming) {
    Pointer Own = Decls.getVariable(*Variable);
    bool AsGeneric =
        Storage == StorageGeneric && Own.Storage == StorageCrossWorkgroup;
    if (Storage != Own.Storage && !AsGeneric)
      continue;
    Used.insert(Variable);
    Id From = getDriversAddress(Own, AsGeneric, Where),
       To = Decls.getAddress(*getStandIn(*Variable));
    if (ToReal)
      std::swap(From, To);
    Id Offset = computeAddress(Where, OpISub, {Value, From});
    Id Size = Decls.getAddress(Decls.DL.getTypeAllocSize(Own.Pointee));
    Value = chooseAddress(Where, Offset, OpULessThan, Size,
                          computeAddress(Where, OpIAdd, {To, Offset}), Value);
  }
  return Value;
}

Id FunctionWriter::toInteger(const Pointer &Address,
                             ModuleStream::Section Where) {
  checkPhysical(Decls);
  EnumerantId Storage = Address.IsFlat ? StorageGeneric : Address.Storage;
  Id Real = getDriversAddress(Address, Address.IsFlat, Where);
  Id Value = exchangeStandIns(Real, Storage, /*ToReal=*/false, Where);
  if (Id Shift = getShift(Storage); Shift != Id::None)
    Value = computeAddress(Where, OpIAdd, {Value, Shift});
  if (!Address.MayBeNull)
    return Value;
  Id Null = getDriversNull(Storage);
  return chooseAddress(Where, Real, OpIEqual, Null, Decls.getAddress(0), Value);
}

Id FunctionWriter::toPointer(Id Integer, Type *Pointee, EnumerantId Storage,
                             bool MayBeNull) {
  Id Real = exchangeStandIns(Integer, Storage, /*ToReal=*/true, Out.Body);
  if (Id Shift = getShift(Storage); Shift != Id::None)
    Real = computeAddress(Out.Body, OpISub, {Real, Shift});
  if (MayBeNull) {
    Id Null = getDriversNull(Storage);
    Real = chooseAddress(Out.Body, Integer, OpIEqual, Decls.getAddress(0), Null,
                         Real);
  }
  return Out.define(Out.Body, OpConvertUToPtr,
                    Decls.getPointerType(Pointee, Storage), {Real});
}

Id FunctionWriter::getPointer(Register Reg, Type *Pointee, EnumerantId Storage,
                              bool MayBeNull) {
  const Pointer &Known = getContent(Reg).Typed;
  if (Known.Storage == Storage &&
      (Known.Pointee == Pointee ||
       (Known.Pointee->isPointerTy() && Pointee == Decls.AddressTy)))
    return Known.Value;
  checkPhysical(Decls);
  auto Cast = [&](unsigned Opcode, Id Value,
                  ModuleStream::Section Where = ModuleStream::Body) {
    return Out.define(Where, Opcode, Decls.getPointerType(Pointee, Storage),
                      {Value});
  };
  if (Known.Storage == Storage && !getContent(Reg).IsImplied)
    return Cast(OpBitcast, Known.Value);
  if (Known.Storage == Storage) {
    Id &Made = Casts[{unsigned(Known.Value), Pointee}];
    return Made != Id::None ? Made
                            : Made = Cast(OpBitcast, Known.Value, Out.Prologue);
  }
  if (Decls.IsFlat && Storage == StorageFunction)
    return Cast(OpGenericCastToPtr,
                toPointer(getValue(Reg), Pointee, StorageGeneric, MayBeNull));
  return toPointer(getValue(Reg), Pointee, Storage, MayBeNull);
}
