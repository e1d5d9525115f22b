// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What the scheduler knows of a packet. It interleaves independent work before
// registers are allocated, which would otherwise tie that work together. The
// packetizer assigns the slots.

def HexagonModel : SchedMachineModel {
  let IssueWidth = 4;
  let MicroOpBufferSize = 0;
  let LoadLatency = 1;
  let CompleteModel = 0;
}

def AnySlot : SchedWrite;
def LowSlot : SchedWrite;
def HighSlot : SchedWrite;
def VectorLoad : SchedWrite;
def VectorStore : SchedWrite;
foreach unit = ["NoUnit", "AnyUnit", "TwoUnits", "AllUnits", "Multiplier", "Multipliers", "Halved",
                "Shifter", "Permuter", "PermuterAndShifter"] in
def On#unit : SchedWrite;

let SchedModel = HexagonModel in {
  let BufferSize = 0 in {
    def LowSlots : ProcResource<2>;
    def HighSlots : ProcResource<2>;
    foreach unit = ["Load", "Store", "Multiply", "Shift", "Permute"] in
    def unit#Unit : ProcResource<1>;
  }
  def : WriteRes<AnySlot, []>;
  def : WriteRes<LowSlot, [LowSlots]>;
  def : WriteRes<HighSlot, [HighSlots]>;

  // A load's vector can be used, and a result stored, in the same packet.
  def : WriteRes<VectorLoad, [LowSlots, LoadUnit]> { let Latency = 0; }
  def : WriteRes<VectorStore, [LowSlots, StoreUnit]>;
  foreach write = [OnNoUnit, OnAnyUnit, OnTwoUnits, OnAllUnits] in
  def : WriteRes<write, []>;
  foreach write = [OnMultiplier, OnHalved] in
  def : WriteRes<write, [HighSlots]>;
  def : WriteRes<OnMultipliers, [HighSlots, MultiplyUnit]>;
  def : WriteRes<OnShifter, [ShiftUnit]>;
  def : WriteRes<OnPermuter, [PermuteUnit]>;
  def : WriteRes<OnPermuterAndShifter, [PermuteUnit, ShiftUnit]>;
}
