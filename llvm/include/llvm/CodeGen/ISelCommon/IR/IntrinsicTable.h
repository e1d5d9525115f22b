// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The rows that IntrinsicTable.td makes, and the choice among them.

#ifndef LLVM_CODEGEN_ISELCOMMON_IR_INTRINSICTABLE_H
#define LLVM_CODEGEN_ISELCOMMON_IR_INTRINSICTABLE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/CodeGenTypes/MachineValueType.h"
#include "llvm/IR/Intrinsics.h"
#include <map>

namespace llvm {
class CallBase;
class TargetSubtargetInfo;
} // namespace llvm

namespace llvm::isel {

struct OperandSource {
  enum Kinds : uint8_t { End, Registers, Immediate, Test, Constant, Undefined };

  int64_t getOperand(int64_t Argument) const { return Argument * Scale + Plus; }

  Kinds Kind;
  uint8_t Index, Count;
  int32_t Least, Most;
  int16_t Scale, Plus;
};

struct IntrinsicRow {
  ArrayRef<OperandSource> getSources() const {
    return ArrayRef(Sources).take_while(
        [](const auto &Own) { return Own.Kind; });
  }

  Intrinsic::ID ID;
  uint8_t Rank;
  unsigned Opcode;
  bool IsCustom;
  int8_t Keyed;
  MVT::SimpleValueType Type;
  bool (*Test)(const TargetSubtargetInfo &, unsigned Opcode);
  const char *What;
  OperandSource Sources[9];
};

/// A call to an intrinsic, in IR or in either of the forms that selectors have.
class IntrinsicUse {
public:
  enum : int8_t { Memory = -2, Result };

  virtual ~IntrinsicUse() = default;
  /// That of an argument, or of the two above. A structure's is its first
  /// member's.
  virtual MVT getType(int Which) const = 0;
  /// The value of a constant, or of each lane, with its sign.
  virtual std::optional<int64_t> getConstant(unsigned Index) const = 0;

  Intrinsic::ID ID = Intrinsic::not_intrinsic;
  /// Whether IR shows it to be the work of callInstruction().
  bool NamesInstruction = false;
};

class IntrinsicCall final : public IntrinsicUse {
public:
  explicit IntrinsicCall(const CallBase &Call);
  MVT getType(int Which) const override;
  std::optional<int64_t> getConstant(unsigned Index) const override;

private:
  const CallBase &Call;
};

/// What one subtarget has of its target's rows.
struct IntrinsicTable {
  ArrayRef<IntrinsicRow> getRows(Intrinsic::ID ID) const;
  const IntrinsicRow *find(const IntrinsicUse &Use) const;
  const IntrinsicRow *find(const CallBase &Call) const {
    return find(IntrinsicCall(Call));
  }
  /// The error for a call that has rows, of which none fits.
  std::string explain(const CallBase &Call) const;

  ArrayRef<IntrinsicRow> Rows;
  const TargetSubtargetInfo *ST = nullptr;
  /// What a call to an instruction is to SelectionDAG and GlobalISel.
  ArrayRef<Intrinsic::ID> Disguises = {};
  /// The rows for such calls, by opcode and number of operands.
  mutable std::map<std::pair<unsigned, unsigned>, IntrinsicRow> Made = {};
};

} // namespace llvm::isel

#endif
