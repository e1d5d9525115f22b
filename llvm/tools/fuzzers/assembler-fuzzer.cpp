// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Gives libFuzzer's input to an assembler or a disassembler. The environment
// names the target and the direction. The first byte of an assembler's input
// says whether to make text or an object of the rest.

#include "llvm-mc/Assembly.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/TargetSelect.h"
#include <csetjmp>

using namespace llvm;
using trellis::AssemblyJob;

static AssemblyJob Job;
static std::jmp_buf Refused;

extern "C" int LLVMFuzzerInitialize(int *, char ***) {
  InitializeAllTargetInfos();
  InitializeAllTargetMCs();
  InitializeAllAsmParsers();
  InitializeAllDisassemblers();
  Job.Triple = sys::Process::GetEnv("FUZZ_TRIPLE").value_or("");
  Job.CPU = sys::Process::GetEnv("FUZZ_CPU").value_or("");
  Job.Disassembles = sys::Process::GetEnv("FUZZ_TOOL") == "disassembler";
  Job.ShowsEncoding = true;
  raw_null_ostream Nowhere;
  ExitOnError("FUZZ_TRIPLE: ")(
      Job.translate(MemoryBuffer::getMemBuffer(""), Nowhere));
  // The tools turn LLVM's fatal errors into a message and status 1.
  install_fatal_error_handler(
      [](void *, const char *, bool) { std::longjmp(Refused, 1); });
  return 0;
}

/// These directives are LLVM's own. They read files, make output of any size,
/// or belong to other object formats.
static bool isOutOfScope(StringRef Text) {
  static const Regex Directives(
      "\\.(inc|rep|irp|macro|fill|space|skip|zero|org|dcb|ds\\b|ds\\.|bundle|"
      "cv_|seh_|file|loc|cfi_|pseudoprobe)"
      "|align[lw32]*([^0-9]*$|[ \t]*([^ \t0-9]|[0-9]([^\n,]|$)))",
      Regex::IgnoreCase);
  return Directives.match(Text);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  if (!Size)
    return -1;
  ArrayRef<uint8_t> Bytes(Data + !Job.Disassembles, Data + Size);
  Job.Kind = Job.Disassembles || Data[0] == 's' ? AssemblyJob::Text
                                                : AssemblyJob::Object;
  std::string Text = toStringRef(Bytes).str();
  if (Job.Disassembles)
    Text =
        join(map_range(Bytes, [](uint8_t Byte) { return utostr(Byte); }), " ");
  else if (isOutOfScope(Text))
    return -1;
  SmallString<0> Output;
  raw_svector_ostream OS(Output);
  if (!setjmp(Refused))
    consumeError(Job.translate(MemoryBuffer::getMemBuffer(Text), OS));
  return 0;
}
