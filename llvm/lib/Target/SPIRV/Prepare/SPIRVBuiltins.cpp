// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Recognizes OpenCL C's built-in functions, and hands each call to its routine.

#include "Prepare/SPIRVBuiltins.h"
#include "Prepare/SPIRVPrepare.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::SPIRV;

namespace {

struct Builtin {
  StringLiteral Name;
  Lowering How;
  unsigned Argument;
};

#define GET_Builtins_IMPL
#include "SPIRVGenTables.inc"

} // namespace

static std::optional<StringRef> consumeIdentifier(StringRef &Text) {
  size_t Length = 0;
  if (Text.consumeInteger(10, Length) || Length > Text.size())
    return std::nullopt;
  StringRef Identifier = Text.take_front(Length);
  Text = Text.drop_front(Length);
  return Identifier;
}

static Type *getScalarType(StringRef Code, LLVMContext &Context) {
  if (Code.starts_with("Dh") || Code.starts_with("DF16_"))
    return Type::getHalfTy(Context);
  char Letter = Code.empty() ? 0 : Code[0];
  if (Letter == 'f' || Letter == 'd')
    return Letter == 'f' ? Type::getFloatTy(Context)
                         : Type::getDoubleTy(Context);
  for (auto [Size, Letters] :
       enumerate(ArrayRef<StringRef>{"cah", "st", "ij", "lm"}))
    if (Letters.contains(Letter))
      return Type::getIntNTy(Context, 8 << Size);
  return nullptr;
}

/// Reads the name and the first parameter, which is all that any overload
/// needs.
static std::optional<Prototype> parsePrototype(const Function &F) {
  StringRef Text = F.getName();
  if (!Text.consume_front("_Z"))
    return Text == "printf" || Text.starts_with("__")
               ? std::optional(Prototype{Text})
               : std::nullopt;
  std::optional<StringRef> Name = consumeIdentifier(Text);
  if (!Name)
    return std::nullopt;
  // Pointers, their qualifiers, and vendors' qualifiers such as address spaces.
  do
    Text = Text.ltrim("PKVr");
  while (Text.consume_front("U") && consumeIdentifier(Text));
  unsigned Lanes = 0;
  if (Text.consume_front("Dv") && !Text.consumeInteger(10, Lanes))
    Text.consume_front("_");
  Type *Element = getScalarType(Text, F.getContext());
  return Prototype{*Name, Element && StringRef("casil").contains(Text[0]),
                   Element && Lanes ? FixedVectorType::get(Element, Lanes)
                                    : Element};
}

static const Builtin *findBuiltin(StringRef Name) {
  SmallString<40> Key = Name;
  if (Name.consume_front("atom_"))
    Key = {"atomic_", Name};
  else if (Name.starts_with("atomic_") && Name.consume_back("_explicit"))
    Key = Name;
  const Builtin *Found = lookupBuiltin(Key);
  // The index ignores case.
  return Found && Found->Name == Key ? Found : nullptr;
}

/// A shader's is in its source, or comes from its host.
static Value *getGroupSize(MarkerBuilder &B, const Function &F) {
  std::optional<std::array<unsigned, 3>> Counts = getThreadCounts(F);
  Value *Sizes =
      Constant::getNullValue(FixedVectorType::get(B.getInt32Ty(), 3));
  for (unsigned Axis = 0; Axis != 3; ++Axis)
    Sizes = B.CreateInsertElement(
        Sizes,
        Counts ? B.getInt32((*Counts)[Axis])
               : B.specialize(FirstGroupSize + Axis, B.getInt32Ty(), 1),
        B.getInt32(Axis));
  return Sizes;
}

Value *BuiltinCall::lowerWorkItem(EnumerantId Variable) {
  if (B.IsShader && Variable == BuiltInSubgroupMaxSize)
    Variable = BuiltInSubgroupSize;
  if (Args.empty())
    return B.loadBuiltIn(Variable, Ty);
  Type *Shape = FixedVectorType::get(Ty, 3);
  Value *Axes =
      !B.IsShader
          ? B.loadBuiltIn(Variable, Shape)
          : B.CreateZExt(
                Variable == BuiltInWorkgroupSize
                    ? getGroupSize(B, *Call.getFunction())
                    : B.loadBuiltIn(Variable, Shape->getWithNewBitWidth(32)),
                Shape);
  // Past the last dimension, a size is 1 and an index is 0.
  Value *Beyond = ConstantInt::get(Ty, Name.ends_with("size") ||
                                           Variable == BuiltInNumWorkgroups);
  Value *Exists =
      B.CreateICmpULT(Args[0], ConstantInt::get(Args[0]->getType(), 3));
  if (auto *Known = dyn_cast<ConstantInt>(Exists))
    return Known->isOne() ? B.CreateExtractElement(Axes, Args[0]) : Beyond;
  Value *Axis = B.CreateSelect(Exists, Args[0],
                               Constant::getNullValue(Args[0]->getType()));
  return B.CreateSelect(Exists, B.CreateExtractElement(Axes, Axis), Beyond);
}

Value *BuiltinCall::lowerPrintf() {
  Inputs Operands;
  for (Value *Arg : Args)
    Operands.push_back(
        Arg->getType()->isPointerTy() ? B.typed(Arg, B.getInt8Ty()) : Arg);
  return B.markExtended(CL_printf, Ty, Operands);
}

Value *BuiltinCall::lowerSpecialized() {
  const auto *Number = dyn_cast<ConstantInt>(Args[0]);
  if (!Number || !isa<ConstantInt, ConstantFP>(Args.back()) ||
      !isValueType(Ty, B.IsShader) || Args.back()->getType() != Ty)
    return nullptr;
  Value *Bits =
      B.CreateBitCast(Args.back(), B.getIntNTy(Ty->getScalarSizeInBits()));
  return B.specialize(Number->getZExtValue(), Ty,
                      cast<ConstantInt>(Bits)->getZExtValue());
}

Value *BuiltinCall::lower(Lowering How, unsigned Argument) {
  if (Args.empty() && How != LowerWorkItem && How != LowerVote)
    return nullptr;
  bool TakesFloats = !Args.empty() && Args[0]->getType()->isFPOrFPVectorTy();
  bool TakesTwoFloats = TakesFloats && Args.size() == 2 &&
                        Args[0]->getType() == Args[1]->getType();
  switch (How) {
  case LowerWorkItem:
    return (Args.empty() ? Ty->getScalarType() : Ty)->isIntegerTy()
               ? lowerWorkItem(EnumerantId(Argument))
               : nullptr;
  case LowerExtended:
    return lowerExtended(EnumerantId(Argument));
  case LowerCompare:
    return TakesTwoFloats ? lowerRelation(B.CreateFCmp(
                                CmpInst::Predicate(Argument), Args[0], Args[1]))
                          : nullptr;
  case LowerClassify:
    return TakesFloats
               ? lowerRelation(B.mark(
                     Argument, CmpInst::makeCmpResultType(Args[0]->getType()),
                     {Args[0]}))
               : nullptr;
  case LowerReduce:
    return lowerReduction(Argument);
  case LowerDot:
    if (!TakesTwoFloats)
      return lowerPackedDot();
    return Args[0]->getType() == Ty ? B.CreateFMul(Args[0], Args[1])
                                    : B.mark(OpDot, Ty, {Args[0], Args[1]});
  case LowerPackedDot:
    return lowerPackedDot();
  case LowerBits:
    return lowerBits();
  case LowerSpecialized:
    return lowerSpecialized();
  case LowerBallot:
    return lowerBallot(Argument);
  case LowerBarrier:
    return lowerBarrier();
  case LowerFence:
    return lowerFence(Argument);
  case LowerAtomic:
    return lowerAtomic(Argument);
  case LowerAsyncCopy:
    return lowerAsyncCopy();
  case LowerWaitEvents:
    return B.mark(OpGroupWaitEvents, Ty,
                  {getGroupScope(), Args[0],
                   B.typed(Args.back(),
                           TargetExtType::get(B.getContext(), "spirv.Event"))});
  case LowerPrefetch:
    return Proto.Element
               ? B.markExtended(CL_prefetch, Ty,
                                {B.typed(Args[0], Proto.Element), Args.back()})
               : nullptr;
  case LowerPrintf:
    return Call.getFunctionType()->isVarArg() ? lowerPrintf() : nullptr;
  case LowerNarrow:
    return B.markPointer(
        OpGenericCastToPtrExplicit, B.getInt8Ty(), EnumerantId(Argument), Ty,
        {B.typed(Args[0], B.getInt8Ty()), EnumerantId(Argument)});
  case LowerGetFence:
    // CLK_LOCAL_MEM_FENCE is 1, and CLK_GLOBAL_MEM_FENCE is 2.
    return B.CreateLShr(
        B.mark(OpGenericPtrMemSemantics, Ty, B.typed(Args[0], B.getInt8Ty())),
        Log2_32(SemanticsWorkgroupMemory));
  case LowerVote:
    return lowerVote(Argument);
  case LowerCollective:
    return lowerCollective(Argument);
  case LowerScan:
    return lowerScan(Argument);
  case LowerSampler:
    return lowerSampler();
  case LowerReadImage:
    return getImageType() && Args.size() > 1 ? lowerReadImage() : nullptr;
  case LowerWriteImage:
    return getImageType() && Args.size() > 2 ? lowerWriteImage() : nullptr;
  case LowerImageSize:
    return getImageType() ? lowerImageSize(Argument) : nullptr;
  case LowerImageQuery:
    return getImageType() ? lowerImageQuery(Argument) : nullptr;
  }
  llvm_unreachable("every lowering has its case");
}

/// The rest are for a library to write, in terms of these.
static bool suitsShaders(const Builtin *Row) {
  if (!Row)
    return false;
  switch (Row->How) {
  case LowerWorkItem:
    return !is_contained({BuiltInWorkDim, BuiltInGlobalSize,
                          BuiltInGlobalInvocationId, BuiltInGlobalOffset,
                          BuiltInGlobalLinearId, BuiltInEnqueuedWorkgroupSize,
                          BuiltInLocalInvocationIndex, BuiltInSubgroupSize,
                          BuiltInNumEnqueuedSubgroups},
                         Row->Argument);
  case LowerVote:
  case LowerCollective:
  case LowerScan:
    return lookupInstrNeed(Row->Argument)->Capability != CapabilityGroups;
  default:
    return is_contained({LowerBarrier, LowerFence, LowerAtomic, LowerBallot,
                         LowerBits, LowerPackedDot, LowerDot, LowerSpecialized},
                        Row->How);
  }
}

static void lowerCalls(MarkerBuilder &B, Function &Callee) {
  std::optional<Prototype> Proto = parsePrototype(Callee);
  if (!Proto)
    return;
  const Builtin *Row = findBuiltin(Proto->Name);
  if (B.IsShader && (!suitsShaders(Row) ||
                     any_of(Callee.getFunctionType()->subtypes(), [](Type *Ty) {
                       return Ty->isVectorTy() &&
                              !isValueType(Ty, /*IsShader=*/true);
                     })))
    return;
  bool IsTooNew =
      Row &&
      is_contained({LowerVote, LowerCollective, LowerScan, LowerBallot},
                   Row->How) &&
      lookupInstrNeed(Row->Argument)->Capability != CapabilityGroups &&
      B.MinorVersion < 3;
  for (User *U : make_early_inc_range(Callee.users())) {
    auto *Call = dyn_cast<CallInst>(U);
    if (!Call)
      continue;
    if (IsTooNew)
      return refuse(*Call, Proto->Name + " before SPIR-V 1.3");
    B.SetInsertPoint(Call);
    BuiltinCall Lowerer(B, *Call, *Proto);
    if (Value *Result = Row ? Lowerer.lower(Row->How, Row->Argument)
                            : Lowerer.lowerByName())
      replace(*Call, Result);
    else if (Row && Row->How == LowerSpecialized)
      return refuse(*Call, "a specialization constant whose number or value is "
                           "no constant scalar");
    else if (Proto->Name.starts_with("sub_group_clustered_"))
      return refuse(*Call, "a cluster whose size is not constant");
  }
}

void SPIRV::lowerBuiltins(MarkerBuilder &B) {
  for (Function &F : B.M)
    if (F.isDeclaration())
      lowerCalls(B, F);
}
