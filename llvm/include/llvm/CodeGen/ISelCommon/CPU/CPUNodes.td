// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The SelectionDAG nodes that the shared call lowering makes. A target gives
// each one a pattern.

def callseq_start
    : SDNode<"ISD::CALLSEQ_START",
             SDCallSeqStart<[SDTCisVT<0, i32>, SDTCisVT<1, i32>]>,
             [SDNPHasChain, SDNPOutGlue]>;
def callseq_end
    : SDNode<"ISD::CALLSEQ_END",
             SDCallSeqEnd<[SDTCisVT<0, i32>, SDTCisVT<1, i32>]>,
             [SDNPHasChain, SDNPOptInGlue, SDNPOutGlue]>;

defvar SDTCallee = SDTypeProfile<0, -1, [SDTCisPtrTy<0>]>;
def isel_call : SDNode<"isel::CALL", SDTCallee,
                       [SDNPHasChain, SDNPOptInGlue, SDNPOutGlue, SDNPVariadic]>;
def isel_tail_call : SDNode<"isel::TAIL_CALL", SDTCallee,
                            [SDNPHasChain, SDNPOptInGlue, SDNPVariadic]>;
def isel_return : SDNode<"isel::RETURN", SDTNone,
                         [SDNPHasChain, SDNPOptInGlue, SDNPVariadic]>;

// Copies a byval argument: destination, source, size, and an alignment of all
// three.
def isel_copy_block
    : SDNode<"isel::COPY_BLOCK",
             SDTypeProfile<0, 4, [SDTCisPtrTy<0>, SDTCisPtrTy<1>,
                                  SDTCisVT<2, i32>, SDTCisVT<3, i32>]>,
             [SDNPHasChain, SDNPMayLoad, SDNPMayStore]>;

// A value that one register holds, to and from its low and high words.
def isel_split
    : SDNode<"isel::SPLIT",
             SDTypeProfile<2, 1, [SDTCisVT<0, i32>, SDTCisVT<1, i32>]>>;
def isel_join
    : SDNode<"isel::JOIN",
             SDTypeProfile<1, 2, [SDTCisVT<1, i32>, SDTCisVT<2, i32>]>>;

