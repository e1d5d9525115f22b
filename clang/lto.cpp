// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Under LTO the linker generates the code. clang tells it the level and the
// CPU, but not the selector or the target's own flags, and for Hexagon nothing.

#include "lto.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Driver/InputInfo.h"
#include "clang/Driver/Options.h"
#include "clang/Driver/Tool.h"
#include "clang/Driver/ToolChain.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;
using namespace clang::driver;
using namespace clang::driver::options;

// The driver's library has it, though no installed header does.
namespace clang::driver::tools {
void addLTOOptions(const ToolChain &TC, const llvm::opt::ArgList &Args,
                   llvm::opt::ArgStringList &List, const InputInfo &Output,
                   const InputInfo &Input, bool IsThin);
} // namespace clang::driver::tools

std::string trellis::findLTOObstacle(const Compilation &C) {
  if (!C.getDriver().isUsingLTO())
    return {};
  if (C.getDefaultToolChain().getTriple().isSPIRV())
    return "-flto is not supported for SPIR-V, whose linker takes no bitcode";
  // A link that lacked the flag would give code that does not fit its users.
  for (const Command &Job : C.getJobs())
    for (StringRef Word : Job.getArguments())
      if (is_contained({"ropi", "rwpi", "ropi-rwpi", "-exception-model=sjlj",
                        "-stack-usage-file"},
                       Word) &&
          Job.getCreator().hasIntegratedCPP())
        return "-flto cannot go with -fropi, -frwpi, -fsjlj-exceptions or "
               "-fstack-usage, which bitcode does not record";
  return {};
}

static bool isForBackend(const opt::Arg *Flag) {
  return any_of(ArrayRef{OPT_m_Group, OPT_mllvm, OPT_G, OPT_fglobal_isel,
                         OPT_fno_global_isel, OPT_meabi},
                [&](ID Kind) { return Flag->getOption().matches(Kind); });
}

bool trellis::reachesLinker(const opt::Arg &Flag, const opt::ArgList &Given) {
  return Given.hasArg(OPT_flto_EQ, OPT_foffload_lto_EQ, OPT_fgpu_rdc) &&
         isForBackend(&Flag);
}

/// The backend's options in a job that compiles C with the flags of \p C.
static SmallVector<std::string> findBackendOptions(const Compilation &C) {
  const Driver &Own = C.getDriver();
  const opt::ArgList &Given = C.getInputArgs();
  std::string Target = "--target=" + C.getDefaultToolChain().getTriple().str();
  opt::ArgStringList Args = {Own.ClangExecutable.c_str(), Target.c_str(),
                             "--no-default-config"};
  for (const opt::Arg *Flag : make_filter_range(Given, isForBackend))
    Flag->render(Given, Args);
  Args.append({"-nogpulib", "-S", "-xc", "-", "-o", "-"});

  clang::DiagnosticsEngine Quiet(new clang::DiagnosticIDs(),
                                 new clang::DiagnosticOptions(),
                                 new clang::IgnoringDiagConsumer());
  Driver Other(Own.ClangExecutable, Own.getTargetTriple(), Quiet);
  std::unique_ptr<Compilation> Plain(Other.BuildCompilation(Args));
  SmallVector<std::string> Options;
  for (const Command &Job : Plain->getJobs())
    for (auto [Flag, Value] :
         zip(Job.getArguments(), drop_begin(Job.getArguments())))
      if (StringRef(Flag) == "-mllvm")
        Options.push_back(Value);
      else if (StringRef(Flag) == "-meabi")
        Options.push_back(Flag + std::string("=") + Value);
  return Options;
}

void trellis::passBackendOptionsToLinker(Compilation &C) {
  const Driver &D = C.getDriver();
  const ToolChain &TC = C.getDefaultToolChain();
  const opt::ArgList &Args = C.getArgs();
  for (Command &Job : C.getJobs()) {
    const Triple &Target = Job.getCreator().getToolChain().getTriple();
    if (!Job.getCreator().isLinkJob())
      continue;
    opt::ArgStringList List = Job.getArguments();
    if (Target != TC.getTriple() && Target.isAMDGPU()) {
      // HIP's link has -mllvm already. It also runs the bundler.
      if (const opt::Arg *Flag =
              Args.getLastArg(OPT_fglobal_isel, OPT_fno_global_isel);
          Flag && !List.empty() && StringRef(List[0]) == "-flavor")
        List.push_back(Flag->getOption().matches(OPT_fglobal_isel)
                           ? "-plugin-opt=-global-isel=1"
                           : "-plugin-opt=-global-isel=0");
    } else if (D.isUsingLTO() && !C.getActiveOffloadKinds()) {
      if (Target.getArch() == Triple::hexagon) {
        const char *Name = Args.MakeArgString(Job.getOutputFilenames().front());
        InputInfo Program(types::TY_Image, Name, Name);
        tools::addLTOOptions(TC, Args, List, Program, Program,
                             D.getLTOMode() == LTOK_Thin);
      }
      for (const std::string &Option : findBackendOptions(C))
        List.push_back(Args.MakeArgString("-plugin-opt=" + Option));
    }
    Job.replaceArguments(List);
  }
}
