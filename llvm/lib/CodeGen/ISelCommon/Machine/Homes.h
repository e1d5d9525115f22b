// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Where the allocator keeps a value while it is in none of its registers: a
// slot, or a register that is set aside. A home is given out again once its
// value cannot be live, so that a long function's frame stays small.

#ifndef LLVM_LIB_CODEGEN_ISELCOMMON_MACHINE_HOMES_H
#define LLVM_LIB_CODEGEN_ISELCOMMON_MACHINE_HOMES_H

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/CodeGen/MachineFunction.h"
#include <queue>

namespace llvm::isel {

/// The blocks are entered in their order.
class Homes {
public:
  /// How long a home is needed: the position of a block, or one of these.
  using Until = unsigned;
  static constexpr Until ThisBlock = UINT_MAX - 1, Forever = UINT_MAX;

  /// Takes registers, from those that calls preserve, only with \p SetsAside.
  Homes(MachineFunction &MF, const uint32_t *Preserved, bool SetsAside);

  void enterNextBlock();
  /// The last block in which a value that crosses blocks may be live.
  Until findEnd(Register V);
  int takeSlot(const TargetRegisterClass &Class, Until End);
  /// Returns none if too few would be left.
  MCRegister takeRegister(const TargetRegisterClass &Class, Until End);
  /// Whether \p Reg is reserved, or has been set aside.
  bool isTaken(MCRegister Reg) const { return Taken[Reg]; }

private:
  enum Kind : uint8_t { LocalSlot, SharedSlot, OwnRegister };
  /// The ID of a class, and a kind.
  using Pool = std::pair<unsigned, unsigned>;
  using Lease = std::tuple<Until, Pool, int>;

  void findLoops();
  MCRegister setAside(const TargetRegisterClass &Class);
  std::optional<int> take(Pool From, Until End,
                          function_ref<std::optional<int>()> Create);

  MachineFunction &MF;
  const uint32_t *Preserved;
  bool SetsAside;
  BitVector Taken;
  /// The current block's position, counted from 1.
  unsigned Position = 0;
  /// By block number, where the loops that lie around the block end.
  SmallVector<Until, 0> Ends;
  std::priority_queue<Lease, SmallVector<Lease, 8>, std::greater<>> Leases;
  SmallDenseMap<Pool, SmallVector<int, 4>> Vacant;
  /// By class, how much of its allocation order has been looked at.
  SmallDenseMap<unsigned, unsigned> Searched;
};

} // namespace llvm::isel

#endif
