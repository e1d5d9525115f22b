// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The registers that arm_acle.h reads and writes by name: a coprocessor's, by
// their numbers, and the status registers.

#include "ARM.h"
#include "ARMSubtarget.h"
#include "MCTargetDesc/ARMKeywords.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::ARM;

/// The assembly for a name such as `cp15:0:c13:c0:3`, or `cp15:0:c2` for a
/// doubleword; or nothing.
static std::string findCoprocessorMove(StringRef Name, bool Writes,
                                       bool IsLong) {
  SmallVector<StringRef, 5> Fields;
  Name.split(Fields, ':');
  SmallVector<unsigned, 5> Numbers;
  for (StringRef Field : Fields)
    if (!to_integer(Field.ltrim("cp"), Numbers.emplace_back(), 10))
      return {};
  if (Numbers.size() != (IsLong ? 3 : 5))
    return {};
  if (IsLong)
    return formatv("{0} p{1}, #{2}, ${{0:Q}, ${{0:R}, c{3}",
                   Writes ? "mcrr" : "mrrc", Numbers[0], Numbers[1],
                   Numbers[2]);
  return formatv("{0} p{1}, #{2}, $0, c{3}, c{4}, #{5}", Writes ? "mcr" : "mrc",
                 Numbers[0], Numbers[1], Numbers[2], Numbers[3], Numbers[4]);
}

static std::string findStatusMove(const std::string &Name, bool Writes,
                                  bool IsMClass) {
  using K = Keywords;
  for (K Kind :
       {Writes ? K::StatusFields : K::Status,
        Writes ? K::SpecialFields : K::Special, K::Banked, K::FloatControl})
    if (suitsProfile(Kind, IsMClass) &&
        any_of(getKeywords(Kind),
               [&](const Keyword &Word) { return Word.Name == Name; }))
      return (Kind == K::FloatControl ? "v" : "") +
             (Writes ? "msr " + Name + ", $0" : "mrs $0, " + Name);
  return {};
}

// The assembler says so if the core lacks the instruction.
void ARM::lowerSystemRegister(CallBase &Access, const ARMSubtarget &ST) {
  std::string Name = isel::CPUTargetLowering::getVariableName(Access).lower();
  bool Writes = Access.getType()->isVoidTy();
  SmallVector<Value *, 1> Args(drop_begin(Access.args()));
  Type *Ty = Writes ? Args[0]->getType() : Access.getType();
  std::string Text = findCoprocessorMove(Name, Writes, Ty->isIntegerTy(64));
  if (Text.empty() && Ty->isIntegerTy(32))
    Text = findStatusMove(Name, Writes, ST.isMClass());
  if (Text.empty() || !(Ty->isIntegerTy(32) || Ty->isIntegerTy(64)))
    return;
  auto *Asm = InlineAsm::get(
      FunctionType::get(Access.getType(), ArrayRef(Ty).take_front(Writes),
                        false),
      Text, Writes ? "r,~{cc},~{memory}" : "=r", /*hasSideEffects=*/true);
  Access.replaceAllUsesWith(IRBuilder<>(&Access).CreateCall(Asm, Args));
  Access.eraseFromParent();
}
