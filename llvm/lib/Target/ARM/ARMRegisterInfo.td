// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Registers, their classes and banks, and those that a call preserves.

let Namespace = "ARM" in {
def gsub_0 : SubRegIndex<32>;
def gsub_1 : SubRegIndex<32, 32>;
def ssub_0 : SubRegIndex<32>;
def ssub_1 : SubRegIndex<32, 32>;
def dsub_0 : SubRegIndex<64>;
def dsub_1 : SubRegIndex<64, 64>;
def qsub_0 : SubRegIndex<128>;
def qsub_1 : SubRegIndex<128, 128>;
def qqsub_0 : SubRegIndex<256>;
def qqsub_1 : SubRegIndex<256, 256>;
def qsub_2 : ComposedSubRegIndex<qqsub_1, qsub_0>;
def qsub_3 : ComposedSubRegIndex<qqsub_1, qsub_1>;
def dsub_2 : ComposedSubRegIndex<qsub_1, dsub_0>;
def dsub_3 : ComposedSubRegIndex<qsub_1, dsub_1>;
}

class ARMReg<int number, string name, list<Register> halves = []>
    : Register<name> {
  let Namespace = "ARM";
  let HWEncoding = number;
  let SubRegs = halves;
  let CoveredBySubRegs = !not(!empty(halves));
}

// In Thumb, most instructions on a high register are wide: ARMRegisterInfo picks the second cost.
foreach i = 0...12 in
  let CostPerUse = [0, !ge(i, 8)] in
  def R#i : ARMReg<i, "r"#i>, DwarfRegNum<[i]>;
def SP : ARMReg<13, "sp">, DwarfRegNum<[13]>;
let CostPerUse = [0, 1] in
def LR : ARMReg<14, "lr">, DwarfRegNum<[14]>;
def PC : ARMReg<15, "pc">, DwarfRegNum<[15]>;

// The doubleword exclusive accesses take an even register and the next.
foreach i = [0, 2, 4, 6, 8, 10] in {
  defvar next = !add(i, 1);
  let SubRegIndices = [gsub_0, gsub_1] in
  def R#i#_R#next : ARMReg<i, "r"#i#", r"#next,
                           [!cast<Register>("R"#i), !cast<Register>("R"#next)]>;
}

foreach i = 0...31 in
  def S#i : ARMReg<i, "s"#i>;
foreach i = 0...15 in
  let SubRegIndices = [ssub_0, ssub_1] in
  def D#i : ARMReg<i, "d"#i, [!cast<Register>("S"#!mul(i, 2)),
                              !cast<Register>("S"#!add(!mul(i, 2), 1))]>,
            DwarfRegNum<[!add(256, i)]>;
foreach i = 16...31 in
  def D#i : ARMReg<i, "d"#i>, DwarfRegNum<[!add(256, i)]>;

// These are encoded as their first doubleword is.
class Doubled<int index, int doubles, string name, string half>
    : ARMReg<!mul(index, doubles), name # index,
             [!cast<Register>(half # !mul(index, 2)),
              !cast<Register>(half # !add(!mul(index, 2), 1))]>;
foreach i = 0...15 in
  let SubRegIndices = [dsub_0, dsub_1] in
  def Q#i : Doubled<i, 2, "q", "D">;
// Four doublewords, for tables and structures.
foreach i = 0...7 in
  let SubRegIndices = [qsub_0, qsub_1] in
  def QQ#i : Doubled<i, 4, "qq", "Q">;

// MVE's structures of four members.
foreach i = 0...1 in
  let SubRegIndices = [qqsub_0, qqsub_1] in
  def QQQQ#i : Doubled<i, 8, "qqqq", "QQ">;

// MVE's predicate, with a bit for each byte.
def VPR : ARMReg<0, "vpr">;
// In some of ARMv8.1-M's fields, 15 stands for zero.
def ZR : ARMReg<15, "zr">;

def CPSR : ARMReg<0, "cpsr">;
// What unwind tables call that signature.
def RA_AUTH_CODE : ARMReg<12, "ra_auth_code">, DwarfRegNum<[143]>;
def FPSCR_NZCV : ARMReg<0, "fpscr_nzcv">;

def GPR : RegisterClass<"ARM", [i32], 32,
                        (add (sequence "R%u", 0, 12), SP, LR, PC)> {
  // A function that calls has saved lr already, so it is the cheapest to take.
  // In Thumb, the low registers are.
  let AltOrders = [(add LR, GPR), (add (sequence "R%u", 0, 7), R12, LR, GPR)];
  let AltOrderSelect = [{ return 1 + MF.getSubtarget<ARMSubtarget>().isThumb(); }];
}
// What most narrow Thumb instructions take.
def LowGPR : RegisterClass<"ARM", [i32], 32, (sequence "R%u", 0, 7)>;

def HighGPR : RegisterClass<"ARM", [i32], 32, (add (sequence "R%u", 8, 12), LR)>;

// What the epilogue leaves alone, and so can hold a tail call's target. One that checks a
// signature needs r12.
def tcGPR : RegisterClass<"ARM", [i32], 32, (add R0, R1, R2, R3, R12)>;
def ArgumentGPR : RegisterClass<"ARM", [i32], 32, (trunc tcGPR, 4)>;
// ARMv8.1-M has doublewords in any even register and any odd one, and counts loops in lr.
def EvenGPR : RegisterClass<"ARM", [i32], 32, (add R0, R2, R4, R6, R12, LR, R8, R10)>;
def OddGPR : RegisterClass<"ARM", [i32], 32, (add R1, R3, R5, R7, R9, R11)>;
def CountGPR : RegisterClass<"ARM", [i32], 32, (add LR)>;
def GPRorZR : RegisterClass<"ARM", [i32], 32, (add (sequence "R%u", 0, 12), LR, ZR)>;
def GPRPair : RegisterClass<"ARM", [untyped], 32,
                            (add R0_R1, R2_R3, R4_R5, R6_R7, R8_R9, R10_R11)> {
  let Size = 64;
}
def SPR : RegisterClass<"ARM", [f32], 32, (sequence "S%u", 0, 31)>;
def LowSPR : RegisterClass<"ARM", [f32], 32, (trunc SPR, 16)>;
// Conversions keep their integer in a floating-point register.
def SPRInt : RegisterClass<"ARM", [i32], 32, (add SPR)>;
def DPR : RegisterClass<"ARM", [f64], 64, (sequence "D%u", 0, 31)>;
// Those that have single halves, and the lower half of those.
def LowDPR : RegisterClass<"ARM", [f64], 64, (trunc DPR, 16)>;
def LowestDPR : RegisterClass<"ARM", [f64], 64, (trunc DPR, 8)>;

def VecD : RegisterClass<"ARM", [v8i8, v4i16, v2i32, v2f32], 64, (add DPR)>;
def QPR : RegisterClass<"ARM", [v2f64, v16i8, v8i16, v4i32, v2i64, v4f32], 64,
                        (sequence "Q%u", 0, 15)>;
def QQPR : RegisterClass<"ARM", [untyped], 64, (sequence "QQ%u", 0, 7)> {
  let Size = 256;
}

def QQQQPR : RegisterClass<"ARM", [untyped], 64, (add QQQQ0, QQQQ1)> { let Size = 512; }
def VCCR : RegisterClass<"ARM", [v16i1], 32, (add VPR)> { let Size = 32; }
def CCR : RegisterClass<"ARM", [i32], 32, (add CPSR, FPSCR_NZCV)> {
  let CopyCost = -1;
  let isAllocatable = 0;
}

def GPRRegBank : RegisterBank<"GPRB", [GPR, GPRPair, GPRorZR, VCCR]>;
def FPRRegBank : RegisterBank<"FPRB", [SPR, SPRInt, DPR, VecD, QPR, QQPR, QQQQPR]>;

// In the order of their slots, from the top of the frame down.
def CSR_AAPCS : CalleeSavedRegs<(add LR, (sequence "R%u", 11, 4),
                                     (sequence "D%u", 15, 8))>;
// r12 holds the return address's signature.
def CSR_Signed : CalleeSavedRegs<(add LR, R12, CSR_AAPCS)>;
// The same as any call's, but its address tells a call to the non-secure state.
def CSR_NonSecure : CalleeSavedRegs<(add CSR_AAPCS)>;
// Swift returns errors in r8, and its tail calls pass on a new context in r10.
def CSR_SwiftError : CalleeSavedRegs<(sub CSR_AAPCS, R8)>;
def CSR_SwiftTail : CalleeSavedRegs<(sub CSR_AAPCS, R10)>;
def CSR_None : CalleeSavedRegs<(add)>;
