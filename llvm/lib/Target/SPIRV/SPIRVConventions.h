// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What the IR passes and the module writer agree on: address spaces, the types
// that SPIR-V has, and the side tables that carry what machine IR has erased.

#ifndef LLVM_LIB_TARGET_SPIRV_SPIRVCONVENTIONS_H
#define LLVM_LIB_TARGET_SPIRV_SPIRVCONVENTIONS_H

#include "MCTargetDesc/SPIRVMCTargetDesc.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Attributes.h"
#include <optional>

namespace llvm {
class Function;
class GlobalVariable;
class Argument;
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
  BufferSpace = 11,
  UniformSpace = 12,
  PushSpace = 13
};

/// On a marker function: the instruction that a call to it stands for.
constexpr StringLiteral MarkerMetadata = "spirv.instruction";
/// On a variable: its BuiltIn enumerant.
constexpr StringLiteral BuiltInMetadata = "spirv.builtin";
/// On a variable: its descriptor set, its binding, and whether it is writable.
constexpr StringLiteral BindingMetadata = "spirv.binding";

/// On a shader whose invocations may read what others have written to a buffer.
constexpr StringLiteral SharesBuffers = "spirv.shares_buffers";

/// The specialization constants of a kernel for Vulkan. The library has those
/// between the two.
enum KernelConstant : unsigned { FirstGroupSize = 0, FirstLocalSize = 16 };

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

/// The types that a variable can have, with any initializer.
class ExpressibleTypes {
public:
  explicit ExpressibleTypes(bool IsShader) : IsShader(IsShader) {}
  bool contains(Type *Ty);

private:
  const bool IsShader;
  DenseMap<Type *, bool> Known;
};

/// A pointer with a pointee, for a marker's metadata.
TargetExtType *getTypedPointer(Type *Pointee, EnumerantId Storage);
std::optional<std::pair<Type *, EnumerantId>> matchTypedPointer(Type *Ty);

/// A structure for a shader's interface, whose offsets are its own. Its name
/// comes first among \p Names, which may stop early.
Type *getLaidStruct(LLVMContext &Context, ArrayRef<StringRef> Names,
                    ArrayRef<Type *> Members, ArrayRef<unsigned> Offsets,
                    bool IsBlock);
/// An array with a stride of its own. Its length is the buffer's if it is 0.
Type *getLaidArray(Type *Element, unsigned Length, unsigned Stride);
/// An array of words, whose bytes the specialization constant \p Number counts.
Type *getSpecializedArray(LLVMContext &Context, unsigned Number);
constexpr StringLiteral LaidStructName = "spirv.Struct",
                        LaidArrayName = "spirv.Array",
                        SpecializedArrayName = "spirv.SpecializedArray";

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

/// What clang has noted of a kernel's parameter, under a \p Key such as
/// kernel_arg_name.
StringRef getNote(const Argument &Arg, StringRef Key);

/// Whether \p F is an entry point of OpenCL's, even if it is to be a shader.
bool isKernel(const Function &F);
bool isEntryPoint(const Function &F);
/// A shader's work-group size, unless it is missing or malformed.
std::optional<std::array<unsigned, 3>> getThreadCounts(const Function &F);

} // namespace llvm::SPIRV

#endif
