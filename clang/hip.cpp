// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The host's half of a HIP program goes to the clang whose libraries we are
// made of, which takes the same jobs.

#include "hip.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Driver/Options.h"
#include "clang/Driver/Tool.h"
#include "clang/Driver/ToolChain.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace clang::driver;

bool trellis::offloads(const opt::ArgList &Args) {
  return Args.hasArg(options::OPT_offload_device_only, options::OPT_hip_link) ||
         is_contained(Args.getAllArgValues(options::OPT_x), "hip") ||
         any_of(Args.getAllArgValues(options::OPT_offload_arch_EQ),
                [](StringRef Chip) { return Chip.starts_with("gfx"); }) ||
         any_of(Args.getAllArgValues(options::OPT_INPUT),
                [](StringRef Path) { return Path.ends_with(".hip"); });
}

// clang finds it beside itself only if no path is given, and Debian's headers
// come without one.
void trellis::findDeviceLibrary(const opt::ArgList &Given, StringRef Compiler,
                                SmallVectorImpl<const char *> &Args,
                                StringSaver Saver) {
  constexpr StringRef Folder = "/amdgcn/bitcode";
  StringRef Root = Given.getLastArgValue(options::OPT_rocm_path_EQ);
  std::string Own =
      (sys::path::parent_path(sys::path::parent_path(Compiler)) + Folder).str();
  if (!Root.empty() && !Given.hasArg(options::OPT_rocm_device_lib_path_EQ) &&
      !std::getenv("HIP_DEVICE_LIB_PATH") && !sys::fs::exists(Root + Folder) &&
      sys::fs::exists(Own))
    Args.insert(Args.begin() + 1,
                {"--start-no-unused-arguments",
                 Saver.save("--rocm-device-lib-path=" + Own).data(),
                 "--end-no-unused-arguments"});
}

/// The tool of ours that \p Job would run for the host, if any.
static StringRef findHostTool(const Command &Job, StringRef OwnFolder) {
  StringRef Tool = sys::path::filename(Job.getExecutable());
  // It wraps the bundle of -fgpu-rdc in an object.
  if (Tool == "llvm-mc")
    return Tool;
  std::string Ignored;
  if (TargetRegistry::lookupTarget(
          Job.getCreator().getToolChain().getTriple().str(), Ignored))
    return {};
  if (Tool == "ld.lld" &&
      sys::path::parent_path(Job.getExecutable()) == OwnFolder)
    return Tool;
  return !Job.getArguments().empty() &&
                 StringRef(Job.getArguments()[0]).starts_with("-cc1")
             ? "clang"
             : "";
}

void trellis::handOverHostJobs(Compilation &C) {
  for (Command &Job : C.getJobs()) {
    StringRef Tool = findHostTool(Job, C.getDriver().Dir);
    if (Tool.empty())
      continue;
    Job.replaceExecutable(
        C.getArgs().MakeArgString(TRELLIS_SYSTEM_TOOLS "/" + Tool));
    Job.InProcess = false;
  }
}
