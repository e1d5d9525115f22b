// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// printf's conversions, with OpenCL's vectors.

#include "Host.h"
#include "Operation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace sim;

static uint64_t toInteger(StringRef Bytes) {
  uint64_t Bits = 0;
  memcpy(&Bits, Bytes.data(), std::min<size_t>(Bytes.size(), 8));
  return Bits;
}

/// \p Start is a conversion up to its length.
static void printNumber(const std::string &Start, StringRef Length, char Letter,
                        StringRef Bytes, raw_ostream &OS) {
  uint64_t Bits = toInteger(Bytes);
  unsigned Size = std::clamp<unsigned>(8 * Bytes.size(), 8, 64);
  if (StringRef("fFeEgGaA").contains(Letter)) {
    OS << format((Start + Letter).c_str(), toReal(Bits, Size));
    return;
  }
  unsigned Width = std::min(
      Size, Length == "hh"                                        ? 8U
            : Length == "h"                                       ? 16U
            : Length == "hl" || (Length.empty() && Letter != 'p') ? 32U
                                                                  : 64U);
  Bits = Letter == 'd' || Letter == 'i' ? SignExtend64(Bits, Width)
                                        : Bits & maxUIntN(Width);
  if (Letter == 'c')
    OS << format((Start + Letter).c_str(), int(Bits));
  else
    OS << format(
        (Start + (Letter == 'p' ? "#llx" : std::string("ll") + Letter)).c_str(),
        static_cast<unsigned long long>(Bits));
}

std::string sim::formatText(StringRef Format,
                            function_ref<StringRef(bool)> Take) {
  std::string Text;
  raw_string_ostream OS(Text);
  for (size_t At; (At = Format.find('%')) != StringRef::npos;) {
    OS << Format.take_front(At);
    Format = Format.substr(At + 1);
    std::string Start = "%";
    for (; !Format.empty() && StringRef("-+ #.*0123456789").contains(Format[0]);
         Format = Format.substr(1))
      Start += Format[0] == '*' ? itostr(int32_t(toInteger(Take(false))))
                                : Format.take_front().str();
    unsigned Count = 1;
    if (Format.consume_front("v"))
      Format.consumeInteger(10, Count);
    StringRef Length = Format.take_while(
        [](char C) { return StringRef("hljzt").contains(C); });
    StringRef Letter = Format.substr(Length.size(), 1);
    Format = Format.substr(Length.size() + 1);
    if (Letter == "s") {
      OS << format((Start + "s").c_str(), Take(true).str().c_str());
    } else if (Letter.empty() ||
               !StringRef("cdiouxXpfFeEgGaA").contains(Letter)) {
      OS << Letter;
    } else {
      // A vector of three has room for four.
      StringRef Bytes = Take(false);
      size_t Size = Bytes.size() / PowerOf2Ceil(std::max(Count, 1U));
      for (unsigned Index = 0; Index != Count; ++Index)
        printNumber((Index ? "," : "") + Start, Length, Letter[0],
                    Bytes.substr(Index * Size, Size), OS);
    }
  }
  OS << Format;
  return Text;
}
