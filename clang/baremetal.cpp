// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// clang looks for a bare-metal sysroot beside itself, and links no start-up
// code. Debian has GCC's libraries elsewhere, in a folder for each kind of
// core. Both builds' drivers call this once they have their jobs.

#include "baremetal.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Driver/Options.h"
#include "clang/Driver/Tool.h"
#include "clang/Driver/ToolChain.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/ARMTargetParser.h"

using namespace llvm;
using namespace clang::driver;
using namespace clang::driver::options;

static constexpr StringLiteral Picolibc = "/usr/lib/picolibc/arm-none-eabi";

/// The folder for the core, by GCC's name for it.
static std::string chooseMultilib(const ToolChain &TC,
                                  const opt::ArgList &Args) {
  StringMap<std::string> Flags;
  for (StringRef Flag : TC.getMultilibFlags(Args))
    Flags[Flag.split('=').first] = Flag.split('=').second;
  Triple Target(Flags["--target"]);
  StringRef Arch = Target.getArchName();
  ARM::FPUKind FPU = ARM::parseFPU(Flags["-mfpu"]);
  std::string ABI = Flags["-mfloat-abi"];
  bool HasFPU = ABI != "soft" && FPU != ARM::FK_NONE;
  bool IsSingle = ARM::getFPURestriction(FPU) == ARM::FPURestriction::SP_D16;
  auto Thumb = [&](StringRef Base, StringRef Unit) {
    return ("thumb/" + Base).str() +
           (HasFPU ? Unit.str() + "/" + ABI : "/nofp");
  };

  switch (ARM::parseArch(Arch)) {
  case ARM::ArchKind::ARMV6M:
    return "thumb/v6-m/nofp";
  case ARM::ArchKind::ARMV8MBaseline:
    return "thumb/v8-m.base/nofp";
  case ARM::ArchKind::ARMV7M:
    return HasFPU ? Thumb("v7e-m", "+fp") : "thumb/v7-m/nofp";
  case ARM::ArchKind::ARMV7EM:
    return Thumb("v7e-m", IsSingle ? "+fp" : "+dp");
  default:
    break;
  }
  if (ARM::parseArchProfile(Arch) == ARM::ProfileKind::M)
    return Thumb("v8-m.main", IsSingle ? "+fp" : "+dp");
  if (ARM::parseArchProfile(Arch) == ARM::ProfileKind::R)
    return HasFPU && IsSingle ? Thumb("v7-r", "+fp.sp") : Thumb("v7", "+fp");
  if (ARM::parseArchVersion(Arch) >= 7)
    return Thumb("v7-a", "+fp");
  if (HasFPU)
    return "arm/v5te/" + ABI;
  return Target.isThumb() ? "thumb/nofp" : ".";
}

/// The folder under \p Parent that is named for the newest version.
static std::string findNewest(StringRef Parent) {
  VersionTuple Newest;
  std::error_code EC;
  for (sys::fs::directory_iterator I(Parent, EC), End; !EC && I != End;
       I.increment(EC))
    if (VersionTuple V; !V.tryParse(sys::path::filename(I->path())))
      Newest = std::max(Newest, V);
  return (Parent + "/" + Newest.getAsString()).str();
}

namespace {

class Libraries {
public:
  explicit Libraries(Compilation &C)
      : D(C.getDriver()), Args(C.getArgs()),
        Multilib(chooseMultilib(C.getDefaultToolChain(), Args)),
        LibC((Picolibc + "/lib/" + Multilib).str()),
        UsesLibStdCXX(Args.getLastArgValue(OPT_stdlib_EQ) != "libc++") {}

  void addHeaders(Command &Job) const;
  void addToLink(Command &Job) const;

private:
  bool userHas(StringRef Library) const {
    return any_of(Args.getAllArgValues(OPT_L), [&](const std::string &Folder) {
      return sys::fs::exists(Folder + "/" + Library);
    });
  }
  void add(opt::ArgStringList &List,
           std::initializer_list<std::string> Words) const {
    for (const std::string &Word : Words)
      List.push_back(Args.MakeArgString(Word));
  }
  void addProgramParts(opt::ArgStringList &List, bool IsLLD) const;

  const Driver &D;
  const opt::ArgList &Args;
  std::string Multilib, LibC;
  bool UsesLibStdCXX;
};

} // namespace

void Libraries::addHeaders(Command &Job) const {
  if (Args.hasArg(OPT_nostdinc, OPT_nostdlibinc))
    return;

  opt::ArgStringList List = Job.getArguments();
  // C++'s headers wrap all others.
  auto *Own = find_if(List, [](StringRef Word) {
    return Word.ends_with("/c++/v1") && Word.contains("clang-runtimes");
  });
  if (Own != List.end() && UsesLibStdCXX) {
    std::string Folder = findNewest("/usr/include/newlib/c++");
    opt::ArgStringList Headers;
    add(Headers, {Folder, "-internal-isystem",
                  Folder + "/arm-none-eabi/" + Multilib, "-internal-isystem"});
    List.insert(Own, Headers.begin(), Headers.end());
  }
  add(List, {"-internal-isystem", (Picolibc + "/include").str()});
  Job.replaceArguments(List);
}

/// Start-up code, a layout and a console, for a program that has none.
void Libraries::addProgramParts(opt::ArgStringList &List, bool IsLLD) const {
  std::string Start = LibC + "/crt0-hosted.o";
  bool Starts = !Args.hasArg(OPT_nostartfiles);
  if (Starts && IsLLD)
    add(List, {"--start-lib", Start, "--end-lib"});
  else if (Starts)
    add(List, {Start});
  if (none_of(List, [](StringRef Word) {
        return Word.starts_with("-T") || Word.starts_with("--script");
      })) {
    List.insert(List.begin(), "--gc-sections");
    add(List, {"-Tpicolibc.ld"});
  }
  // No loader protects anything, and lld would want such sections together.
  add(List, {"-z", "norelro"});

  add(List, {"--start-group", "-lc", "-lsemihost", "-lgcc", "--end-group"});
}

void Libraries::addToLink(Command &Job) const {
  opt::ArgStringList List;
  bool ReplacesCXX = UsesLibStdCXX && !userHas("libc++.a");
  for (const char *Word : Job.getArguments()) {
    if (ReplacesCXX && StringRef(Word) == "-lc++")
      List.push_back("-lstdc++");
    else if (!ReplacesCXX ||
             !is_contained<StringRef>({"-lc++abi", "-lunwind"}, Word))
      List.push_back(Word);
  }
  add(List, {"-L" + D.Dir + "/../lib/clang/scripts", "-L" + LibC,
             "-L" + findNewest("/usr/lib/gcc/arm-none-eabi") + "/" + Multilib});
  if (!Args.hasArg(OPT_nostdlib, OPT_nodefaultlibs, OPT_r) &&
      !userHas("libc.a")) {
    if (!sys::fs::exists(LibC))
      D.Diag(D.getDiags().getCustomDiagID(
          clang::DiagnosticsEngine::Error,
          "there is no C library in %0; install picolibc-arm-none-eabi and "
          "gcc-arm-none-eabi, or name another with --sysroot or -L"))
          << LibC;
    addProgramParts(List,
                    sys::path::filename(Job.getExecutable()).contains("lld"));
  }
  Job.replaceArguments(List);
}

void trellis::useBareMetalLibraries(Compilation &C) {
  const Triple &Target = C.getDefaultToolChain().getTriple();
  if (C.getJobs().empty() || !(Target.isARM() || Target.isThumb()) ||
      Target.getOS() != Triple::UnknownOS)
    return;
  Libraries Debian(C);
  bool Serves = Target.isLittleEndian() && C.getDriver().SysRoot.empty();
  for (Command &Job : C.getJobs()) {
    bool Compiles = Job.getCreator().hasIntegratedCPP();
    // clang drops this flag, for want of a library with mcount.
    if (Compiles && C.getArgs().hasArg(OPT_pg)) {
      opt::ArgStringList List = Job.getArguments();
      List.push_back("-pg");
      Job.replaceArguments(List);
    }
    if (Serves && Compiles)
      Debian.addHeaders(Job);
    else if (Serves && Job.getCreator().isLinkJob())
      Debian.addToLink(Job);
  }
}
