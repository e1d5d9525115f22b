// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// OpenCL's printf. A call appends its format's number and its arguments to a
// buffer, and the runtime finds the formats in the metadata.

#include "Prepare/AMDGPUPrepare.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/CodeGen/ISelCommon/IR/Refusals.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace AMDGPU;

/// The letter that ends each conversion.
static SmallString<8> listConversions(StringRef Format) {
  SmallString<8> Letters;
  for (size_t At = Format.find('%'); At < Format.size();
       At = Format.find('%', At + 1)) {
    At = Format.find_first_of("%cdiouxXfFeEgGaAsp", At + 1);
    if (At == StringRef::npos)
      break;
    if (Format[At] != '%')
      Letters.push_back(Format[At]);
  }
  return Letters;
}

/// Colons part the fields of a format's record.
static std::string escape(StringRef Format) {
  constexpr StringLiteral Controls = "\a\b\f\n\r\v", Letters = "abfnrv";
  std::string Text;
  for (char Next : Format) {
    if (size_t Index = Controls.find(Next); Index != StringRef::npos)
      Text += {'\\', Letters[Index]};
    else
      Text += Next == ':' ? "\\72" : std::string(1, Next);
  }
  return Text;
}

/// What the buffer holds for an argument, in whole words.
static Value *getStored(IRBuilderBase &B, Value *Arg, char Conversion) {
  if (StringRef Text; Conversion == 's') {
    if (!getConstantStringInfo(Arg, Text))
      return nullptr;
    std::string Padded = Text.str();
    Padded.resize(alignTo(Text.size() + 1, 4));
    return ConstantDataArray::getString(B.getContext(), Padded,
                                        /*AddNull=*/false);
  }
  Type *Ty = Arg->getType();
  // The runtime takes a float as it was before its promotion.
  if (auto *Promoted = dyn_cast<FPExtInst>(Arg);
      Promoted && Promoted->getSrcTy()->isFloatTy())
    return Promoted->getOperand(0);
  uint64_t Bytes = B.GetInsertBlock()->getDataLayout().getTypeAllocSize(Ty);
  if (Bytes % 4 == 0)
    return Arg;
  if (Ty->isFPOrFPVectorTy())
    return B.CreateFPExt(Arg, Ty->getWithNewType(B.getFloatTy()));
  return Ty->isIntOrIntVectorTy()
             ? B.CreateIntCast(Arg, Ty->getWithNewBitWidth(32),
                               Conversion == 'd' || Conversion == 'i')
             : nullptr;
}

/// The buffer starts with the bytes that are taken, and its size. Returns where
/// \p Bytes more go, and whether there is room for them.
static std::pair<Value *, Value *> allocate(IRBuilderBase &B, uint64_t Bytes,
                                            const Chip &C) {
  constexpr unsigned HeaderBytes = 8;
  Type *Word = B.getInt32Ty();
  Instruction *Next = &*B.GetInsertPoint();
  Value *Hidden = B.CreateIntrinsic(Intrinsic::amdgcn_implicitarg_ptr, {}, {});
  Value *Buffer =
      B.CreateLoad(B.getPtrTy(GlobalSpace),
                   B.CreatePtrAdd(Hidden, B.getInt64(getPrintfOffset(getVersion(
                                              *Next->getModule(), C)))));
  Value *Size = B.CreateLoad(Word, B.CreatePtrAdd(Buffer, B.getInt64(4)));
  // The runtime reads all that counts as taken, so a record that does not fit
  // must not count.
  BasicBlock *Before = Next->getParent(), *Test = SplitBlock(Before, Next);
  B.SetInsertPoint(Next);
  PHINode *Taken = B.CreatePHI(Word, 2);
  Value *End = B.CreateAdd(Taken, B.getInt32(Bytes));
  Value *Fits =
      B.CreateICmpULE(B.CreateAdd(End, B.getInt32(HeaderBytes)), Size);
  Value *Swap = B.CreateAtomicCmpXchg(
      Buffer, Taken, B.CreateSelect(Fits, End, Taken), Align(4),
      AtomicOrdering::Monotonic, AtomicOrdering::Monotonic,
      B.getContext().getOrInsertSyncScopeID("agent"));
  Taken->addIncoming(B.getInt32(0), Before);
  Taken->addIncoming(B.CreateExtractValue(Swap, 0), Test);
  Value *IsDone = B.CreateExtractValue(Swap, 1);
  BasicBlock *After = SplitBlock(Test, Next);
  ReplaceInstWithInst(Test->getTerminator(),
                      BranchInst::Create(After, Test, IsDone));
  B.SetInsertPoint(Next);
  return {B.CreatePtrAdd(Buffer, B.CreateAdd(Taken, B.getInt32(HeaderBytes))),
          Fits};
}

/// Returns whether the call could be lowered.
static bool lowerPrintf(CallInst &Call, const Chip &C) {
  StringRef Format;
  if (Call.arg_empty() || !getConstantStringInfo(Call.getArgOperand(0), Format))
    return false;
  const DataLayout &DL = Call.getDataLayout();
  NamedMDNode &Formats =
      *Call.getModule()->getOrInsertNamedMetadata(PrintfFormats);
  IRBuilder<> B(&Call);
  SmallVector<Value *, 8> Stored = {B.getInt32(Formats.getNumOperands() + 1)};
  std::string Sizes;
  uint64_t Bytes = 4;
  for (auto [Arg, Conversion] :
       zip(drop_begin(Call.args()), listConversions(Format))) {
    Value *Own = Stored.emplace_back(getStored(B, Arg, Conversion));
    if (!Own)
      return false;
    Sizes += utostr(DL.getTypeAllocSize(Own->getType())) + ":";
    Bytes += DL.getTypeAllocSize(Own->getType());
  }
  std::string Record = utostr(getNumber(Stored[0])) + ":" +
                       utostr(Stored.size() - 1) + ":" + Sizes + escape(Format);
  Formats.addOperand(
      MDNode::get(B.getContext(), MDString::get(B.getContext(), Record)));

  auto [Place, Fits] = allocate(B, Bytes, C);
  if (!Call.use_empty())
    Call.replaceAllUsesWith(B.CreateSExt(B.CreateNot(Fits), Call.getType()));
  B.SetInsertPoint(
      SplitBlockAndInsertIfThen(Fits, &Call, /*Unreachable=*/false));
  for (Value *Own : Stored) {
    B.CreateAlignedStore(Own, Place, Align(4));
    Place =
        B.CreatePtrAdd(Place, B.getInt64(DL.getTypeAllocSize(Own->getType())));
  }
  Call.eraseFromParent();
  return true;
}

void AMDGPU::lowerPrintfs(Module &M, const Chip &C) {
  Function *Printf = M.getFunction("printf");
  // OpenMP's library defines its own.
  if (!Printf || !Printf->isDeclaration() || M.getModuleFlag("openmp"))
    return;
  for (const WeakVH &User : SmallVector<WeakVH>(Printf->users())) {
    auto *Call = dyn_cast_or_null<CallInst>(User);
    if (Call && Call->getCalledOperand() == Printf && !Call->isNoBuiltin() &&
        !lowerPrintf(*Call, C))
      isel::refuse(
          *Call->getFunction(),
          "a printf whose format or strings are not constants is not supported",
          DebugLoc(Call->getDebugLoc()));
  }
}
