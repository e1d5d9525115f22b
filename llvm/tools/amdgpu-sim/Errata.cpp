// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Checks the errata of gfx10.1, gfx940, gfx941 and gfx11.5. docs/amdgpu-sim.md
// has the rules.

#include "Errata.h"
#include "Wave.h"

using namespace llvm;
using namespace sim;

void sim::checkEncoding(const Wave &W, const Instruction &I, const Syntax &S) {
  const Chip &Gpu = *W.Run.Code.Gpu;
  if (Gpu.IsNavi && S.Name.contains("branch") && I.Immediate == 0x3f)
    W.fault("erratum: gfx10.1 cannot branch over exactly 0x3f words");
  if (Gpu.IsNavi && I.Kind == Unit::Flat && I.Memory.Offsets[0])
    W.fault("erratum: gfx10.1 may drop the offset of a flat access");
  if (Gpu.StoresCoherently && S.Name.contains("_store_") &&
      I.Kind != Unit::Lds && !(S.find("sc0") && S.find("sc1")))
    W.fault("erratum: on " + Twine(Gpu.Name) +
            ", a store has to set sc0 and sc1");
}

static std::bitset<Scc> collect(ArrayRef<Operand> Operands) {
  std::bitset<Scc> Set;
  for (const Operand &Op : Operands)
    for (unsigned Reg = Op.Reg; Reg != Op.Reg + Op.Count && Reg < Scc; ++Reg)
      Set.set(Reg);
  return Set;
}

void Errata::checkScalars(const Wave &W, const Instruction &I) {
  constexpr unsigned SourcesUnread = 0x1c;
  std::bitset<Scc> Written = collect(I.results()),
                   Active = collect(W.mask(Exec));
  if (I.Traits & WritesExec)
    Written |= Active;
  if (I.Kind == Unit::Valu ? (Written & ByScalarMemory).any()
                           : (Written & ByVectorMemory).any())
    W.fault("erratum: on gfx10.1, an earlier access may have yet to read the "
            "scalar that this writes");

  bool IsWait = I.Text.starts_with("s_waitcnt ");
  if (I.Kind == Unit::Valu ||
      I.Text == "s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)" ||
      (I.Text.starts_with("s_waitcnt_depctr") &&
       !(I.Immediate & SourcesUnread)))
    ByVectorMemory.reset();
  if (IsWait ? I.Text.contains("lgkmcnt(0)")
             : I.Kind == Unit::Salu &&
                   (I.Op || I.NumResults || I.Text.starts_with("s_set")))
    ByScalarMemory.reset();
  if (I.Kind == Unit::ScalarMemory)
    ByScalarMemory |= collect(I.sources());
  else if (I.Kind >= Unit::VectorMemory && I.Kind != Unit::Export)
    ByVectorMemory |= collect(I.sources()) | Active;
}

void Errata::checkBranches(const Wave &W, const Instruction &I) {
  if (I.Kind == Unit::Lds || I.Kind == Unit::VectorMemory) {
    if (LastAccess && HasBranched && LastAccess->Kind != I.Kind)
      W.fault("erratum: on gfx10.1, needs s_waitcnt_vscnt 0 after " +
              W.describe(*LastAccess) + " and a branch");
    LastAccess = W.Current;
    HasBranched = false;
  } else if (I.Text.starts_with("s_waitcnt_vscnt") && !I.Immediate) {
    LastAccess = nullptr;
  } else if (I.Text.starts_with("s_branch") ||
             I.Text.starts_with("s_cbranch")) {
    HasBranched = true;
  }
}

void Errata::checkPriority(const Wave &W, const Instruction &I) {
  bool Exports = I.Kind == Unit::Export && !I.NumResults,
       Sets = I.Text.starts_with("s_setprio");
  if (JustExported && !Exports && !(Sets && !I.Immediate))
    W.fault("erratum: on " + Twine(W.Run.Code.Gpu->Name) +
            ", s_setprio 0 has to follow an export");
  if (Exports && Priority < 2)
    W.fault("erratum: on " + Twine(W.Run.Code.Gpu->Name) +
            ", an export needs a priority of 2 or more");
  Priority = Sets ? I.Immediate : Priority;
  JustExported = Exports;
}

void Errata::issue(const Wave &W, const Instruction &I) {
  const Chip &Gpu = *W.Run.Code.Gpu;
  if (Gpu.IsNavi) {
    checkScalars(W, I);
    checkBranches(W, I);
  }
  if (Gpu.ExportsAtLowPriority)
    checkPriority(W, I);
}
