// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Turns inline assembly into a marker, whose operands are words.

#include "AMDGPURegisterInfo.h"
#include "MCTargetDesc/AMDGPUSyntax.h"
#include "Prepare/AMDGPUPrepare.h"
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
  /// Where the operand is, if the constraint lets it stay in memory.
  Value *Address = nullptr;

  bool isInput() const {
    return Operand.Kind == unsigned(InlineAsm::Kind::RegUse) ||
           Operand.Kind == unsigned(InlineAsm::Kind::Imm);
  }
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
  bool IsAccumulator = Name.consume_front("a"),
       IsVector = IsAccumulator || Name.consume_front("v");
  auto [From, To] = Name.drop_front(!IsVector).trim("[]").split(':');
  unsigned First, Last;
  if ((!IsVector && !Name.starts_with("s")) || !to_integer(From, First, 10) ||
      !to_integer(To.empty() ? From : To, Last, 10) || Last < First ||
      Last > (IsVector ? 255 : 101))
    return {0, 0};
  return {(IsAccumulator ? FirstAccumulator : IsVector * FirstVector) + First,
          Last - First + 1};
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
                  bool TakesMemory, ArrayRef<Constraint> Earlier,
                  const DataLayout &DL, const Chip &C) {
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
  if (Words > 32)
    return false;
  Op.Words = Words;
  // A scalar register keeps only one lane's value, so it is the last choice.
  bool TakesVector =
      !Own.Ty->isIntegerTy(1) &&
      (is_contained(Codes, "v") || (TakesMemory && is_contained(Codes, "r")));
  for (StringRef Code : Codes) {
    if (TakesVector && (Code == "s" || Code == "r"))
      Code = "v";
    if (unsigned Output; to_integer(Code, Output) && Output < Earlier.size() &&
                         Earlier[Output].Operand.Words == Words) {
      Op.IsVector = Earlier[Output].Operand.IsVector;
      Op.IsAccumulator = Earlier[Output].Operand.IsAccumulator;
      Op.Reg = Earlier[Output].Operand.Reg;
      Op.Tied = Op.Reg ? 0 : Output + 1;
      return true;
    }
    auto [First, Count] =
        Code.starts_with("{") ? readRegister(Code, C.Gen) : std::pair(0U, 0U);
    Op.IsAccumulator = Code == "a" || First >= FirstAccumulator;
    Op.IsVector = Code == "v" || First >= FirstVector || Op.IsAccumulator;
    const TargetRegisterClass &Class =
        Op.IsAccumulator
            ? *getAccumulatorClass(32 * Words)
            : *getClass(Op.IsVector, 32 * std::max<unsigned>(Words, 1));
    if (getClassWords(Class.getID()) != Words ||
        (Op.IsAccumulator && !C.HasAccumulators))
      continue;
    if (Op.IsVector && Own.Ty->isIntegerTy(1))
      continue;
    if (is_contained({"v", "s", "r", "a"}, Code))
      return true;
    for (MCPhysReg Reg : Class)
      if (Count >= Words && getRegisterNumber(Reg) == First)
        Op.Reg = Reg;
    if (Op.Reg)
      return true;
  }
  return false;
}

/// An operand that lists no alternatives has the same codes in each.
static ArrayRef<std::string> getCodes(const InlineAsm::ConstraintInfo &Info,
                                      size_t Alternative) {
  if (!Info.isMultipleAlternative)
    return Info.Codes;
  const auto &All = Info.multipleAlternatives;
  return All[std::min(Alternative, All.size() - 1)].Codes;
}

/// The codes of all its alternatives.
static SmallVector<std::string, 4>
getAllCodes(const InlineAsm::ConstraintInfo &Info) {
  SmallVector<std::string, 4> Codes(Info.Codes.begin(), Info.Codes.end());
  for (const InlineAsm::SubConstraintInfo &Part : Info.multipleAlternatives)
    append_range(Codes, Part.Codes);
  return Codes;
}

/// The operands before they have places, one for each constraint.
static SmallVector<Constraint, 8>
listOperands(const CallBase &Call, ArrayRef<InlineAsm::ConstraintInfo> Infos) {
  SmallVector<Constraint, 8> All;
  unsigned Args = 0, Results = 0;
  for (const InlineAsm::ConstraintInfo &Info : Infos) {
    Constraint &Own = All.emplace_back();
    Own.Operand.Kind =
        unsigned(Info.Type == InlineAsm::isClobber ? InlineAsm::Kind::Clobber
                 : Info.Type == InlineAsm::isInput ? InlineAsm::Kind::RegUse
                 : Info.isEarlyClobber ? InlineAsm::Kind::RegDefEarlyClobber
                                       : InlineAsm::Kind::RegDef);
    if (Info.isIndirect) {
      Own.Ty = Call.getParamElementType(Args);
      Own.Address = Call.getArgOperand(Args++);
    } else if (Info.Type == InlineAsm::isInput) {
      Own.Input = Call.getArgOperand(Args++);
      Own.Ty = Own.Input->getType();
    } else if (Info.Type == InlineAsm::isOutput) {
      Own.Ty = Call.getType()->isStructTy()
                   ? Call.getType()->getStructElementType(Results++)
                   : Call.getType();
    }
  }
  return All;
}

/// Returns the constraint that cannot be met, if any.
static std::string readAlternative(const CallBase &Call,
                                   ArrayRef<InlineAsm::ConstraintInfo> Infos,
                                   size_t Alternative, const Chip &C,
                                   SmallVectorImpl<Constraint> &All) {
  for (auto [Info, Own] : zip_equal(Infos, listOperands(Call, Infos))) {
    ArrayRef<std::string> Codes = getCodes(Info, Alternative);
    if (Codes.empty())
      return ",";
    if (Info.Type == InlineAsm::isClobber) {
      auto [First, Count] = readRegister(Codes[0], C.Gen);
      Own.Operand.IsAccumulator = First >= FirstAccumulator;
      if (Own.Operand.IsAccumulator && !C.HasAccumulators)
        continue;
      for (unsigned Number = First; Number != First + Count; ++Number) {
        Own.Operand.Reg = findRegister(Number);
        All.push_back(Own);
      }
      continue;
    }
    if (!Own.Ty || !place(Own, Codes, is_contained(getAllCodes(Info), "m"), All,
                          Call.getDataLayout(), C))
      return Codes[0];
    All.push_back(Own);
  }
  return {};
}

/// Takes the first of the alternatives with the fewest scalar registers.
/// Returns a constraint that cannot be met, if there is none.
static std::string readConstraints(const CallBase &Call, const Chip &C,
                                   SmallVectorImpl<Constraint> &Best) {
  InlineAsm::ConstraintInfoVector Infos = getAsm(Call).ParseConstraints();
  size_t Alternatives = 1;
  for (const InlineAsm::ConstraintInfo &Info : Infos)
    Alternatives = std::max(Alternatives, Info.multipleAlternatives.size());
  std::string Unmet;
  std::optional<ptrdiff_t> Fewest;
  for (size_t Alternative = 0; Alternative != Alternatives; ++Alternative) {
    SmallVector<Constraint, 8> All;
    Unmet = readAlternative(Call, Infos, Alternative, C, All);
    ptrdiff_t Scalars = count_if(All, [](const Constraint &Own) {
      return Own.Operand.Words && !Own.Operand.IsVector;
    });
    if (Unmet.empty() && (!Fewest || Scalars < *Fewest)) {
      Fewest = Scalars;
      Best = std::move(All);
    }
  }
  return Fewest ? "" : Unmet;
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
    Words += Own.isInput() ? 0 : Own.Operand.Words;
  return Words > 256 ? "inline assembly with so many outputs" : "";
}

static Value *readOperand(IRBuilderBase &B, const Constraint &Own) {
  return Own.Address ? B.CreateAlignedLoad(Own.Ty, Own.Address, Align(1))
                     : Own.Input;
}

/// Replaces \p Call, given the value of each output. Null leaves one as it is.
static void replaceAsm(IRBuilderBase &B, CallInst &Call,
                       ArrayRef<Constraint> All, ArrayRef<Value *> Outputs) {
  Value *Whole = nullptr;
  unsigned Results = 0;
  for (auto [Own, Given] : zip(All, Outputs)) {
    if (Own.Address) {
      if (Given)
        B.CreateAlignedStore(Given, Own.Address, Align(1));
      continue;
    }
    Value *Output = Given ? Given : Constant::getNullValue(Own.Ty);
    Whole = Call.getType()->isStructTy()
                ? B.CreateInsertValue(Whole ? Whole
                                            : PoisonValue::get(Call.getType()),
                                      Output, Results++)
                : Output;
  }
  if (Whole)
    Call.replaceAllUsesWith(Whole);
  Call.eraseFromParent();
}

/// Empty assembly gives each output the input that is tied to it.
static void lowerEmptyAsm(CallInst &Call) {
  IRBuilder<> B(&Call);
  InlineAsm::ConstraintInfoVector Infos = getAsm(Call).ParseConstraints();
  SmallVector<Constraint, 8> All = listOperands(Call, Infos);
  SmallVector<Value *, 2> Outputs(
      count_if(Infos, [](const InlineAsm::ConstraintInfo &Info) {
        return Info.Type == InlineAsm::isOutput;
      }));
  for (auto [Info, Own] : zip_equal(Infos, All)) {
    for (StringRef Code : getAllCodes(Info)) {
      unsigned Index = 0;
      if (!to_integer(Code, Index) || Index >= Outputs.size() || Outputs[Index])
        continue;
      Value *Tied = readOperand(B, Own);
      if (Type *Wanted = All[Index].Ty; Tied->getType() != Wanted) {
        SmallVector<Value *, 8> Words = toWords(B, Tied);
        Words.resize(
            divideCeil(Call.getDataLayout().getTypeSizeInBits(Wanted), 32),
            B.getInt32(0));
        Tied = fromWords(B, Words, Wanted);
      }
      Outputs[Index] = Tied;
    }
  }
  if (Call.mayWriteToMemory())
    B.CreateFence(AtomicOrdering::SequentiallyConsistent,
                  SyncScope::SingleThread);
  replaceAsm(B, Call, All, Outputs);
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
  for (const Constraint &Own : All) {
    AsmOperand Operand = Own.Operand;
    if (Operand.IsAccumulator)
      Call.getFunction()->addFnAttr(NamesAccumulators);
    Type *Ty = Own.Ty;
    Value *Input = Own.isInput() ? readOperand(B, Own) : nullptr;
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
  SmallVector<Value *, 4> Outputs;
  for (unsigned Next = 0; Next != Words;) {
    auto [Operand, Ty, Input, Address] = All[Outputs.size()];
    SmallVector<Value *, 8> Own(Operand.Words);
    for (Value *&Word : Own) {
      Word = B.CreateExtractValue(Results, Next++);
      // This says that the lanes agree, and costs no instruction.
      if (!Operand.IsVector)
        Word = perform(B, V_READFIRSTLANE_B32, B.getInt32Ty(), Word);
    }
    Outputs.push_back(
        Ty->isIntegerTy(1)
            ? getOwnBit(B, fromWords(B, Own, B.getIntNTy(C.WaveSize)), C)
            : fromWords(B, Own, Ty));
  }
  replaceAsm(B, Call, All, Outputs);
}
