// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Where a structured buffer keeps each byte of its elements. HLSL aligns each
// scalar to its size and pads no vector. clang's IR packs its structs, gives
// three lanes the room of four, and is full of offsets that assume so.

#ifndef LLVM_LIB_TARGET_SPIRV_PREPARE_SHADER_SPIRVBUFFERLAYOUT_H
#define LLVM_LIB_TARGET_SPIRV_PREPARE_SHADER_SPIRVBUFFERLAYOUT_H

#include "llvm/IR/IRBuilder.h"

namespace llvm::SPIRV {

/// The members of a constant buffer's structures have bytes between them.
inline bool isPadding(Type *Ty) {
  return Ty->isArrayTy() && Ty->getArrayElementType()->isIntegerTy(8);
}

class BufferLayout {
public:
  /// In a constant buffer, a structure takes whole \p Rows of 16 bytes.
  BufferLayout(IRBuilderBase &B, const DataLayout &DL, bool Rows = false)
      : B(B), DL(DL), Rows(Rows) {}

  struct Position {
    Value *Offset;
    /// False for padding that only the IR has.
    Value *Exists;
  };

  /// Whether an array of \p Element is laid out as the IR has it.
  bool agrees(Type *Element) { return measure(Element).Agrees; }
  /// An aligned piece of this many bytes is one in the buffer too.
  uint64_t getGrain(Type *Element) { return measure(Element).Grain; }
  uint64_t getSize(Type *Ty) { return measure(Ty).Size; }
  ArrayRef<uint64_t> getOffsets(StructType *Ty) { return measure(Ty).Members; }
  /// The place of the byte that the IR has at \p Offset in such an array.
  Position translate(Type *Element, Value *Offset);

private:
  struct Shape {
    uint64_t Size = 0, Grain = 4;
    Align Alignment;
    bool Agrees = true;
    SmallVector<uint64_t, 0> Members;
  };
  const Shape &measure(Type *Ty);
  Shape measureStruct(StructType *Ty);
  Position find(Type *Ty, Value *Offset);
  Position findInArray(Type *Element, Value *Offset);
  Position findInMember(StructType *Ty, unsigned Index, Value *Offset);

  IRBuilderBase &B;
  const DataLayout &DL;
  const bool Rows;
  DenseMap<Type *, std::unique_ptr<Shape>> Shapes;
};

} // namespace llvm::SPIRV

#endif
