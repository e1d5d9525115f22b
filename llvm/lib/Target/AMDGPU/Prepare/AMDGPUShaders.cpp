// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The calling convention of shaders. An inreg argument or an integer result
// takes the next scalar registers, and any other the next vector ones.

#include "Prepare/AMDGPUPrepare.h"
#include "llvm/CodeGen/ISelCommon/IR/Refusals.h"

using namespace llvm;
using namespace AMDGPU;

/// The hardware computes only the inputs that are enabled, and packs those that
/// have a place. It hangs unless one of them is a pair of barycentrics.
static unsigned notePixelInputs(Function &Shader) {
  constexpr unsigned Perspective = 0xf, Barycentrics = 0x7f,
                     PositionW = 1 << 11;
  auto Hangs = [](unsigned Inputs) {
    return !(Inputs & Barycentrics) ||
           (!(Inputs & Perspective) && Inputs & PositionW);
  };
  unsigned Used = 0, Next = 0;
  for (const Argument &Arg : Shader.args())
    if (!Arg.hasInRegAttr() && Next < 16)
      Used |= !Arg.use_empty() << Next++;
  unsigned Placed =
      Used | Shader.getFnAttributeAsParsedInteger("InitialPSInputAddr");
  unsigned Own = Placed;
  if (Hangs(Placed))
    Placed |= 1;
  setNote(Shader, Note::PixelInputs, Placed);
  setNote(Shader, Note::UsedPixelInputs,
          Used | (Hangs(Used) ? Placed & -Placed : 0));
  return Own;
}

static void lowerArguments(Function &Shader, unsigned Scalars) {
  IRBuilder<> B(&*Shader.front().getFirstNonPHIOrDbgOrAlloca());
  unsigned Placed = ~0U, Vectors = 0, NextInput = 0;
  if (Shader.getCallingConv() == CallingConv::AMDGPU_PS) {
    unsigned Own = notePixelInputs(Shader);
    Placed = Own | 0xffff0000;
    Vectors = Own == getNote(Shader, Note::PixelInputs) ? 0 : 2;
  }
  for (Argument &Arg : Shader.args()) {
    bool IsScalar = Arg.hasInRegAttr();
    if (!IsScalar && !(Placed >> std::min(NextInput++, 16U) & 1))
      continue;
    Arg.replaceAllUsesWith(
        buildLeaves(B, Arg.getType(), [&](ArrayRef<unsigned> Path) {
          Type *Ty = ExtractValueInst::getIndexedType(Arg.getType(), Path);
          SmallVector<Value *, 8> Words(
              divideCeil(Shader.getDataLayout().getTypeSizeInBits(Ty), 32));
          for (Value *&Word : Words) {
            unsigned Number = (IsScalar ? Scalars : Vectors)++;
            Word = perform(B, IsScalar ? SCALAR_ARGUMENT : VECTOR_ARGUMENT,
                           B.getInt32Ty(), B.getInt32(Number));
          }
          return fromWords(B, Words, Ty);
        }));
  }
  setNote(Shader, Note::ShaderScalars, Scalars);
  setNote(Shader, Note::ShaderVectors, Vectors);
}

/// Returns how many scalar and vector registers they take.
static std::pair<size_t, size_t> lowerResults(ReturnInst &Return) {
  IRBuilder<> B(&Return);
  Value *Result = Return.getReturnValue();
  SmallVector<Value *, 16> Scalars, Vectors;
  // Only the leaves matter here.
  buildLeaves(B, Result->getType(), [&](ArrayRef<unsigned> Path) {
    Value *Leaf = getLeaf(B, Result, Path);
    for (Value *Word : toWords(B, Leaf)) {
      if (Leaf->getType()->isFPOrFPVectorTy())
        Vectors.push_back(Word);
      else
        Scalars.push_back(
            perform(B, V_READFIRSTLANE_B32, B.getInt32Ty(), Word));
    }
    return PoisonValue::get(Leaf->getType());
  });
  SmallVector<Value *, 32> Args = {B.getInt32(Scalars.size())};
  append_range(Args, concat<Value *>(Scalars, Vectors));
  perform(B, SHADER_RESULTS, Args);
  B.CreateRetVoid();
  Return.eraseFromParent();
  return {Scalars.size(), Vectors.size()};
}

void AMDGPU::lowerShader(Function &Shader, const Triple &TT) {
  constexpr size_t MostScalars = 64;
  // Mesa first passes a pointer for private memory.
  lowerArguments(Shader, TT.getOS() == Triple::AMDPAL ? 0 : 2);
  std::pair<size_t, size_t> Results;
  mergeReturns(Shader);
  for (BasicBlock &Block : Shader)
    if (auto *Return = dyn_cast<ReturnInst>(Block.getTerminator());
        Return && Return->getReturnValue())
      Results = lowerResults(*Return);
  size_t Scalars =
      std::max<size_t>(Results.first, getNote(Shader, Note::ShaderScalars));
  size_t Vectors =
      std::max<size_t>(Results.second, getNote(Shader, Note::ShaderVectors));
  Function &Bare = *dropSignature(Shader);
  if (Scalars > MostScalars || Vectors + 8 > getNote(Bare, Note::VectorLimit))
    isel::refuse(Bare,
                 "a shader with so many arguments or results is not supported",
                 {});
}
