// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What the backends of 32-bit targets say of a layout that does not fit. This
// is inline because a target's MC layer does not link with CodeGen.

#ifndef LLVM_CODEGEN_ISELCOMMON_MC_ASSEMBLERLIMITS_H
#define LLVM_CODEGEN_ISELCOMMON_MC_ASSEMBLERLIMITS_H

#include "llvm/MC/MCAssembler.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCSection.h"

namespace llvm::isel {

/// The object writer would cut a section's size to 32 bits.
inline void refuseHugeSections(const MCAssembler &Asm) {
  for (const MCSection &Section : Asm)
    if (uint64_t Bytes = Asm.getSectionAddressSize(Section); Bytes > UINT32_MAX)
      Asm.getContext().reportError(
          {}, "the section '" + Section.getName() + "' of " + Twine(Bytes) +
                  " bytes exceeds the limit of " + Twine(UINT32_MAX));
}

} // namespace llvm::isel

#endif
