// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Logical addressing reaches an object only through its declared type, while
// optimized IR reaches it by byte offsets, as any type. So a pointer becomes
// two numbers, its object and its offset, and an access chooses among the
// objects that it might reach. Those two are also the halves of its integer
// form, in which it can rest in memory. Any other integer is a device address.

#ifndef LLVM_LIB_TARGET_SPIRV_PREPARE_SHADER_SPIRVLOGICALMEMORY_H
#define LLVM_LIB_TARGET_SPIRV_PREPARE_SHADER_SPIRVLOGICALMEMORY_H

#include "Prepare/Shader/SPIRVBufferLayout.h"
#include "Prepare/Shader/SPIRVShader.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace llvm::SPIRV {

/// Repeats the load or store \p I in pieces of \p Size bytes. \p Move takes a
/// piece's offset and its bits, or null to return those.
Value *accessInPieces(MarkerBuilder &B, Instruction &I, unsigned Size,
                      function_ref<Value *(unsigned, Value *)> Move);

class LogicalMemory {
public:
  LogicalMemory(MarkerBuilder &B, Function &F, WordVariables &Variables)
      : B(B), F(F), Variables(Variables), Word(B.getInt32Ty()), Packed(B, B.DL),
        InRows(B, B.DL, /*Rows=*/true) {}
  void run();

private:
  struct Place {
    /// The object's number. Above ObjectBits is its index in an array of
    /// buffers.
    Value *Object, *Offset;
    /// Whether a work-group is known to agree on that index.
    bool IsUniform = false;
  };
  static constexpr unsigned ObjectBits = 16;
  /// Null stands for the device's memory.
  using Objects = SmallSetVector<Value *, 2>;

  BufferLayout &getLayout(const Value *Buffer) {
    return Buffer->getType()->getPointerAddressSpace() == UniformSpace ? InRows
                                                                       : Packed;
  }

  // SPIRVPlaces.cpp
  static bool isObject(const Value *V);
  Objects findObjects(Value *Pointer) const;
  Place locate(Value *Pointer);
  Place locateElement(GEPOperator &GEP);
  Place locatePhi(PHINode &Phi);
  Value *isAt(const Place &At, Value *Object);

  // SPIRVWordAccesses.cpp
  Value *getWords(Value *Object);
  GlobalVariable *createWords(GlobalVariable &Variable);
  Value *createChain(Value *Variable, const Place &At, ArrayRef<Value *> Path,
                     Type *Ty);
  BufferLayout::Position getPosition(Value *Words, const Place &At,
                                     unsigned Byte);
  Value *reach(Value *Words, const Place &At, Value *Offset);
  Value *loadPiece(Value *Words, const Place &At, unsigned Byte, unsigned Size,
                   bool IsVolatile);
  void storePiece(Value *Words, const Place &At, unsigned Byte, unsigned Size,
                  Value *Piece, bool IsVolatile);
  Value *accessWords(Instruction &I, Value *Words, const Place &At);

  // SPIRVTypedBuffers.cpp
  struct Leaf {
    /// Each index is a sum of values times factors, where null is 1.
    SmallVector<SmallVector<std::pair<Value *, uint32_t>, 2>, 4> Path;
    Type *Ty = nullptr;
  };
  GlobalVariable *getTyped(GlobalVariable &Buffer);
  Leaf findLeaf(GlobalVariable &Buffer, Value *Offset, unsigned Byte);
  bool reachesLeaves(Instruction &I, GlobalVariable &Buffer, Value *Offset);
  Value *accessLeaves(Instruction &I, GlobalVariable &Buffer, const Place &At);

  // SPIRVLogicalMemory.cpp
  void keepPointersAsIntegers();
  Value *accessDevice(Instruction &I, Value *Pointer);
  Value *access(Instruction &I, Value *Object, const Place &At);
  Value *lowerAccess(Instruction &I);
  Value *lower(Instruction &I);
  void settlePointers(ArrayRef<Instruction *> Pointers);

  MarkerBuilder &B;
  Function &F;
  WordVariables &Variables;
  IntegerType *Word;
  BufferLayout Packed, InRows;
  DenseMap<Value *, Place> Places;
  DenseMap<Value *, Value *> Locals;
  DenseSet<const Instruction *> UniformChoices;
  /// The objects whose addresses become integers.
  Objects Escaped;
  /// The buffers that some access does not reach member by member.
  SmallPtrSet<Value *, 4> Untyped;
  unsigned ObjectCount = 0;
  /// What cannot be done, once that is known.
  StringRef Obstacle;
};

} // namespace llvm::SPIRV

#endif
