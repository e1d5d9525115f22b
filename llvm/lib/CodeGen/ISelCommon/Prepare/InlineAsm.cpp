// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Settles inline assembly's constraints in IR. Afterwards each operand is an
// immediate ("i"), an indirect memory operand, or a direct operand with the
// type of its registers, and no selector has a choice to make or an error to
// report.

#include "llvm/IR/InlineAsm.h"
#include "Prepare.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/ISelCommon/CommonTargetLowering.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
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
  Normalizer(CallBase &Call, const CommonTargetLowering &TLI)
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
  bool addMemory(const InlineAsm::ConstraintInfo &Info, StringRef Prefix,
                 Value *Pointer, Type *Ty);
  Type *getRegisterType(StringRef Code, Type *Ty) const;
  bool isImmediate(StringRef Code, const Value *V) const;
  std::string pin(StringRef Code, Type *Ty);
  void replaceCall();

  CallBase &Call;
  const InlineAsm &Asm;
  const CommonTargetLowering &TLI;
  const TargetRegisterInfo *TRI;
  const DataLayout &DL;
  IRBuilder<> B;
  unsigned ArgNo = 0, ResultNo = 0;
  ArrayRef<MCPhysReg> Pairs = TLI.getAsmPairs();

  SmallVector<std::string, 8> Codes;
  SmallVector<Value *, 8> Args;
  SmallVector<std::pair<unsigned, Type *>, 4> Pointees;
  SmallVector<Type *, 4> Results;
  SmallVector<Output, 4> Outputs;
  /// By operand number, the type of each output that is in registers.
  SmallDenseMap<unsigned, Type *> OutputTypes;
};

} // namespace

/// The type that a value of type \p Ty has in the registers of \p Code.
Type *Normalizer::getRegisterType(StringRef Code, Type *Ty) const {
  TargetLowering::ConstraintType Kind = TLI.getConstraintType(Code);
  if (Kind != TargetLowering::C_Register &&
      Kind != TargetLowering::C_RegisterClass)
    return nullptr;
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

/// Names a pair for a doubleword, while there is one that the assembly does not
/// name itself.
std::string Normalizer::pin(StringRef Code, Type *Ty) {
  while (Code == "r" && Ty->isIntegerTy(64) && !Pairs.empty()) {
    MCPhysReg First = Pairs.front();
    Pairs = Pairs.drop_front();
    if (none_of(Asm.ParseConstraints(),
                [&](const InlineAsm::ConstraintInfo &Info) {
                  unsigned Named = Info.Codes[0][0] == '{'
                                       ? TLI.getRegForInlineAsmConstraint(
                                                TRI, Info.Codes[0], MVT::Other)
                                             .first
                                       : 0;
                  return Named + 1 >= First && Named <= First + 1U;
                }))
      return "{" + TRI->getRegAsmName(First).lower() + "}";
  }
  return Code.str();
}

bool Normalizer::addMemory(const InlineAsm::ConstraintInfo &Info,
                           StringRef Prefix, Value *Pointer, Type *Ty) {
  if (none_of(Info.Codes, [&](StringRef Code) {
        return Code == "X" ||
               TLI.getConstraintType(Code) == TargetLowering::C_Memory;
      }))
    return false;
  Codes.push_back((Prefix + "*m").str());
  Pointees.emplace_back(Args.size(), Ty);
  Args.push_back(Pointer);
  return true;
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
      OutputTypes[Codes.size()] = RegisterTy;
      Codes.push_back((Info.isEarlyClobber ? "=&" : "=") +
                      pin(Code, RegisterTy));
      Results.push_back(RegisterTy);
      Outputs.push_back({Ty, Pointer});
      return true;
    }
  }
  return Pointer && addMemory(Info, "=", Pointer, Ty);
}

bool Normalizer::addInput(const InlineAsm::ConstraintInfo &Info) {
  Value *V = Call.getArgOperand(ArgNo);
  Type *Ty = Info.isIndirect ? Call.getParamElementType(ArgNo) : V->getType();
  ++ArgNo;
  if (Info.isIndirect && addMemory(Info, "", V, Ty))
    return true;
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
    if (Type *RegisterTy = Code.getAsInteger(10, Tied)
                               ? getRegisterType(Code, Ty)
                               : OutputTypes.lookup(Tied)) {
      Codes.push_back(pin(Code, RegisterTy));
      Args.push_back(repack(B, V, RegisterTy));
      return true;
    }
  }
  Value *Slot =
      createTemporary(*Call.getFunction(), Ty, DL.getPrefTypeAlign(Ty));
  B.CreateStore(V, Slot);
  return addMemory(Info, "", Slot, Ty);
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

std::string Normalizer::run() {
  for (InlineAsm::ConstraintInfo &Info : Asm.ParseConstraints()) {
    // Of several alternatives, the first is as good as any.
    Info.selectAlternative(0);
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
                                     const CommonTargetLowering &TLI) {
  bool Jumps =
      isa<CallBrInst>(Call) &&
      !StringRef(cast<InlineAsm>(Call.getCalledOperand())->getAsmString())
           .trim()
           .empty();
  return Normalizer(Jumps ? lowerAsmGoto(cast<CallBrInst>(Call), TLI) : Call,
                    TLI)
      .run();
}
