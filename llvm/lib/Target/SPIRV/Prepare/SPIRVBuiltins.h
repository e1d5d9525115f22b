// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Lowers one call to a built-in function of OpenCL C. SPIRVBuiltins.td names
// the routine. A routine returns what replaces the call, or null if the call
// does not have the built-in's form; the function is then imported like any
// other.

#ifndef LLVM_LIB_TARGET_SPIRV_PREPARE_SPIRVBUILTINS_H
#define LLVM_LIB_TARGET_SPIRV_PREPARE_SPIRVBUILTINS_H

#include "Prepare/SPIRVMarkers.h"

namespace llvm::SPIRV {

#define GET_Lowering_DECL
#include "SPIRVGenTables.inc"

/// The atomic functions that are not an atomicrmw.
enum AtomicForm : unsigned {
  AtomicSwapIfEqual = AtomicRMWInst::BAD_BINOP + 1,
  AtomicCompareExchange,
  AtomicInit,
  AtomicLoad,
  AtomicStore,
  AtomicFlagSet,
  AtomicFlagClear
};

/// What a mangled name tells and the IR does not.
struct Prototype {
  StringRef Name;
  /// Of the first parameter, or of what it points to.
  bool IsSigned = false;
  Type *Element = nullptr;
};

class BuiltinCall {
public:
  BuiltinCall(MarkerBuilder &B, CallInst &Call, const Prototype &Proto)
      : B(B), Call(Call), Proto(Proto), Name(Proto.Name), Ty(Call.getType()),
        Args(Call.args()) {}

  Value *lower(Lowering How, unsigned Argument);

  // SPIRVMathBuiltins.cpp
  Value *lowerByName();

private:
  // SPIRVBuiltins.cpp
  Value *lowerWorkItem(EnumerantId Variable);
  Value *lowerPrintf();
  Value *lowerSpecialized();

  // SPIRVIntegerBuiltins.cpp
  Value *lowerBits();
  Value *lowerPackedDot();

  // SPIRVMathBuiltins.cpp
  Value *lowerExtended(EnumerantId ForFloats);
  Value *lowerConversion();
  Value *saturate(Value *V, bool ToSigned);
  Value *lowerVectorAccess();
  Value *lowerRelation(Value *Holds);
  Value *lowerReduction(unsigned Opcode);

  // SPIRVSyncBuiltins.cpp
  Value *getGroupScope();
  Value *getScope(Value *MemoryScope);
  Value *getOrder(Value *MemoryOrder);
  Value *getSemantics(Value *Flags, Value *Order);
  Value *lowerBarrier();
  Value *lowerFence(unsigned Order);
  AtomicOrdering getOrdering(unsigned Index, AtomicOrdering Default) const;
  SyncScope::ID getSyncScope(unsigned Index) const;
  Value *lowerAtomic(unsigned Form);
  Value *lowerAtomicUpdate(AtomicRMWInst::BinOp Operation);
  Value *lowerFloatUpdate(AtomicRMWInst::BinOp Operation);
  Value *lowerCompareExchange();
  Value *lowerAsyncCopy();

  // SPIRVGroupBuiltins.cpp
  Value *lowerBallot(unsigned Opcode);
  Value *lowerVote(unsigned Opcode);
  Value *lowerCollective(unsigned Opcode);
  Value *lowerScan(unsigned Opcode);

  // SPIRVImageBuiltins.cpp
  TargetExtType *getImageType() const;
  void addImageOperands(Inputs &Operands, ArrayRef<Value *> Levels) const;
  Value *lowerSampler();
  Value *lowerReadImage();
  Value *lowerWriteImage();
  Value *lowerImageSize(unsigned Axis);
  Value *lowerImageQuery(unsigned Opcode);

  MarkerBuilder &B;
  CallInst &Call;
  const Prototype &Proto;
  StringRef Name;
  Type *Ty;
  SmallVector<Value *, 4> Args;
};

} // namespace llvm::SPIRV

#endif
