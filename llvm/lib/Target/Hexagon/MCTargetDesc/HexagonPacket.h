// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A packet: up to four words whose instructions run together. Every instruction
// reads the registers as they were before the packet, unless it asks for a new
// value.

#ifndef LLVM_LIB_TARGET_HEXAGON_MCTARGETDESC_HEXAGONPACKET_H
#define LLVM_LIB_TARGET_HEXAGON_MCTARGETDESC_HEXAGONPACKET_H

#include "MCTargetDesc/HexagonForms.h"

namespace llvm {
class MCSubtargetInfo;
} // namespace llvm

namespace llvm::Hexagon {

constexpr unsigned MostWords = 4;
/// The MCInst flag that keeps a jump out of a compound.
constexpr unsigned KeepApart = ForceExtender << 1;

struct Packet {
  enum Mark : unsigned {
    EndsLoop0 = 1,
    EndsLoop1 = 2,
    /// A store comes before a load.
    KeepsMemoryOrder = 4
  };

  /// An MCInst holds a whole packet. Unless that is one unmarked instruction,
  /// it is a BUNDLE of the marks, and then each opcode, its flags and operands.
  static Packet unpack(const MCInst &Bundle);
  MCInst pack() const;

  SmallVector<MCInst, 4> Insts;
  unsigned Marks = 0;
};

/// What one word asks of the slots, and of the units of HVX.
struct Demand {
  Demand(unsigned Opcode, bool IsTiny);

  uint8_t Slots, Units, UnitCount;
  bool Loads, Stores, IsSoleStore, Jumps, IsNewValue;
  /// The answer.
  uint8_t Slot = 0;
};

/// Gives each of \p Demands a slot among \p Free. Of two stores or two jumps,
/// the first gets the higher slot.
bool assignSlots(MutableArrayRef<Demand> Demands, unsigned Free,
                 bool KeepMemoryOrder = false);
inline unsigned getAllSlots(bool IsTiny) { return IsTiny ? 0b1101 : 0b1111; }

/// One word of a laid-out packet, other than an extender.
struct Word {
  uint32_t Bits;
  /// The instruction that may have a symbol or an extender, if any.
  const MCInst *Inst;
  /// Where that operand goes.
  uint32_t Field;
  bool IsExtended, IsDuplex;
};

/// The words of \p P in order, with compounds and a duplex where they can be
/// made. Empty if \p P does not fit.
SmallVector<Word, MostWords> layOut(const Packet &P,
                                    const MCSubtargetInfo &STI);

/// The register that \p Inst offers as a new value, if any.
MCRegister getNewValueResult(const MCInst &Inst);
bool offersNewValue(unsigned Opcode);
/// Whether the new value \p Reg is \p Result, or half of it.
bool isPartOf(MCRegister Reg, MCRegister Result);

} // namespace llvm::Hexagon

#endif
