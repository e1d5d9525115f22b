// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What the IR passes and the module writer agree on: address spaces, the types
// that SPIR-V has, and the side tables that carry what machine IR has erased.

#ifndef LLVM_LIB_TARGET_SPIRV_SPIRVCONVENTIONS_H
#define LLVM_LIB_TARGET_SPIRV_SPIRVCONVENTIONS_H

#include "MCTargetDesc/SPIRVMCTargetDesc.h"
#include "llvm/IR/Attributes.h"
#include <optional>

namespace llvm {
class Function;
class GlobalVariable;
class Module;
class TargetExtType;
} // namespace llvm

namespace llvm::SPIRV {

/// clang's numbering.
enum AddressSpace : unsigned {
  FunctionSpace = 0,
  GlobalSpace = 1,
  ConstantSpace = 2,
  LocalSpace = 3,
  GenericSpace = 4,
  InputSpace = 7,
  PrivateSpace = 10,
  BufferSpace = 11
};

/// On a marker function: the instruction that a call to it stands for.
constexpr StringLiteral MarkerMetadata = "spirv.instruction";
/// On a variable: its BuiltIn enumerant.
constexpr StringLiteral BuiltInMetadata = "spirv.builtin";
/// On a variable: its descriptor set, its binding, whether it is writable, and
/// the poison of its element if the IR lays that out in another way.
constexpr StringLiteral BindingMetadata = "spirv.binding";

/// A marker's metadata. Each of its inputs is the poison of a type, for the
/// next argument; an i32, for a number; or an i16, for an enumerant.
enum MarkerField : unsigned {
  MarkerOpcode,
  MarkerResult,
  MarkerDecorations,
  MarkerInputs
};

/// The parameters of target("spirv.Image").
enum ImageField : unsigned {
  ImageDim,
  ImageDepth,
  ImageArrayed,
  ImageMultisampled,
  ImageSampled,
  ImageFormat,
  ImageAccess
};

/// In C, address space 0 holds globals as well as locals. Such a module is
/// flat: its pointers in that space are Generic.
bool isFlat(const Module &M);
void setFlat(Module &M);
/// NoEnumerant for a space that SPIR-V lacks.
EnumerantId getStorage(unsigned Space, bool Flat);

/// Whether one id can hold a value of this type.
bool isValueType(Type *Ty, bool IsShader);
/// Whether this is an image, a sampler or an event.
bool isHandleType(Type *Ty);
/// A pointer with a pointee, for a marker's metadata.
TargetExtType *getTypedPointer(Type *Pointee, EnumerantId Storage);
std::optional<std::pair<Type *, EnumerantId>> matchTypedPointer(Type *Ty);

/// A handle travels as an integer. This attribute of a parameter or a result
/// remembers its type.
Attribute createHandleAttribute(Module &M, Type *Ty);
Type *getHandleType(const Module &M, AttributeSet Attrs);

/// The constant that stands for the address of a variable which names itself.
std::optional<uint64_t> getStandIn(const GlobalVariable &Variable);
void giveStandIn(GlobalVariable &Variable);

/// The scope of this name, as in syncscope("workgroup").
std::optional<Scope> parseScope(StringRef Name);
StringRef getScopeName(Scope Which);

bool isEntryPoint(const Function &F);
/// A shader's work-group size, unless it is missing or malformed.
std::optional<std::array<unsigned, 3>> getThreadCounts(const Function &F);

} // namespace llvm::SPIRV

#endif
