// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A configuration file can neither take back its -static nor give the linker an
// option, which would count as an input.

#include "hexagon.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Options.h"
#include "clang/Driver/Tool.h"
#include "clang/Driver/ToolChain.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace clang::driver;
using namespace llvm;

/// Whether the link could not be static: it makes or takes a shared library, or
/// exports its symbols to one.
static bool needsLoader(const opt::ArgList &Given) {
  using namespace options;
  auto IsShared = [](StringRef Path) {
    StringRef Name = sys::path::filename(Path);
    return (Name.ends_with(".so") || Name.contains(".so.")) &&
           !Name.ends_with(".o");
  };
  auto IsOnlyShared = [&](const std::string &Library) {
    auto Has = [&](StringRef Suffix) {
      return any_of(
          Given.getAllArgValues(OPT_L), [&](const std::string &Folder) {
            return sys::fs::exists(Folder + "/lib" + Library + Suffix);
          });
    };
    return Has(".so") && !Has(".a");
  };
  return !Given.hasArg(OPT_static) &&
         (Given.hasArg(OPT_shared, OPT_rdynamic) ||
          any_of(Given.getAllArgValues(OPT_INPUT), IsShared) ||
          any_of(Given.getAllArgValues(OPT_l), IsOnlyShared));
}

bool trellis::asksForProfiles(const opt::Arg &Flag) {
  using namespace options;
  return is_contained({OPT_coverage, OPT_fprofile_arcs, OPT_fprofile_generate,
                       OPT_fprofile_generate_EQ, OPT_fprofile_instr_generate,
                       OPT_fprofile_instr_generate_EQ},
                      Flag.getOption().getID());
}

void trellis::finishHexagonLink(Compilation &C, const opt::ArgList &Given) {
  const Triple &Target = C.getDefaultToolChain().getTriple();
  if (Target.getArch() != Triple::hexagon || !Target.isMusl())
    return;
  for (Command &Job : C.getJobs()) {
    if (!Job.getCreator().isLinkJob())
      continue;
    // The unwinder finds its tables by this header, which clang asks for on
    // every other Linux.
    opt::ArgStringList Args = {"--eh-frame-hdr"};
    // On every other Linux, it also links the library that writes profiles.
    C.getDefaultToolChain().addProfileRTLibs(C.getArgs(), Args);
    Args.append(Job.getArguments());
    if (needsLoader(Given)) {
      erase_if(Args, [](StringRef Arg) { return Arg == "-static"; });
      // The user's own choice comes later, and wins.
      if (!Given.hasArg(options::OPT_shared))
        Args.insert(Args.begin(), "-dynamic-linker=/lib/ld-musl-hexagon.so.1");
      if (Given.hasArg(options::OPT_rdynamic))
        Args.push_back("--export-dynamic");
    }
    Job.replaceArguments(Args);
  }
}
