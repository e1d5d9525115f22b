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

let SchedModel = HexagonModel in {
  let BufferSize = 0 in {
    def LowSlots : ProcResource<2>;
    def HighSlots : ProcResource<2>;
  }
  def : WriteRes<AnySlot, []>;
  def : WriteRes<LowSlot, [LowSlots]>;
  def : WriteRes<HighSlot, [HighSlots]>;
}
