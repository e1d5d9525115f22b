// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Replaces each value of an unwanted type with a list of parts, visiting
// definitions before their uses. The function has no unreachable blocks.

#ifndef LLVM_LIB_CODEGEN_ISELCOMMON_IR_LEGALIZER_SPLITTER_H
#define LLVM_LIB_CODEGEN_ISELCOMMON_IR_LEGALIZER_SPLITTER_H

#include "llvm/CodeGen/ISelCommon/IR/CommonTargetLowering.h"
#include "llvm/IR/IRBuilder.h"

namespace llvm::isel {

class Splitter {
public:
  Splitter(Function &F, const CommonTargetLowering &TLI)
      : F(F), DL(F.getDataLayout()), TLI(TLI), B(F.getContext()) {}
  virtual ~Splitter() = default;

  void run();

protected:
  using Parts = SmallVector<Value *, 4>;

  virtual bool needsSplit(Type *Ty) const = 0;
  /// By default, whether \p I has an unwanted result or operand.
  virtual bool needsRewrite(const Instruction &I) const;
  virtual Parts splitConstant(Constant *C) = 0;
  /// The parts of the result of \p I.
  virtual Parts rewrite(Instruction &I) = 0;

  /// The parts of \p V; itself if its type is wanted.
  Parts get(Value *V);
  Parts select(Value *Condition, const Parts &IfTrue, const Parts &IfFalse);
  /// A longer integer is joined or cut by halves, since each shift costs as
  /// many words as it has.
  static constexpr unsigned LongestShift = 4096;
  /// The \p Bits bits from \p Offset on of the number whose digits are the
  /// integers \p Digits, lowest first. Zeros lie beyond both ends.
  Value *extractBits(ArrayRef<Value *> Digits, int64_t Offset, unsigned Bits);
  Value *load(LoadInst &I, Type *Ty, uint64_t Offset);
  void store(StoreInst &I, Value *V, uint64_t Offset);
  [[noreturn]] static void unexpected(const Instruction &I);

  Function &F;
  const DataLayout &DL;
  const CommonTargetLowering &TLI;
  IRBuilder<> B;

private:
  Parts rewriteCommon(Instruction &I);
  Value *addOffset(Value *Pointer, uint64_t Offset);

  DenseMap<Value *, Parts> Split;
};

} // namespace llvm::isel

#endif
