// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The literals that loads in the current function are waiting for. Only what
// movw and movt cannot give is a literal: GOT and thread-local offsets, and
// floats. The pool goes out after the function if that is in reach, and
// otherwise in the middle: behind a jump that is there anyway, or behind a new
// one. A32 branches reach any block, so no earlier pass needs to know.

#ifndef LLVM_LIB_TARGET_ARM_MACHINE_ARMLITERALPOOL_H
#define LLVM_LIB_TARGET_ARM_MACHINE_ARMLITERALPOOL_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"

namespace llvm {

class MCExpr;
class MCStreamer;
class MCSubtargetInfo;
class MCSymbol;

class ARMLiteralPool {
public:
  /// Each returns the label of the literal, for a load that comes next.
  MCSymbol *addFloat(MCStreamer &Out, uint64_t Bits, unsigned Size);
  /// The literal is \p Value, less the distance from it to \p Anchor, if given.
  MCSymbol *addWord(MCStreamer &Out, const MCExpr *Value, const MCExpr *Anchor);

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
  int64_t PoolSize = 0;
  /// How much more code may come before the pool.
  int64_t Slack = 0;
};

} // namespace llvm

#endif
