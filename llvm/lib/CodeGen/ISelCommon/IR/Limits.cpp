// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Names what is too large to compile, before any pass spends time on it or
// lets an offset wrap.

#include "Checks.h"
#include "llvm/CodeGen/ISelCommon/IR/CommonTargetLowering.h"
#include "llvm/CodeGen/ISelCommon/IR/Refusals.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::isel;

/// The size of \p Ty, where DataLayout's would wrap too.
static uint64_t measure(Type *Ty, const DataLayout &DL) {
  if (Ty->isArrayTy())
    return SaturatingMultiply(Ty->getArrayNumElements(),
                              measure(Ty->getArrayElementType(), DL));
  if (!Ty->isSized() || Ty->isScalableTy())
    return 0;
  uint64_t Members = 0;
  if (Ty->isStructTy())
    for (Type *Member : Ty->subtypes())
      Members = SaturatingAdd(Members, measure(Member, DL));
  return isUInt<60>(Members) ? DL.getTypeAllocSize(Ty).getFixedValue()
                             : Members;
}

std::string isel::findExcess(Type *Ty, const DataLayout &DL) {
  // A node of SelectionDAG has fewer than 65536 operands and results.
  constexpr uint64_t MostBytes = 65000;
  if (uint64_t Bits = Ty->getPrimitiveSizeInBits().getKnownMinValue();
      Bits && Bits <= MostBytes)
    return {};
  uint64_t Bytes = measure(Ty, DL);
  if (Bytes <= MostBytes)
    return {};
  return formatv("a value of {0} bytes exceeds the limit of {1}; use "
                 "llvm.memcpy or llvm.memset",
                 Bytes, MostBytes);
}

uint64_t isel::measureArguments(const CallBase &Call) {
  uint64_t Bytes = 0;
  if (Call.getAttributes().hasAttrSomewhere(Attribute::ByVal))
    for (unsigned I = 0; I != Call.arg_size(); ++I)
      if (Call.isByValArgument(I))
        Bytes = SaturatingAdd(
            Bytes, measure(Call.getParamByValType(I), Call.getDataLayout()));
  return Bytes;
}

std::string isel::findExcess(const Function &F, uint64_t CallBytes,
                             const CommonTargetLowering &TLI) {
  const DataLayout &DL = F.getDataLayout();
  uint64_t Bytes = CallBytes;
  for (const Argument &Arg : F.args()) {
    if (std::string What = findExcess(Arg.getType(), DL); !What.empty())
      return What;
    if (Arg.hasByValAttr())
      Bytes = SaturatingAdd(Bytes, measure(Arg.getParamByValType(), DL));
  }
  for (const Instruction &I : F.getEntryBlock())
    if (const auto *Alloca = dyn_cast<AllocaInst>(&I))
      if (const auto *Count = dyn_cast<ConstantInt>(Alloca->getArraySize()))
        Bytes = SaturatingMultiplyAdd(
            Count->getLimitedValue(), measure(Alloca->getAllocatedType(), DL),
            SaturatingAdd(Bytes, Alloca->getAlign().value() & -uint64_t(256)));
  if (Bytes <= TLI.getMostFrameBytes())
    return {};
  return formatv("a stack frame of {0} bytes exceeds the limit of {1}", Bytes,
                 TLI.getMostFrameBytes());
}

void isel::refuseHugeGlobals(Module &M) {
  const DataLayout &DL = M.getDataLayout();
  SmallDenseMap<unsigned, uint64_t, 4> Taken;
  for (GlobalVariable &Variable : M.globals()) {
    if (Variable.isDeclarationForLinker())
      continue;
    uint64_t Bytes = measure(Variable.getValueType(), DL);
    uint64_t Most = maxUIntN(
        std::min(DL.getPointerSizeInBits(Variable.getAddressSpace()), 48u));
    uint64_t &Before = Taken[Variable.getAddressSpace()];
    if (Bytes <= Most - Before) {
      Before += Bytes;
      continue;
    }
    diagnose(
        M,
        formatv("the variable '{0}' of {1} bytes exceeds the limit of {2}{3}",
                Variable.getName(), Bytes, Most,
                Bytes > Most ? "" : ", with the variables before it"));
    Variable.setInitializer(nullptr);
    Variable.setLinkage(GlobalValue::ExternalLinkage);
    Variable.setComdat(nullptr);
  }
}
