// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Turns inline assembly into a marker, whose operands are words.

#include "AMDGPUPrepare.h"
#include "AMDGPURegisterInfo.h"
#include "MCTargetDesc/AMDGPUSyntax.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace AMDGPU;

namespace {

struct Constraint {
  AsmOperand Operand = {};
  /// Of an output or an input.
  Type *Ty = nullptr;
  Value *Input = nullptr;
};

} // namespace

static const InlineAsm &getAsm(const CallBase &Call) {
  return *cast<InlineAsm>(Call.getCalledOperand());
}

static bool isEmpty(const CallBase &Call) {
  return StringRef(getAsm(Call).getAsmString()).trim().empty();
}

/// The first number and the words of a register in braces, or no words.
static std::pair<unsigned, unsigned> readRegister(StringRef Code,
                                                  Generation Gen) {
  std::string Lower = Code.trim("{}").lower();
  if (auto Named = findNamedRegister(Lower, Gen))
    return *Named;
  StringRef Name = Lower;
  bool IsVector = Name.consume_front("v");
  auto [From, To] = Name.drop_front(!IsVector).trim("[]").split(':');
  unsigned First, Last;
  if ((!IsVector && !Name.starts_with("s")) || !to_integer(From, First, 10) ||
      !to_integer(To.empty() ? From : To, Last, 10) || Last < First ||
      Last > (IsVector ? 255 : 101))
    return {0, 0};
  return {IsVector * FirstVector + First, Last - First + 1};
}

static bool fitsImmediate(StringRef Code, const Value *V) {
  if (!isa_and_nonnull<ConstantInt, ConstantFP>(V) ||
      V->getType()->getPrimitiveSizeInBits() > 64)
    return false;
  APInt Bits = isa<ConstantInt>(V)
                   ? cast<ConstantInt>(V)->getValue()
                   : cast<ConstantFP>(V)->getValue().bitcastToAPInt();
  int64_t Number = Bits.getSExtValue();
  return StringSwitch<bool>(Code)
      .Cases("i", "n", "X", true)
      .Case("I", Number >= -16 && Number <= 64)
      .Case("J", isInt<16>(Number))
      .Case("A", findInlineConstant(
                     Number,
                     std::max(unsigned(PowerOf2Ceil(Bits.getBitWidth())), 16U))
                     .has_value())
      .Case("B", isInt<32>(Number))
      .Case("C", Bits.isIntN(32) || (Number >= -16 && Number < 0))
      .Default(false);
}

/// Returns whether one of \p Codes gives the operand a place.
static bool place(Constraint &Own, ArrayRef<std::string> Codes,
                  ArrayRef<Constraint> Earlier, const DataLayout &DL,
                  const Chip &C) {
  AsmOperand &Op = Own.Operand;
  if (any_of(Codes,
             [&](StringRef Code) { return fitsImmediate(Code, Own.Input); })) {
    Op.Kind = unsigned(InlineAsm::Kind::Imm);
    return true;
  }
  // A boolean is a lane mask.
  uint64_t Words = Own.Ty->isAggregateType() ? 0
                   : Own.Ty->isIntegerTy(1)
                       ? C.WaveSize / 32
                       : divideCeil(DL.getTypeSizeInBits(Own.Ty), 32);
  Op.Words = Words;
  for (StringRef Code : Codes) {
    if (unsigned Output;
        to_integer(Code, Output) && Earlier[Output].Operand.Words == Words) {
      Op.IsVector = Earlier[Output].Operand.IsVector;
      Op.Reg = Earlier[Output].Operand.Reg;
      Op.Tied = Op.Reg ? 0 : Output + 1;
      return true;
    }
    auto [First, Count] =
        Code.starts_with("{") ? readRegister(Code, C.Gen) : std::pair(0U, 0U);
    Op.IsVector = Code == "v" || First >= FirstVector;
    if (!is_contained({1, 2, 4, 8}, Words) && !(Words == 3 && Op.IsVector))
      continue;
    if (Op.IsVector && Own.Ty->isIntegerTy(1))
      continue;
    if (Code == "v" || Code == "s" || Code == "r")
      return true;
    for (MCPhysReg Reg : *getClass(Op.IsVector, 32 * Words))
      if (Count >= Words && getRegisterNumber(Reg) == First)
        Op.Reg = Reg;
    if (Op.Reg)
      return true;
  }
  return false;
}

/// Returns the constraint that cannot be met, if any.
static std::string readConstraints(const CallBase &Call, const Chip &C,
                                   SmallVectorImpl<Constraint> &All) {
  unsigned Inputs = 0, Outputs = 0;
  for (const InlineAsm::ConstraintInfo &Info :
       getAsm(Call).ParseConstraints()) {
    if (Info.Codes.empty() || Info.isIndirect ||
        Info.Type == InlineAsm::isLabel)
      return Info.Codes.empty() ? "," : Info.Codes[0];
    Constraint Own;
    if (Info.Type == InlineAsm::isClobber) {
      auto [First, Count] = readRegister(Info.Codes[0], C.Gen);
      Own.Operand.Kind = unsigned(InlineAsm::Kind::Clobber);
      for (unsigned Number = First; Number != First + Count; ++Number) {
        Own.Operand.Reg = findRegister(Number);
        All.push_back(Own);
      }
      continue;
    }
    if (Info.Type == InlineAsm::isInput) {
      Own.Input = Call.getArgOperand(Inputs++);
      Own.Ty = Own.Input->getType();
    } else {
      Own.Ty = Call.getType()->isStructTy()
                   ? Call.getType()->getStructElementType(Outputs++)
                   : Call.getType();
    }
    Own.Operand.Kind =
        unsigned(Own.Input             ? InlineAsm::Kind::RegUse
                 : Info.isEarlyClobber ? InlineAsm::Kind::RegDefEarlyClobber
                                       : InlineAsm::Kind::RegDef);
    if (!place(Own, Info.Codes, All, Call.getDataLayout(), C))
      return Info.Codes[0];
    All.push_back(Own);
  }
  return {};
}

std::string AMDGPU::checkInlineAsm(const CallBase &Call, const Chip &C) {
  if (isa<CallBrInst>(Call))
    return "asm goto";
  SmallVector<Constraint, 8> All;
  if (std::string Code = isEmpty(Call) ? "" : readConstraints(Call, C, All);
      !Code.empty())
    return "for this operand, the inline assembly constraint '" + Code + "'";
  unsigned Words = 0;
  for (const Constraint &Own : All)
    Words += Own.Input ? 0 : Own.Operand.Words;
  return Words > ResultRegisters ? "inline assembly with so many outputs" : "";
}

/// Empty assembly gives each output the input that is tied to it.
static void lowerEmptyAsm(CallInst &Call) {
  IRBuilder<> B(&Call);
  SmallVector<Value *, 2> Outputs;
  SmallVector<Value *, 4> ByConstraint;
  auto Constraints =
      cast<InlineAsm>(Call.getCalledOperand())->ParseConstraints();
  unsigned Next = 0;
  for (const InlineAsm::ConstraintInfo &Info : Constraints)
    ByConstraint.push_back(Info.hasArg() ? Call.getArgOperand(Next++)
                                         : nullptr);
  for (const InlineAsm::ConstraintInfo &Info : Constraints)
    if (Info.Type == InlineAsm::isOutput && !Info.isIndirect)
      Outputs.push_back(
          Info.hasMatchingInput() ? ByConstraint[Info.MatchingInput] : nullptr);
  if (Call.mayWriteToMemory())
    B.CreateFence(AtomicOrdering::SequentiallyConsistent,
                  SyncScope::SingleThread);
  Type *Ty = Call.getType();
  if (!Ty->isVoidTy())
    Call.replaceAllUsesWith(buildLeaves(B, Ty, [&](ArrayRef<unsigned> Path) {
      Type *Wanted = ExtractValueInst::getIndexedType(Ty, Path);
      Value *Tied = Outputs[Path.empty() ? 0 : Path[0]];
      if (!Tied || Tied->getType() == Wanted)
        return Tied ? Tied : Constant::getNullValue(Wanted);
      return fromWords(B, toWords(B, Tied), Wanted);
    }));
  Call.eraseFromParent();
}

/// Keeps the text in the module, and returns its number.
static unsigned keepText(CallInst &Call) {
  LLVMContext &Context = Call.getContext();
  NamedMDNode &Texts =
      *Call.getModule()->getOrInsertNamedMetadata(AssemblyTexts);
  Texts.addOperand(
      MDNode::get(Context, {MDString::get(Context, getAsm(Call).getAsmString()),
                            Call.getMetadata("srcloc")}));
  return Texts.getNumOperands() - 1;
}

void AMDGPU::lowerInlineAsm(CallInst &Call, const Chip &C) {
  if (isEmpty(Call))
    return lowerEmptyAsm(Call);
  IRBuilder<> B(&Call);
  SmallVector<Constraint, 8> All;
  readConstraints(Call, C, All);
  unsigned Extra =
      InlineAsm::Extra_IsConvergent |
      (getAsm(Call).hasSideEffects() ? InlineAsm::Extra_HasSideEffects : 0);
  if (StringRef(getAsm(Call).getConstraintString()).contains("~{memory}"))
    Extra |= InlineAsm::Extra_MayLoad | InlineAsm::Extra_MayStore;
  SmallVector<Value *, 16> Args = {B.getInt32(keepText(Call)),
                                   B.getInt32(Extra)};
  unsigned Words = 0;
  for (auto [Operand, Ty, Input] : All) {
    Args.push_back(B.getInt32(bit_cast<uint32_t>(Operand)));
    if (!Input)
      Words += Operand.Words;
    else if (Operand.Kind == unsigned(InlineAsm::Kind::Imm))
      Args.push_back(B.CreateIntCast(
          B.CreateBitCast(Input, B.getIntNTy(Ty->getPrimitiveSizeInBits())),
          B.getInt64Ty(), !Ty->isIntegerTy(1)));
    else
      append_range(
          Args, toWords(B, Ty->isIntegerTy(1) ? ballot(B, Input, C) : Input));
  }

  Value *Results = perform(
      B, ASSEMBLY,
      Words ? ArrayType::get(B.getInt32Ty(), Words) : B.getVoidTy(), Args);
  Value *Whole = PoisonValue::get(Words ? Call.getType() : B.getInt1Ty());
  for (unsigned Next = 0, Index = 0; Next != Words; ++Index) {
    auto [Operand, Ty, Input] = All[Index];
    SmallVector<Value *, 8> Own(Operand.Words);
    for (Value *&Word : Own) {
      Word = B.CreateExtractValue(Results, Next++);
      // This says that the lanes agree, and costs no instruction.
      if (!Operand.IsVector)
        Word = perform(B, V_READFIRSTLANE_B32, B.getInt32Ty(), Word);
    }
    Value *Output =
        Ty->isIntegerTy(1)
            ? getOwnBit(B, fromWords(B, Own, B.getIntNTy(C.WaveSize)), C)
            : fromWords(B, Own, Ty);
    Whole = Call.getType()->isStructTy()
                ? B.CreateInsertValue(Whole, Output, Index)
                : Output;
  }
  if (Words)
    Call.replaceAllUsesWith(Whole);
  Call.eraseFromParent();
}
