// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Marker calls. An instruction that LLVM has no operation for travels through
// the selectors as a call to a declaration, whose metadata tells the writer the
// opcode, the literals and the types that machine IR erases.

#ifndef LLVM_LIB_TARGET_SPIRV_PREPARE_SPIRVMARKERS_H
#define LLVM_LIB_TARGET_SPIRV_PREPARE_SPIRVMARKERS_H

#include "SPIRVConventions.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/TargetParser/Triple.h"

namespace llvm::SPIRV {

/// An operand of a marked instruction.
struct Input {
  Input(Value *V) : V(V), Ty(V->getType()) {}
  Input(Value *V, Type *Ty) : V(V), Ty(Ty) {}
  /// A capability is declared, and is not an operand.
  Input(EnumerantId Name) : Literal(Name), IsNamed(true) {}
  static Input number(unsigned Value) {
    Input Result(NoEnumerant);
    Result.Literal = Value;
    Result.IsNamed = false;
    return Result;
  }

  Value *V = nullptr;
  Type *Ty = nullptr;
  unsigned Literal = 0;
  bool IsNamed = false;
};

using Inputs = SmallVector<Input, 6>;

class MarkerBuilder : public IRBuilder<> {
public:
  explicit MarkerBuilder(Module &M);

  /// \p Result is void for an instruction that has none.
  Value *mark(unsigned Opcode, Type *Result, ArrayRef<Input> Operands,
              ArrayRef<Input> Decoration = {}) {
    return mark(Opcode, Result, Result, Operands, Decoration);
  }
  /// An instruction whose result is a pointer to \p Pointee.
  Value *markPointer(unsigned Opcode, Type *Pointee, EnumerantId Storage,
                     Type *Result, ArrayRef<Input> Operands,
                     ArrayRef<Input> Decoration = {}) {
    return mark(Opcode, Result, getTypedPointer(Pointee, Storage), Operands,
                Decoration);
  }
  Value *markExtended(EnumerantId Name, Type *Result, ArrayRef<Input> Operands);

  EnumerantId getStorageOf(Type *Pointer) const {
    return getStorage(Pointer->getPointerAddressSpace(), isFlat(M));
  }
  /// \p Address, as a pointer to \p Pointee.
  Input typed(Value *Address, Type *Pointee) const {
    return {Address,
            getTypedPointer(Pointee, getStorageOf(Address->getType()))};
  }
  /// A constant that the host may replace by its \p Number.
  Value *specialize(uint32_t Number, Type *Ty, uint64_t Bits) {
    return mark(OpSpecConstant, Ty,
                {Input::number(Number), Input::number(Lo_32(Bits)),
                 Input::number(Hi_32(Bits))});
  }
  Value *loadBuiltIn(EnumerantId Which, Type *Ty);
  /// \p V, in as many lanes as \p Like has.
  Value *spread(Value *V, Type *Like);
  AllocaInst *createVariable(Type *Ty);

  Module &M;
  const DataLayout &DL;
  const Triple Target;
  const bool IsShader;
  const unsigned MinorVersion;

private:
  Value *mark(unsigned Opcode, Type *Result, Type *MarkedResult,
              ArrayRef<Input> Operands, ArrayRef<Input> Decoration);
  Metadata *describe(const Input &Operand);

  DenseMap<std::pair<MDNode *, FunctionType *>, Function *> Markers;
  DenseMap<unsigned, GlobalVariable *> BuiltIns;
};

/// Erases \p I, giving its uses to \p With.
void replace(Instruction &I, Value *With);

} // namespace llvm::SPIRV

#endif
