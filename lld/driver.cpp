// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The quick build's ld.lld: lld's ELF linker from its libraries, with our
// targets to generate the code of bitcode.

#include "lld/Common/Driver.h"
#include "../llvm/tools/CrashMessage.h"
#include "../llvm/tools/Producer.h"
#include "llvm/LTO/LTO.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/StringSaver.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

LLD_HAS_DRIVER(elf)

#define ABSENT_TARGET(Name)                                                    \
  extern "C" void LLVMInitialize##Name##TargetInfo() {}                        \
  extern "C" void LLVMInitialize##Name##Target() {}                            \
  extern "C" void LLVMInitialize##Name##TargetMC() {}                          \
  extern "C" void LLVMInitialize##Name##AsmPrinter() {}                        \
  extern "C" void LLVMInitialize##Name##AsmParser() {}
#include "llvm/Config/AbsentTargets.def"

// All bitcode comes through lto::InputFile::create, an archive's too, and this
// program is linked with --wrap for that function.
#define OPEN_BITCODE "_ZN4llvm3lto9InputFile6createENS_15MemoryBufferRefE"
using Bitcode = Expected<std::unique_ptr<lto::InputFile>>;
Bitcode openBitcode(MemoryBufferRef Input) asm("__real_" OPEN_BITCODE);
Bitcode checkBitcode(MemoryBufferRef Input) asm("__wrap_" OPEN_BITCODE);

Bitcode checkBitcode(MemoryBufferRef Input) {
  if (Error E = trellis::checkProducer(Input))
    return E;
  return openBitcode(Input);
}

// ThinLTO's cache tells compilers apart only by LLVM's version and options.
// Without this it would give us upstream's objects, or an older release's.
static cl::opt<std::string> Identity("trellis-identity", cl::ReallyHidden);

static std::string identify(const char *Program) {
  sys::fs::file_status Self;
  sys::fs::status(sys::fs::getMainExecutable(Program, &Identity), Self);
  return ("--mllvm=-" + Identity.ArgStr + "=" + Twine(Self.getSize()) + "." +
          Twine(sys::toTimeT(Self.getLastModificationTime())))
      .str();
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  trellis::setCrashMessage();
  SmallVector<const char *, 64> Args(Argv, Argv + Argc);
  if (Args.size() > 2 && StringRef(Args[1]) == "-flavor") {
    if (StringRef(Args[2]) != "gnu") {
      WithColor::error(errs(), "lld") << "the only flavor is gnu\n";
      return 1;
    }
    Args.erase(Args.begin() + 1, Args.begin() + 3);
  }
  // The cache also overlooks options that are spelled for the plugin.
  BumpPtrAllocator Strings;
  for (const char *&Arg : Args)
    if (StringRef Rest = StringRef(Arg).ltrim('-');
        Arg[0] == '-' && Rest.consume_front("plugin-opt=-"))
      Arg = StringSaver(Strings).save("--mllvm=-" + Rest).data();
  std::string Option = identify(Argv[0]);
  // Programs count on two defaults of GNU's linker: a version script may name
  // an absent symbol, and __start_NAME keeps the sections of that name. These
  // stand first, so that the user's options override them.
  Args.insert(Args.begin() + 1,
              {Option.c_str(), "--undefined-version", "-znostart-stop-gc"});
  return !lld::elf::link(Args, outs(), errs(), /*exitEarly=*/true,
                         /*disableOutput=*/false);
}
