// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The literals that loads in the current function are waiting for: floats, GOT
// and thread-local offsets, and where movw and movt are missing or too long,
// addresses and large numbers. The pool goes out after the function if that is
// in reach, and otherwise in the middle: behind a jump that is there anyway, or
// behind a new one. Only Thumb's branches are short enough to care, and there
// arm-thumb-layout says where.

#ifndef LLVM_LIB_TARGET_ARM_MACHINE_ARMLITERALPOOL_H
#define LLVM_LIB_TARGET_ARM_MACHINE_ARMLITERALPOOL_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineOperand.h"

namespace llvm {

class MCExpr;
class MCStreamer;
class MCSubtargetInfo;
class MCSymbol;

namespace ARM {
/// The operand of \p MI that becomes a word in the pool, if any.
const MachineOperand *getLiteral(const MachineInstr &MI);
/// Whether other loads can use the same word.
bool isShared(const MachineOperand &Literal);
/// The words that a load of a float adds to the pool, and 0 for anything else.
unsigned countFloatWords(const MachineInstr &MI);
/// The most that the pools of a Thumb-2 function can take.
unsigned countLiteralBytes(const MachineFunction &MF);
} // namespace ARM

class ARMLiteralPool {
public:
  /// Each returns the label of the literal, for a load that comes next.
  MCSymbol *addFloat(MCStreamer &Out, uint64_t Bits, unsigned Size);
  /// \p GetValue is given the label, if the word is new.
  MCSymbol *addWord(MCStreamer &Out, const MachineOperand &Literal,
                    function_ref<const MCExpr *(MCSymbol *)> GetValue);

  /// Counts \p Bytes of code.
  void advance(unsigned Bytes) { Slack -= Bytes; }
  /// Whether a literal would be out of reach after \p Bytes more of code.
  bool mustFlushBefore(unsigned Bytes) const {
    return !Entries.empty() &&
           (Slack < int64_t(Bytes) + Margin || PoolSize > LargestPool);
  }
  /// Whether it is worth flushing where no jump is needed.
  bool isGettingFar() const { return mustFlushBefore(512); }
  void flush(MCStreamer &Out, const MCSubtargetInfo &STI);

private:
  /// Room for a jump over the pool, padding, and one more literal in it.
  static constexpr int64_t Margin = 20;
  /// Beyond this, the next literal might be out of reach as soon as it is
  /// added.
  static constexpr int64_t LargestPool = 768;

  struct Entry {
    MCSymbol *Label;
    const MCExpr *Value;
    unsigned Size;
  };

  MCSymbol *add(MCSymbol *Label, const MCExpr *Value, unsigned Size, int Reach);

  SmallVector<Entry, 16> Entries;
  SmallDenseMap<std::pair<uint64_t, unsigned>, MCSymbol *> Floats;
  SmallDenseMap<MachineOperand, MCSymbol *> Words;
  int64_t PoolSize = 0;
  /// How much more code may come before the pool.
  int64_t Slack = 0;
};

} // namespace llvm

#endif
