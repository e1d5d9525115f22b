// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Reads and writes the notes on functions and instructions.

#include "AMDGPUConventions.h"
#include "MCTargetDesc/AMDGPUCodeObject.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/ISelCommon/IR/Refusals.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace AMDGPU;

/// The defaults hold for a function that is compiled elsewhere.
static constexpr struct {
  StringLiteral Name;
  unsigned Default;
} Notes[] = {{"amdgpu-inputs", PassedInputs | 1 << SharedVariables},
             {"amdgpu-vector-limit", PortableVectors},
             {"amdgpu-accumulator-limit", 0},
             {"amdgpu-scalar-limit", S101 - S0 + 1},
             {"amdgpu-local-bytes", 0},
             {"amdgpu-dynamic-locals", 0},
             {"amdgpu-argument-bytes", 0},
             {"amdgpu-implicit-offset", 0},
             {"amdgpu-shader-scalars", 0},
             {"amdgpu-shader-vectors", 0},
             {"amdgpu-pixel-inputs", 0},
             {"amdgpu-used-pixel-inputs", 0}};

static constexpr StringLiteral UniformMark = "amdgpu.uniform";

unsigned AMDGPU::getNote(const Function &F, Note Which) {
  auto [Name, Default] = Notes[unsigned(Which)];
  return F.getFnAttributeAsParsedInteger(Name, Default);
}

void AMDGPU::setNote(Function &F, Note Which, unsigned Value) {
  F.addFnAttr(Notes[unsigned(Which)].Name, utostr(Value));
}

std::optional<ArgumentBlock> AMDGPU::findBlock(AttributeSet Parameter) {
  auto [Size, Boundary] =
      Parameter.getAttribute(BlockAttribute).getValueAsString().split(',');
  uint64_t Bytes = 0, Alignment = 0;
  if (!to_integer(Size, Bytes) || !to_integer(Boundary, Alignment) ||
      !isPowerOf2_64(Alignment))
    return std::nullopt;
  return ArgumentBlock{Bytes, Align(Alignment)};
}

std::optional<uint64_t> ArgumentLayout::addWord() {
  if (Registers == ArgumentRegisters)
    return addBlock({4, Align(4)});
  ++Registers;
  return std::nullopt;
}

uint64_t ArgumentLayout::addBlock(ArgumentBlock Block) {
  uint64_t Offset = alignTo(StackBytes, Block.Alignment);
  StackBytes = Offset + alignTo(std::max<uint64_t>(Block.Bytes, 1), 4);
  return Offset;
}

void AMDGPU::reportUnsupported(const Function &F, const Twine &What,
                               const DebugLoc &Loc) {
  isel::diagnose(F, What + " is not supported", Loc);
}

bool AMDGPU::isKernel(const Function &F) {
  return F.getCallingConv() == CallingConv::AMDGPU_KERNEL ||
         F.getCallingConv() == CallingConv::SPIR_KERNEL;
}

bool AMDGPU::isShader(const Function &F) {
  return is_contained({CallingConv::AMDGPU_CS, CallingConv::AMDGPU_PS,
                       CallingConv::AMDGPU_VS, CallingConv::AMDGPU_GS,
                       CallingConv::AMDGPU_HS, CallingConv::AMDGPU_ES,
                       CallingConv::AMDGPU_LS},
                      F.getCallingConv());
}

bool AMDGPU::isMerged(const Function &Shader) {
  return is_contained({CallingConv::AMDGPU_GS, CallingConv::AMDGPU_HS},
                      Shader.getCallingConv());
}

unsigned AMDGPU::getMaxGroupSize(const Function &Kernel) {
  unsigned Size =
      isShader(Kernel) && Kernel.getCallingConv() != CallingConv::AMDGPU_CS
          ? 64
          : 1024;
  StringRef Range =
      Kernel.getFnAttribute("amdgpu-flat-work-group-size").getValueAsString();
  to_integer(Range.split(',').second.trim(), Size);
  return Size;
}

unsigned AMDGPU::getVersion(const Module &M, const Chip &C) {
  auto *Flag = mdconst::extract_or_null<ConstantInt>(
      M.getModuleFlag("amdhsa_code_object_version"));
  return Flag ? Flag->getZExtValue() / 100 : getDefaultVersion(C);
}

bool AMDGPU::isMarkedUniform(const Instruction &I) {
  return I.hasMetadata(UniformMark);
}

void AMDGPU::markUniform(Instruction &I) {
  I.setMetadata(UniformMark, MDNode::get(I.getContext(), {}));
}

bool AMDGPU::isMarker(const Value *Callee) {
  return isa<Function>(Callee) && Callee->getName() == MarkerName;
}

unsigned AMDGPU::getPerformedOpcode(const CallBase &Call) {
  if (Intrinsic::ID ID = Call.getIntrinsicID(); ID && findIntrinsicOpcode(ID))
    return findIntrinsicOpcode(ID);
  if (!isMarker(Call.getCalledOperand()))
    return S_SWAPPC_B64;
  return cast<ConstantInt>(Call.getArgOperand(0))->getZExtValue();
}

bool AMDGPU::hasVectorResults(unsigned Opcode) {
  const MCInstrDesc &Desc = getDesc(Opcode);
  return Desc.isCall() || Desc.getNumDefs() == 0 ||
         Desc.operands()[0].RegClass < 0 ||
         !holdsOnlyScalars(Desc.operands()[0].RegClass);
}
