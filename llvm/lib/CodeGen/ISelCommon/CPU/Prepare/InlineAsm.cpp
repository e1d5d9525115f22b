// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Settles inline assembly's constraints in IR. Afterwards each operand is an
// immediate ("i"), an indirect memory operand, or a direct operand with the
// type of its registers, and no selector has a choice to make or an error to
// report.

#include "llvm/IR/InlineAsm.h"
#include "../../IR/Prepare.h"
#include "InlineAsm.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/ISelCommon/CPU/CPUTargetLowering.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/Support/Regex.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::isel;

std::optional<MachineOperand> isel::getAsmImmediate(const Value *V,
                                                    const DataLayout &DL) {
  if (const auto *Int = dyn_cast<ConstantInt>(V)) {
    if (Int->getBitWidth() > 64)
      return std::nullopt;
    return MachineOperand::CreateImm(Int->getBitWidth() == 1
                                         ? int64_t(Int->getZExtValue())
                                         : Int->getSExtValue());
  }
  if (!isa<Constant>(V) || !V->getType()->isPointerTy())
    return std::nullopt;
  APInt Offset(DL.getIndexTypeSizeInBits(V->getType()), 0);
  V = V->stripAndAccumulateConstantOffsets(DL, Offset, true);
  if (const auto *Global = dyn_cast<GlobalValue>(V))
    return MachineOperand::CreateGA(Global, Offset.getSExtValue());
  if (const auto *Block = dyn_cast<BlockAddress>(V))
    return MachineOperand::CreateBA(Block, Offset.getSExtValue());
  return std::nullopt;
}

namespace {

class Normalizer {
public:
  Normalizer(CallBase &Call, const CPUTargetLowering &TLI)
      : Call(Call), Asm(*cast<InlineAsm>(Call.getCalledOperand())), TLI(TLI),
        TRI(TLI.getTargetMachine()
                .getSubtargetImpl(*Call.getFunction())
                ->getRegisterInfo()),
        DL(Call.getDataLayout()), B(&Call) {}

  std::string run();

private:
  /// A register output, and the memory that it is stored to, if any.
  struct Output {
    Type *Original;
    Value *Pointer;
  };

  bool addOutput(const InlineAsm::ConstraintInfo &Info);
  bool addInput(const InlineAsm::ConstraintInfo &Info);
  void addMemory(StringRef Prefix, Value *Pointer, Type *Ty);
  Type *getRegisterType(StringRef Code, Type *Ty) const;
  bool isImmediate(StringRef Code, const Value *V) const;
  bool canMeet(const InlineAsm::ConstraintInfoVector &Infos) const;
  InlineAsm::ConstraintInfoVector chooseAlternative() const;
  bool namesBothWords(const InlineAsm::ConstraintInfo &Info) const;
  std::string pin(const InlineAsm::ConstraintInfo &Info, StringRef Code,
                  Type *Ty);
  void replaceCall();

  CallBase &Call;
  const InlineAsm &Asm;
  const CPUTargetLowering &TLI;
  const TargetRegisterInfo *TRI;
  const DataLayout &DL;
  IRBuilder<> B;
  unsigned ArgNo = 0, ResultNo = 0, PairsTaken = 0;

  SmallVector<std::string, 8> Codes;
  SmallVector<Value *, 8> Args;
  SmallVector<std::pair<unsigned, Type *>, 4> Pointees;
  SmallVector<Type *, 4> Results;
  SmallVector<Output, 4> Outputs;
  /// By operand number, the type of each output that is in registers.
  SmallDenseMap<unsigned, Type *> OutputTypes;
  /// The same for the address of each that is in memory.
  SmallDenseMap<unsigned, Value *> OutputPointers;
};

} // namespace

/// The type that a value of type \p Ty has in the registers of \p Code.
Type *Normalizer::getRegisterType(StringRef Code, Type *Ty) const {
  TargetLowering::ConstraintType Kind = TLI.getConstraintType(Code);
  if (Kind != TargetLowering::C_Register &&
      Kind != TargetLowering::C_RegisterClass)
    return nullptr;
  if (Type *Wide = TLI.getWideAsmType(Code, Ty))
    return Wide;
  uint64_t Bits = DL.getTypeSizeInBits(Ty);
  if (Bits == 0 || Bits > (TLI.hasVectorUnit() ? 128 : 64))
    return nullptr;
  MVT Integer = Bits > 32 ? MVT::i64 : MVT::i32;
  auto [Named, Class] = TLI.getRegForInlineAsmConstraint(
      TRI, Code, Bits > 64 ? MVT::v2f64 : Integer);
  if (!Class)
    return nullptr;
  MVT VT = *TRI->legalclasstypes_begin(*Class);
  if (VT.isInteger())
    VT = Integer;
  if (VT.getSizeInBits() < Bits || (VT.isVector() && !TLI.isTypeLegal(VT)))
    return nullptr;
  unsigned Count = TLI.getNumRegisters(Ty->getContext(), VT);
  if (Named && Class->end() - find(*Class, Named) < Count)
    return nullptr;
  return EVT(VT).getTypeForEVT(Ty->getContext());
}

bool Normalizer::isImmediate(StringRef Code, const Value *V) const {
  std::optional<MachineOperand> Op = getAsmImmediate(V, DL);
  if (!Op)
    return false;
  if (Code == "i" || Code == "X")
    return true;
  if (!Op->isImm())
    return Code == "s";
  return Code == "n" || TLI.isValidAsmImmediate(Code, Op->getImm());
}

/// An access leaves the second word of the operand in hand implied if its
/// address follows the first.
bool Normalizer::namesBothWords(const InlineAsm::ConstraintInfo &Info) const {
  std::string Numbers = utostr(Codes.size());
  if (Info.hasMatchingInput())
    Numbers += "|" + itostr(Info.MatchingInput);
  Regex Alone("\\$(" + Numbers + ") *, *\\[");
  return !Alone.match(Asm.getAsmString());
}

/// Names a pair for a doubleword, while there is one that the assembly does not
/// name itself. Returns nothing if the operand cannot do without.
std::string Normalizer::pin(const InlineAsm::ConstraintInfo &Info,
                            StringRef Code, Type *Ty) {
  // A caret keeps two letters from being read as two alternatives.
  if (Code.size() == 2 && isAlpha(Code[0]))
    return ("^" + Code).str();
  if ((Code != "r" && Code != "l") || !Ty->isIntegerTy(64))
    return Code.str();
  bool NamesBoth = namesBothWords(Info);
  ArrayRef<MCPhysReg> Pairs = TLI.getAsmPairs(NamesBoth);
  while (PairsTaken < Pairs.size()) {
    MCPhysReg First = Pairs[PairsTaken++];
    if (none_of(Asm.ParseConstraints(), [&](const auto &Other) {
          return any_of(Other.Codes, [&](StringRef Own) {
            unsigned Named =
                Own[0] == '{'
                    ? TLI.getRegForInlineAsmConstraint(TRI, Own, MVT::Other)
                          .first
                    : 0;
            return Named + 1 >= First && Named <= First + 1U;
          });
        }))
      return "{" + TRI->getRegAsmName(First).lower() + "}";
  }
  return NamesBoth || Pairs.empty() ? Code.str() : "";
}

static bool takesMemory(const InlineAsm::ConstraintInfo &Info,
                        const CPUTargetLowering &TLI) {
  return any_of(Info.Codes, [&](StringRef Code) {
    return Code == "X" ||
           TLI.getConstraintType(Code) == TargetLowering::C_Memory;
  });
}

void Normalizer::addMemory(StringRef Prefix, Value *Pointer, Type *Ty) {
  Codes.push_back((Prefix + "*m").str());
  Pointees.emplace_back(Args.size(), Ty);
  Args.push_back(Pointer);
}

/// "X" takes anything, and "p" an address in a register.
static StringRef asRegisterCode(StringRef Code) {
  return Code == "X" || Code == "p" ? "r" : Code;
}

bool Normalizer::addOutput(const InlineAsm::ConstraintInfo &Info) {
  Value *Pointer = nullptr;
  Type *Ty = Call.getType();
  if (Info.isIndirect) {
    Ty = Call.getParamElementType(ArgNo);
    Pointer = Call.getArgOperand(ArgNo++);
  } else if (Ty->isStructTy()) {
    Ty = Ty->getStructElementType(ResultNo++);
  }
  for (StringRef Code : map_range(Info.Codes, asRegisterCode)) {
    if (Type *RegisterTy = getRegisterType(Code, Ty)) {
      std::string Place = pin(Info, Code, RegisterTy);
      if (Place.empty())
        continue;
      OutputTypes[Codes.size()] = RegisterTy;
      Codes.push_back((Info.isEarlyClobber ? "=&" : "=") + Place);
      Results.push_back(RegisterTy);
      Outputs.push_back({Ty, Pointer});
      return true;
    }
  }
  if (!Pointer || !takesMemory(Info, TLI))
    return false;
  OutputPointers[Codes.size()] = Pointer;
  addMemory("=", Pointer, Ty);
  return true;
}

bool Normalizer::addInput(const InlineAsm::ConstraintInfo &Info) {
  Value *V = Call.getArgOperand(ArgNo);
  Type *Ty = Info.isIndirect ? Call.getParamElementType(ArgNo) : V->getType();
  ++ArgNo;
  if (Info.isIndirect && takesMemory(Info, TLI)) {
    addMemory("", V, Ty);
    return true;
  }
  if (Info.isIndirect)
    V = B.CreateLoad(Ty, V);

  if (any_of(Info.Codes, [&](StringRef C) { return isImmediate(C, V); })) {
    Codes.emplace_back("i");
    // The legalizer would make instructions of any other form of address.
    if (MachineOperand Op = *getAsmImmediate(V, DL); Op.isGlobal())
      V = B.CreatePtrAdd(const_cast<GlobalValue *>(Op.getGlobal()),
                         B.getInt32(Op.getOffset()));
    Args.push_back(V);
    return true;
  }
  for (StringRef Code : map_range(Info.Codes, asRegisterCode)) {
    unsigned Tied = 0;
    bool IsTied = !Code.getAsInteger(10, Tied);
    if (Value *Pointer = IsTied ? OutputPointers.lookup(Tied) : nullptr) {
      B.CreateAlignedStore(V, Pointer, Align(1));
      addMemory("", Pointer, Ty);
      return true;
    }
    Type *RegisterTy =
        IsTied ? OutputTypes.lookup(Tied) : getRegisterType(Code, Ty);
    if (std::string Place = RegisterTy ? pin(Info, Code, RegisterTy) : "";
        !Place.empty()) {
      Codes.push_back(Place);
      Args.push_back(repack(B, V, RegisterTy));
      return true;
    }
  }
  if (!takesMemory(Info, TLI))
    return false;
  Value *Slot =
      createTemporary(*Call.getFunction(), Ty, DL.getPrefTypeAlign(Ty));
  B.CreateStore(V, Slot);
  addMemory("", Slot, Ty);
  return true;
}

void Normalizer::replaceCall() {
  Type *ResultTy = Results.empty() ? B.getVoidTy()
                   : Results.size() == 1
                       ? Results[0]
                       : StructType::get(B.getContext(), Results);
  auto Types =
      to_vector(map_range(Args, [](Value *V) { return V->getType(); }));
  StringRef Text = Asm.getAsmString();
  CallInst *New = B.CreateCall(
      InlineAsm::get(FunctionType::get(ResultTy, Types, false),
                     Text.trim().empty() ? "" : Text, join(Codes, ","),
                     Asm.hasSideEffects(), Asm.isAlignStack()),
      Args);
  New->copyMetadata(Call, B.getContext().getMDKindID("srcloc"));
  New->setDoesNotThrow();
  for (auto [I, Ty] : Pointees)
    New->addParamAttr(
        I, Attribute::get(B.getContext(), Attribute::ElementType, Ty));

  Value *Result =
      Call.getType()->isVoidTy() ? nullptr : PoisonValue::get(Call.getType());
  unsigned Member = 0;
  for (auto [I, Out] : enumerate(Outputs)) {
    Value *V = Results.size() == 1 ? New : B.CreateExtractValue(New, I);
    V = repack(B, V, Out.Original);
    if (Out.Pointer)
      B.CreateAlignedStore(V, Out.Pointer, Align(1));
    else if (Call.getType()->isStructTy())
      Result = B.CreateInsertValue(Result, V, Member++);
    else
      Result = V;
  }
  if (Result)
    Call.replaceAllUsesWith(Result);

  // What gets here as a terminator can neither jump nor throw.
  if (Call.isTerminator()) {
    for (unsigned I = 1; I != Call.getNumSuccessors(); ++I)
      Call.getSuccessor(I)->removePredecessor(Call.getParent(), true);
    B.CreateBr(Call.getSuccessor(0));
  }
  Call.eraseFromParent();
}

bool Normalizer::canMeet(const InlineAsm::ConstraintInfoVector &Infos) const {
  unsigned Arg = 0, Member = 0;
  return all_of(Infos, [&](const InlineAsm::ConstraintInfo &Info) {
    if (Info.Type == InlineAsm::isClobber || Info.Type == InlineAsm::isLabel)
      return true;
    const Value *V = Info.hasArg() ? Call.getArgOperand(Arg++) : nullptr;
    Type *Ty = Info.isIndirect ? Call.getParamElementType(Arg - 1)
               : V             ? V->getType()
               : Call.getType()->isStructTy()
                   ? Call.getType()->getStructElementType(Member++)
                   : Call.getType();
    return (V && takesMemory(Info, TLI)) ||
           any_of(Info.Codes, [&](StringRef Code) {
             return isDigit(Code[0]) ||
                    getRegisterType(asRegisterCode(Code), Ty) ||
                    (V && !Info.isIndirect && isImmediate(Code, V));
           });
  });
}

/// The constraints of the first alternative that suits every operand. If none
/// does, the first will show why.
InlineAsm::ConstraintInfoVector Normalizer::chooseAlternative() const {
  InlineAsm::ConstraintInfoVector Infos = Asm.ParseConstraints();
  size_t Count = 0;
  for (const InlineAsm::ConstraintInfo &Info : Infos)
    Count = std::max(Count, Info.multipleAlternatives.size());
  for (size_t Index = 0; Count && Index <= Count; ++Index) {
    for (InlineAsm::ConstraintInfo &Info : Infos)
      Info.selectAlternative(Index % Count);
    if (canMeet(Infos))
      break;
  }
  return Infos;
}

std::string Normalizer::run() {
  for (const InlineAsm::ConstraintInfo &Info : chooseAlternative()) {
    if (Info.Type == InlineAsm::isClobber)
      Codes.push_back("~" + Info.Codes.front());
    else if (Info.Type != InlineAsm::isLabel &&
             !(Info.Type == InlineAsm::isOutput ? addOutput(Info)
                                                : addInput(Info)))
      return "operand " + utostr(Codes.size()) +
             " of inline assembly cannot meet the constraint '" +
             join(Info.Codes, "") + "'";
  }
  replaceCall();
  return {};
}

std::string isel::normalizeInlineAsm(CallBase &Call,
                                     const CPUTargetLowering &TLI) {
  bool Jumps =
      isa<CallBrInst>(Call) &&
      !StringRef(cast<InlineAsm>(Call.getCalledOperand())->getAsmString())
           .trim()
           .empty();
  return Normalizer(Jumps ? lowerAsmGoto(cast<CallBrInst>(Call), TLI) : Call,
                    TLI)
      .run();
}
