// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Reads the options that clang's driver gives its assembler.

#include "assembler.h"
#include "Assembly.h"
#include "clang/Driver/Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace clang::driver::options;

int trellis::runAssembler(ArrayRef<const char *> Strings) {
  unsigned MissingIndex = 0, MissingCount = 0;
  opt::InputArgList Args = clang::driver::getDriverOptTable().ParseArgs(
      Strings, MissingIndex, MissingCount, opt::Visibility(CC1AsOption));

  SmallVector<const char *> Backend = {"clang"};
  for (const opt::Arg *Option : Args.filtered(OPT_mllvm))
    Backend.push_back(Option->getValue());
  if (!cl::ParseCommandLineOptions(int(Backend.size()), Backend.data(), "",
                                   &errs()))
    return 1;

  AssemblyJob Job;
  Job.Triple = Args.getLastArgValue(OPT_triple);
  Job.CPU = Args.getLastArgValue(OPT_target_cpu);
  Job.Features = join(Args.getAllArgValues(OPT_target_feature), ",");
  Job.Input = Args.getLastArgValue(OPT_INPUT, "-");
  Job.Output = Args.getLastArgValue(OPT_o, "-");
  Job.Kind =
      StringSwitch<AssemblyJob::Outputs>(Args.getLastArgValue(OPT_filetype))
          .Case("obj", AssemblyJob::Object)
          .Case("null", AssemblyJob::Nothing)
          .Default(AssemblyJob::Text);
  Job.IsPositionIndependent =
      Args.getLastArgValue(OPT_mrelocation_model) != "static";
  Job.DescribesSource = Args.hasArg(OPT_debug_info_kind_EQ);
  Job.SourceName = Args.getLastArgValue(OPT_main_file_name);
  Job.SourceFolder =
      Args.getLastArgValue(OPT_fdebug_compilation_dir_EQ,
                           Args.getLastArgValue(OPT_ffile_compilation_dir_EQ));
  Job.IncludeFolders = Args.getAllArgValues(OPT_I);
  Job.Definitions = Args.getAllArgValues(OPT_defsym);
  to_integer(Args.getLastArgValue(OPT_dwarf_version_EQ),
             Job.Options.DwarfVersion);
  Job.Options.MCNoExecStack = Args.hasArg(OPT_mno_exec_stack);
  Job.Options.MCFatalWarnings = Args.hasArg(OPT_massembler_fatal_warnings);
  Job.Options.MCNoWarn = Args.hasArg(OPT_massembler_no_warn);
  Job.Options.MCRelaxAll = Args.hasArg(OPT_mrelax_all);
  Job.Options.MCSaveTempLabels = Args.hasArg(OPT_msave_temp_labels);
  Job.Options.Crel = Args.hasArg(OPT_crel);
  Job.Options.Dwarf64 = Args.hasArg(OPT_gdwarf64);
  Job.Options.CompressDebugSections =
      StringSwitch<DebugCompressionType>(
          Args.getLastArgValue(OPT_compress_debug_sections_EQ))
          .Case("zlib", DebugCompressionType::Zlib)
          .Case("zstd", DebugCompressionType::Zstd)
          .Default(DebugCompressionType::None);
  Job.Producer = Args.getLastArgValue(OPT_dwarf_debug_producer);
  Job.CommandLine = Args.getLastArgValue(OPT_dwarf_debug_flags);
  Job.PrefixMaps = Args.getAllArgValues(OPT_fdebug_prefix_map_EQ);
  Job.SplitOutput = Args.getLastArgValue(OPT_split_dwarf_output);

  // These are about calls, or about other targets' and formats' objects.
  for (ID Moot : {OPT_mllvm, OPT_target_abi, OPT_mrelax_relocations_no,
                  OPT_fembed_bitcode_EQ, OPT_femit_dwarf_unwind_EQ,
                  OPT_femit_compact_unwind_non_canonical,
                  OPT_mincremental_linker_compatible, OPT_as_secure_log_file,
                  OPT_object_file_name_EQ})
    Args.ClaimAllArgs(Moot);
  for (const opt::Arg *Option : Args)
    if (!Option->isClaimed()) {
      WithColor::error(errs(), "clang")
          << "the assembler's option '" << Option->getAsString(Args)
          << "' is not supported\n";
      return 1;
    }
  return Job.run("clang");
}
