// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Finds the row for a call, or says why there is none.

#include "llvm/CodeGen/ISelCommon/IR/IntrinsicTable.h"
#include "llvm/CodeGen/ISelCommon/IR/InstructionCalls.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/CodeGen/ValueTypes.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::isel;

IntrinsicCall::IntrinsicCall(const CallBase &Call) : Call(Call) {
  ID = Call.getIntrinsicID();
  NamesInstruction = !ID && getCalledOpcode(&Call);
}

MVT IntrinsicCall::getType(int Which) const {
  if (Which == Memory) {
    for (unsigned Index = 0; Index != Call.arg_size(); ++Index)
      if (Type *Ty = Call.getParamElementType(Index); Ty && Ty->isSized())
        return MVT::getIntegerVT(
            Call.getDataLayout().getTypeStoreSizeInBits(Ty));
    return {};
  }
  Type *Ty =
      Which == Result ? Call.getType() : Call.getArgOperand(Which)->getType();
  if (Ty->isStructTy() && Ty->getStructNumElements())
    Ty = Ty->getStructElementType(0);
  return MVT::getVT(Ty, /*HandleUnknown=*/true);
}

std::optional<int64_t> IntrinsicCall::getConstant(unsigned Index) const {
  const auto *Known = dyn_cast<Constant>(Call.getArgOperand(Index));
  if (Known && Known->getType()->isVectorTy())
    Known = Known->getSplatValue();
  const auto *Number = dyn_cast_or_null<ConstantInt>(Known);
  return Number ? Number->getValue().trySExtValue() : std::nullopt;
}

ArrayRef<IntrinsicRow> IntrinsicTable::getRows(Intrinsic::ID ID) const {
  const IntrinsicRow *First = partition_point(
      Rows, [&](const IntrinsicRow &Row) { return Row.ID < ID; });
  return ArrayRef(First, Rows.end()).take_while([&](const IntrinsicRow &Row) {
    return Row.ID == ID;
  });
}

static bool hasType(const IntrinsicRow &Row, const IntrinsicUse &Use) {
  return Row.Type == MVT::Other || Use.getType(Row.Keyed) == Row.Type;
}

/// The first operand whose argument is no constant in its range, if any.
static const OperandSource *findMisfit(const IntrinsicRow &Row,
                                       const IntrinsicUse &Use) {
  for (const OperandSource &Source : Row.getSources()) {
    if (Source.Kind != OperandSource::Immediate &&
        Source.Kind != OperandSource::Test)
      continue;
    std::optional<int64_t> Value = Use.getConstant(Source.Index);
    if (!Value || *Value < Source.Least || *Value > Source.Most ||
        *Value % Source.Count)
      return &Source;
  }
  return nullptr;
}

const IntrinsicRow *IntrinsicTable::find(const IntrinsicUse &Use) const {
  if (Use.NamesInstruction || is_contained(Disguises, Use.ID)) {
    auto [Entry, IsNew] = Made.try_emplace(
        {Use.getConstant(0).value_or(0), Use.getConstant(1).value_or(0)});
    if (IsNew)
      Entry->second = makeRowForCall(Use, *ST);
    return &Entry->second;
  }
  for (const IntrinsicRow &Row : getRows(Use.ID))
    if (hasType(Row, Use) && Row.Test(*ST, Row.Opcode) && !findMisfit(Row, Use))
      return &Row;
  return nullptr;
}

std::string IntrinsicTable::explain(const CallBase &Call) const {
  assert(!find(Call) && "the call has a row");
  IntrinsicCall Use(Call);
  std::string Message =
      ("the intrinsic " + Call.getCalledFunction()->getName() +
       " is not supported")
          .str();
  ArrayRef<IntrinsicRow> Own = getRows(Use.ID);
  if (none_of(Own, [&](const IntrinsicRow &Row) {
        return Row.Test(*ST, Row.Opcode);
      }))
    return *Own[0].What ? Message + " without " + Own[0].What
                        : "on " + ST->getCPU().str() + ", " + Message;
  const OperandSource *Misfit = nullptr;
  int32_t Least = INT32_MAX, Most = INT32_MIN;
  for (const IntrinsicRow &Row : Own) {
    if (!hasType(Row, Use) || !Row.Test(*ST, Row.Opcode))
      continue;
    Misfit = findMisfit(Row, Use);
    Least = std::min(Least, Misfit->Least);
    Most = std::max(Most, Misfit->Most);
  }
  if (!Misfit)
    return Message;
  return formatv("{0} unless argument {1} is a constant {2}from {3} to {4}",
                 Message, Misfit->Index + 1,
                 Misfit->Count == 1
                     ? ""
                     : "multiple of " + std::to_string(Misfit->Count) + " ",
                 Least, Most);
}
