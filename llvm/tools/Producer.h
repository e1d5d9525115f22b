// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Tells bitcode that is too new to read.

#ifndef LLVM_TOOLS_PRODUCER_H
#define LLVM_TOOLS_PRODUCER_H

#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Config/llvm-config.h"

namespace trellis {

/// The reader would fail at the first record that it does not know, or pass
/// over one that changes the meaning. Other faults are left for it to report.
inline llvm::Error checkProducer(llvm::MemoryBufferRef Input) {
  using namespace llvm;
  std::string Producer =
      expectedToOptional(getBitcodeProducerString(Input)).value_or("");
  StringRef Version = Producer;
  unsigned Major = 0;
  if (!Version.consume_front("LLVM") ||
      Version.split('.').first.getAsInteger(10, Major) ||
      Major <= LLVM_VERSION_MAJOR)
    return Error::success();
  return createStringError(
      inconvertibleErrorCode(),
      "the bitcode is from LLVM " + Version +
          ", and Trellis reads that of LLVM " LLVM_VERSION_STRING " or older");
}

} // namespace trellis

#endif
