// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What the accesses to buffers and images share.

#include "Prepare/AMDGPUAccessOperands.h"
#include "MCTargetDesc/AMDGPUSyntax.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;
using namespace AMDGPU;

void AccessOperands::addScalars(Value *V) {
  for (Value *Word : toWords(B, V)) {
    Scalars.push_back(Args.size());
    add(Word);
  }
}

void AccessOperands::addPolicy(const Value *Given) {
  const MCInstrDesc &Desc = getDesc(Opcode);
  uint64_t Bits = getNumber(Given), Policy = 0;
  IsVolatile = Bits & VolatileAccess;
  if (has(Desc, IsAtomic))
    Bits = (Bits & ~uint64_t(GLC | DLC)) | (Desc.getNumDefs() ? GLC : 0);
  else if (IsVolatile)
    Bits |= C.Caches.Volatile[!Desc.mayLoad()];
  if (C.has(Opcode))
    for (const Option &O : listOptions(Opcode, C))
      if (O.Of == Field::Policy &&
          !spellOption(O, int64_t(Bits), Opcode, C.Gen).empty())
        Policy |= Bits & maxUIntN(O.Width) << O.Shift;
  addNumber(Policy);
}

SmallVector<Value *, 8> AccessOperands::finish(unsigned Count) {
  CallInst *Call = perform(
      B, Opcode, Count ? ArrayType::get(B.getInt32Ty(), Count) : B.getVoidTy(),
      Args);
  for (unsigned Index : Scalars)
    Call->addParamAttr(Index + 1, Attribute::InReg);
  if (IsVolatile)
    perform(B, WAIT_FOR_ALL);
  return map_to_vector<8>(
      seq(Count), [&](unsigned I) { return B.CreateExtractValue(Call, I); });
}

unsigned AMDGPU::findByName(const Twine &Name) {
  static const auto Opcodes = [] {
    StringMap<unsigned> Named;
    for (const Encoding &Row : getEncodings())
      if (isBuffer(Row.Form) || isImage(Row.Form))
        Named.try_emplace(Row.Names[GFX9], Row.Opcode);
    return Named;
  }();
  std::string Key = Name.str();
  std::replace(Key.begin(), Key.end(), '.', '_');
  return Opcodes.lookup(Key);
}

Value *AMDGPU::buildTexel(IRBuilderBase &B, ArrayRef<Value *> Words, Type *Ty) {
  if (Ty->isVoidTy())
    return B.getFalse();
  SmallVector<Value *, 8> Texel(Words.drop_back(Ty->isStructTy()));
  Type *Own = getTexelType(Ty);
  Texel.resize(
      divideCeil(B.GetInsertBlock()->getDataLayout().getTypeSizeInBits(Own),
                 32),
      B.getInt32(0));
  return buildLeaves(B, Ty, [&](ArrayRef<unsigned> Path) {
    return !Path.empty() && Path[0] ? Words.back() : fromWords(B, Texel, Own);
  });
}
