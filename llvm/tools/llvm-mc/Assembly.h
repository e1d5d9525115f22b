// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// One run of the assembler or the disassembler, for the quick build's llvm-mc
// and clang.

#ifndef LLVM_TOOLS_LLVM_MC_ASSEMBLY_H
#define LLVM_TOOLS_LLVM_MC_ASSEMBLY_H

#include "llvm/MC/MCTargetOptions.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"
#include <string>
#include <vector>

namespace trellis {

struct AssemblyJob {
  enum Outputs { Text, Object, Nothing };

  /// Reports errors under the name of \p Tool, and returns the exit status.
  /// After an error there is no output file.
  int run(llvm::StringRef Tool) const;
  /// Does the job in memory. An error that has been printed has no message.
  llvm::Error translate(std::unique_ptr<llvm::MemoryBuffer> Source,
                        llvm::raw_pwrite_stream &OS,
                        llvm::raw_pwrite_stream *SplitOS = nullptr) const;

  std::string Triple, Arch, CPU, Features;
  std::string Input = "-", Output = "-";
  /// Where the sections of split DWARF go, if not with the others.
  std::string SplitOutput;
  Outputs Kind = Text;
  /// The input is bytes, written as numbers.
  bool Disassembles = false;
  bool ShowsEncoding = false, PrintsHex = false, IsPositionIndependent = false;
  /// Whether to describe the source's lines in DWARF.
  bool DescribesSource = false;
  std::string SourceName, SourceFolder, Producer, CommandLine;
  /// Each is OLD=NEW, for the paths in DWARF.
  std::vector<std::string> PrefixMaps;
  std::vector<std::string> IncludeFolders;
  /// Each is NAME=VALUE.
  std::vector<std::string> Definitions;
  llvm::MCTargetOptions Options;
};

} // namespace trellis

#endif
