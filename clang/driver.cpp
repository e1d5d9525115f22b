// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The quick build's clang and clang++: clang's driver and front end from their
// libraries, with our targets.

#include "clang/Driver/Driver.h"
#include "../llvm/tools/CrashMessage.h"
#include "../llvm/tools/Heap.h"
#include "../llvm/tools/Producer.h"
#include "assembler.h"
#include "baremetal.h"
#include "hexagon.h"
#include "hip.h"
#include "lto.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Options.h"
#include "clang/Driver/Tool.h"
#include "clang/Driver/ToolChain.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "clang/FrontendTool/Utils.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/Support/Timer.h"
#include "llvm/Support/WithColor.h"
#include "llvm/TargetParser/Host.h"

using namespace clang;

static int fail(const Twine &Message) {
  llvm::WithColor::error(llvm::errs(), "clang") << Message << '\n';
  return 1;
}

static void reportBackendError(void *Diagnostics, const char *Message, bool) {
  static_cast<DiagnosticsEngine *>(Diagnostics)
          ->Report(diag::err_fe_error_backend)
      << Message;
  // This removes the output file.
  llvm::sys::RunInterruptHandlers();
  llvm::sys::Process::Exit(1);
}

static int printCPUs(const std::string &Triple) {
  std::string Error;
  const llvm::Target *Target =
      llvm::TargetRegistry::lookupTarget(Triple, Error);
  if (!Target)
    return fail(Error);
  // Asking for this feature prints the list.
  delete Target->createMCSubtargetInfo(Triple, "", "+cpuhelp");
  return 0;
}

/// Compiles, and writes what -ftime-report and -ftime-trace ask for.
static bool compile(CompilerInstance &Compiler, StringRef Program) {
  const FrontendOptions &Options = Compiler.getFrontendOpts();
  if (!Options.TimeTracePath.empty())
    llvm::timeTraceProfilerInitialize(Options.TimeTraceGranularity, Program);
  bool Succeeded = ExecuteCompilerInvocation(&Compiler);
  llvm::TimerGroup::printAll(llvm::errs());
  llvm::TimerGroup::clearAll();
  if (llvm::timeTraceProfilerEnabled()) {
    if (llvm::Error E = llvm::timeTraceProfilerWrite(Options.TimeTracePath, ""))
      Succeeded = !fail(toString(std::move(E)));
    llvm::timeTraceProfilerCleanup();
  }
  return Succeeded;
}

static llvm::Error checkBitcode(const FrontendOptions &Options) {
  for (const FrontendInputFile &Input : Options.Inputs) {
    // A pipe can be read only once.
    if (Input.getKind().getLanguage() != Language::LLVM_IR ||
        !llvm::sys::fs::is_regular_file(Input.getFile()))
      continue;
    if (auto File = llvm::MemoryBuffer::getFile(Input.getFile()))
      if (llvm::Error E = trellis::checkProducer(**File))
        return createFileError(Input.getFile(), std::move(E));
  }
  return llvm::Error::success();
}

static int runFrontEnd(SmallVectorImpl<const char *> &Args) {
  // An earlier job in this process may have parsed -mllvm options.
  llvm::cl::ResetAllOptionOccurrences();
  if (StringRef(Args[1]) == "-cc1as")
    return trellis::runAssembler(ArrayRef(Args).drop_front(2));
  if (StringRef(Args[1]) != "-cc1")
    return fail(Twine("there is no tool ") + Args[1]);

  CompilerInstance Compiler;
  Compiler.createDiagnostics();
  if (!CompilerInvocation::CreateFromArgs(Compiler.getInvocation(),
                                          ArrayRef(Args).drop_front(2),
                                          Compiler.getDiagnostics(), Args[0]))
    return 1;
  if (Compiler.getFrontendOpts().PrintSupportedCPUs)
    return printCPUs(Compiler.getTargetOpts().Triple);
  if (llvm::Error E = checkBitcode(Compiler.getFrontendOpts()))
    return fail(toString(std::move(E)));
  // Again, now with the options that say how to print and which warnings to
  // give.
  Compiler.createDiagnostics();
  llvm::ScopedFatalErrorHandler Handler(reportBackendError,
                                        &Compiler.getDiagnostics());
  return compile(Compiler, Args[0]) ? 0 : 1;
}

/// Why this build cannot do what \p C asks, or nothing.
static std::string findObstacle(const driver::Compilation &C) {
  if (C.getJobs().empty())
    return {};
  if (std::string Obstacle = trellis::findLTOObstacle(C); !Obstacle.empty())
    return Obstacle;
  const llvm::Triple &Host = C.getDefaultToolChain().getTriple();
  // Device code takes the size of a pointer from its host.
  if (C.hasOffloadToolChain<driver::Action::OFK_HIP>() && !Host.isArch64Bit())
    return "HIP needs a 64-bit host";
  // The IR says so only by lacking metadata, which the optimizer also drops.
  if (Host.isSPIRV() &&
      C.getArgs().hasArg(
          driver::options::OPT_cl_fp32_correctly_rounded_divide_sqrt))
    return "a SPIR-V module cannot hold "
           "-cl-fp32-correctly-rounded-divide-sqrt; "
           "give it to clBuildProgram";
  // The front end would name no architecture, which means ARMv7-A.
  if (C.getArgs().getLastArgValue(driver::options::OPT_march_EQ) == "iwmmxt2")
    return "-march=iwmmxt2 is not supported; its cores run the code of "
           "-mcpu=iwmmxt";
  std::string Ignored;
  if (!trellis::offloads(C.getArgs()) &&
      !llvm::TargetRegistry::lookupTarget(Host.str(), Ignored))
    return "no target for '" + Host.str() +
           "'; --print-targets lists the targets";
  return {};
}

/// The driver knows no patchable entries for ARM, so the front end is told
/// directly. It checks the numbers, and other backends refuse the attribute.
static void passOnPatchableEntries(SmallVectorImpl<const char *> &Args,
                                   llvm::StringSaver Saver) {
  constexpr StringRef Flag = "-fpatchable-function-entry";
  for (size_t I = 1; I != Args.size(); ++I) {
    StringRef Value = Args[I];
    if (StringRef(Args[I - 1]) == "-Xclang" || !Value.consume_front(Flag) ||
        !Value.consume_front("="))
      continue;
    auto [Count, Before] = Value.split(',');
    // The driver refuses more before the entry than there are in all.
    if (unsigned All = 0, Early = 0; !Count.getAsInteger(10, All) &&
                                     !Before.getAsInteger(10, Early) &&
                                     Early > All)
      continue;

    Args[I] = "--start-no-unused-arguments";
    Args.insert(
        Args.begin() + I + 1,
        {"-Xclang", Saver.save(Flag + "=" + Count).data(), "-Xclang",
         Saver.save(Flag + "-offset=" + (Before.empty() ? "0" : Before)).data(),
         "--end-no-unused-arguments"});
  }
}

/// Keeps clang from calling the flags unused that we add to its links later.
static void claimLinkFlags(const llvm::opt::ArgList &Given,
                           SmallVectorImpl<const char *> &Args) {
  size_t End = Args.size();
  for (const llvm::opt::Arg *Flag : llvm::reverse(Given)) {
    size_t Start = Flag->getIndex() + 1;
    if (trellis::reachesLinker(*Flag, Given) ||
        trellis::asksForProfiles(*Flag)) {
      Args.insert(Args.begin() + End, "--end-no-unused-arguments");
      Args.insert(Args.begin() + Start, "--start-no-unused-arguments");
    }
    End = Start;
  }
}

/// For SPIR-V, clang looks only along the PATH.
static void useOwnLinker(driver::Compilation &C) {
  for (driver::Command &Job : C.getJobs())
    if (Job.getCreator().isLinkJob())
      Job.replaceExecutable(
          C.getArgs().MakeArgString(C.getDriver().Dir + "/spirv-link"));
}

int main(int Argc, char **Argv) {
  trellis::useHugePages();
  llvm::InitLLVM Init(Argc, Argv);
  trellis::setCrashMessage();
  llvm::InitializeAllTargets();
  llvm::InitializeAllTargetMCs();
  llvm::InitializeAllAsmPrinters();
  llvm::InitializeAllAsmParsers();

  llvm::BumpPtrAllocator Strings;
  SmallVector<const char *, 64> Args(Argv, Argv + Argc);
  if (llvm::Error E = driver::expandResponseFiles(Args, false, Strings))
    return fail(toString(std::move(E)));
  if (Args.size() > 1 && StringRef(Args[1]).starts_with("-cc1"))
    return runFrontEnd(Args);
  passOnPatchableEntries(Args, Strings);

  IntrusiveRefCntPtr<DiagnosticOptions> Options =
      CreateAndPopulateDiagOpts(Args);
  auto *Printer = new TextDiagnosticPrinter(llvm::errs(), Options.get());
  Printer->setPrefix("clang");
  DiagnosticsEngine Diagnostics(new DiagnosticIDs(), Options, Printer);
  // clang would call GlobalISel incomplete on every one of our targets.
  Options->Warnings.emplace_back("no-global-isel");
  ProcessWarningOptions(Diagnostics, *Options, /*ReportDiags=*/false);

  unsigned MissingIndex = 0, MissingCount = 0;
  llvm::opt::InputArgList Given = driver::getDriverOptTable().ParseArgs(
      ArrayRef(Args).drop_front(), MissingIndex, MissingCount,
      llvm::opt::Visibility(driver::options::ClangOption));
  std::string Self = llvm::sys::fs::getMainExecutable(
      Argv[0], reinterpret_cast<void *>(&fail));
  claimLinkFlags(Given, Args);
  trellis::findDeviceLibrary(Given, Self, Args, Strings);
  // The host of GPU code is this machine.
  driver::Driver Driver(Self,
                        trellis::offloads(Given) ? llvm::sys::getProcessTriple()
                                                 : TRELLIS_DEFAULT_TRIPLE,
                        Diagnostics);
  driver::ParsedClangName Name =
      driver::ToolChain::getTargetAndModeFromProgramName(Argv[0]);
  // A link named TRIPLE-clang chooses that target. Any other prefix, such as
  // the installed name's, would hide the default triple's configuration file.
  if (Name.TargetIsValid)
    Args.insert(Args.begin() + 1, {"-target", Name.TargetPrefix.c_str()});
  else
    Name.TargetPrefix.clear();
  Driver.setTargetAndMode(Name);
  if (Name.DriverMode)
    Args.insert(Args.begin() + 1, Name.DriverMode);
  Driver.CC1Main = runFrontEnd;

  std::unique_ptr<driver::Compilation> C(Driver.BuildCompilation(Args));
  if (!C || C->containsError())
    return 1;
  trellis::useBareMetalLibraries(*C);
  if (Diagnostics.hasErrorOccurred())
    return 1;
  if (std::string Obstacle = findObstacle(*C); !Obstacle.empty())
    return fail(Obstacle);
  trellis::finishHexagonLink(*C, Given);
  trellis::passBackendOptionsToLinker(*C);
  if (C->getDefaultToolChain().getTriple().isSPIRV())
    useOwnLinker(*C);
  trellis::handOverHostJobs(*C);
  SmallVector<std::pair<int, const driver::Command *>> Failures;
  return Driver.ExecuteCompilation(*C, Failures) != 0 || !Failures.empty();
}
