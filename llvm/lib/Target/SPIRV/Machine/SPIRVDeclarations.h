// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The ids of a module's types, constants, variables and functions. Each is
// declared when it is first asked for, after whatever it refers to.

#ifndef LLVM_LIB_TARGET_SPIRV_MACHINE_SPIRVDECLARATIONS_H
#define LLVM_LIB_TARGET_SPIRV_MACHINE_SPIRVDECLARATIONS_H

#include "MCTargetDesc/SPIRVModuleStream.h"
#include "SPIRVConventions.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

namespace llvm::SPIRV {

/// An id of pointer type.
struct Pointer {
  Id Value = Id::None;
  Type *Pointee = nullptr;
  EnumerantId Storage = NoEnumerant;
  /// Whether its integer form is that of the Generic pointer to the same place.
  bool IsFlat = false;
  bool MayBeNull = false;
};

/// The variables and functions that a function or an initializer names.
using References = SmallSetVector<const GlobalValue *, 8>;

/// A function's type, with aggregates flattened, pointees, and handles' types.
struct Signature {
  Id Name = Id::None;
  Type *Result = nullptr;
  SmallVector<Type *, 4> Parameters;
};

class Declarations {
public:
  Declarations(const Module &M, ModuleStream &Out);

  /// An untyped pointer is an integer.
  Id getType(Type *Ty);
  Id getPointerType(Type *Pointee, EnumerantId Storage);
  /// A type that SPIR-V has, of the same size as \p Ty and itself if possible.
  Type *getStoredType(Type *Ty);

  /// A scalar with these bits, or a vector of them.
  Id getConstant(Type *Ty, uint64_t Bits);
  Id getWord(uint32_t Value) { return getConstant(WordTy, Value); }
  Id getAddress(uint64_t Value) { return getConstant(AddressTy, Value); }
  Id getNull(Type *Ty) { return Out.intern(OpConstantNull, getType(Ty)); }
  Id getExtendedSet();

  Pointer getVariable(const GlobalVariable &Variable);
  bool hasVariable(const GlobalVariable &Variable) const {
    return Variables.contains(&Variable);
  }
  /// A constant that the host may replace by its \p Number.
  Id getSpecialized(uint32_t Number, Type *Ty, uint64_t Bits);
  void align(Id Variable, Type *Ty, MaybeAlign Alignment);

  const Signature &getSignature(const Function &F);
  /// Emits OpFunction and its parameters, and returns those.
  SmallVector<Id, 8> openFunction(const Function &F,
                                  ModuleStream::Section Where);

  void writeEntryPoint(const Function &F);
  /// Declares what depends on everything else.
  void finish();

  const Module &M;
  const DataLayout &DL;
  ModuleStream &Out;
  const bool IsShader, IsFlat;
  Type *const WordTy, *const AddressTy;
  DenseMap<const GlobalValue *, References> Uses;
  /// The variables whose addresses have stand-ins.
  SmallVector<const GlobalVariable *, 2> SelfNaming;
  /// Whether some sum or product may be fused with another, and some may not.
  bool MayContract = false, MustNotContract = false;

private:
  // SPIRVTypes.cpp
  Id getTypeOnce(Type *Ty);
  Id declareType(Type *Ty);
  Id declareAggregate(Type *Ty);
  Id declareLaidOut(TargetExtType *Ty);
  Id declareHandle(TargetExtType *Ty);

  // SPIRVGlobals.cpp
  struct Initializer {
    Id Value;
    /// Whether it depends on an address, and so is a specialization constant.
    bool IsLinked = false;
  };
  Constant *makeExpressible(Constant *C);
  Initializer getInitializer(Constant *C);
  Id getAddressOf(const GlobalVariable &Variable);
  Id getExpression(ConstantExpr &Expr);
  Id fold(unsigned Opcode, Id Type, ArrayRef<Operand> Inputs);
  Id refuseInitializer(const Twine &What);
  void describe(Id Target, const GlobalValue &Global);
  void describeVariable(const Pointer &Address, const GlobalVariable &Variable);

  // SPIRVSignatures.cpp
  void describeParameter(const Argument &Arg, Id Parameter, Type *Ty);
  void flatten(const Argument &Arg, SmallVectorImpl<Type *> &Leaves);
  void flatten(Type *Ty, AttributeSet Attrs, SmallVectorImpl<Type *> &Leaves);

  // SPIRVEntryPoints.cpp
  void writeKernelModes(const Function &F, Id Name);
  void writeShaderModes(const Function &F, Id Name);
  void writeArgumentTypes(const Function &F);

  DenseMap<Type *, Id> Types;
  DenseMap<std::tuple<uint64_t, Type *, uint64_t>, Id> Specialized;
  ExpressibleTypes Expressible;
  DenseMap<std::pair<Type *, unsigned>, Id> PointerTypes;
  DenseMap<std::pair<Type *, uint64_t>, Id> Constants;
  DenseMap<const GlobalVariable *, Pointer> Variables;
  DenseMap<const Function *, std::unique_ptr<Signature>> Signatures;
  /// The variables whose initializers are being written, outermost first.
  SmallVector<const GlobalVariable *, 4> Unfinished;
};

} // namespace llvm::SPIRV

#endif
