// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// How long instructions take, for the scheduler. A core that is not listed below is not scheduled:
// it runs one instruction at a time, or finds its own order.

// What a rough model must tell apart. Any other instruction is an operation of one cycle.
foreach kind = ["Shifted", "Multiply", "Divide", "Load", "Store", "Float", "FloatDivide"] in
  def Write#kind : SchedWrite;

class Takes<SchedWrite write, list<ProcResourceKind> units, int cycles> : WriteRes<write, units> {
  let Latency = cycles;
}

// Two instructions a cycle, of which one may reach memory and one may multiply.
def DualIssue : SchedMachineModel {
  let IssueWidth = 2;
  let MicroOpBufferSize = 0;
  let LoadLatency = 2;
  let CompleteModel = 0;
}

let SchedModel = DualIssue in {
foreach unit = ["Shifter", "Multiplier", "Memory", "Floats"] in
  def Unit#unit : ProcResource<1>;

def : Takes<WriteShifted, [UnitShifter], 2>;
def : Takes<WriteMultiply, [UnitMultiplier], 3>;
def : Takes<WriteDivide, [UnitMultiplier], 8>;
def : Takes<WriteLoad, [UnitMemory], 3>;
def : Takes<WriteStore, [UnitMemory], 1>;
def : Takes<WriteFloat, [UnitFloats], 4>;
def : Takes<WriteFloatDivide, [UnitFloats], 16>;

def : InstRW<[WriteShifted], (instregex "^(ADD|SUB|RSB|AND|ORR|EOR|BIC)rs[ir]$", "^[US]BFX$", "^BF[IC]$")>;
def : InstRW<[WriteMultiply], (instrs MUL, MLA, MLS, SMMUL)>;
def : InstRW<[WriteMultiply, WriteMultiply], (instrs UMULL, SMULL, UMLAL, SMLAL, UMAAL)>;
def : InstRW<[WriteDivide], (instrs SDIV, UDIV)>;
def : InstRW<[WriteLoad], (instregex "^LDR(S?[BH])?(i|r|scaled|_PRE|_POST)$", "^VLDR[SD]$", "^VLD1[DQ]$")>;
def : InstRW<[WriteStore], (instregex "^STR[BH]?(i|r|scaled|_PRE|_POST)$", "^VSTR[SD]$", "^VST1[DQ]$")>;
def : InstRW<[WriteFloat], (instregex "^V(ADD|SUB|MUL|ML[AS]|FM[AS])([SD]|v.*)$")>;
def : InstRW<[WriteFloatDivide], (instregex "^V(DIV|SQRT)[SD]$")>;
}

class Core<string name>
    : ProcessorModel<name, !if(!empty(!filter(own, ["a5", "a7", "a8", "a9", "a32", "a35", "a53", "a55", "m7",
                                                    "r4", "r4f", "r5", "r7", "r8", "r52", "r52plus"],
                                              !eq(name, "cortex-" # own))),
                               NoSchedModel, DualIssue), []>;
