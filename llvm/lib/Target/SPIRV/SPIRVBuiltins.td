// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// OpenCL C's built-in functions, each with the routine of Prepare/ that lowers
// it and that routine's argument. Not listed: functions that have the name of
// their OpenCL.std instruction, and convert_*, vload* and vstore*, whose names
// spell their operands.

class Lowering;
foreach name = ["WorkItem", "Extended", "Compare", "Classify", "Reduce", "Dot",
                "Barrier", "Fence", "Atomic", "AsyncCopy", "WaitEvents",
                "Prefetch", "Printf", "Narrow", "GetFence", "Vote", "Collective",
                "Scan", "Ballot", "Bits", "PackedDot", "Specialized",
                "Sampler", "ReadImage", "WriteImage", "ImageSize",
                "ImageQuery"] in
  def Lower#name : Lowering;
def Lowering : GenericEnum { let FilterClass = "Lowering"; }

// `argument` is C++, in the namespaces llvm and llvm::SPIRV.
class Builtin<string name, Lowering how, string argument = "0"> {
  string Name = name;
  Lowering How = how;
  string Argument = argument;
}

def Builtins : GenericTable {
  let FilterClass = "Builtin";
  let CppTypeName = "Builtin";
  let Fields = ["Name", "How", "Argument"];
  string TypeOf_How = "Lowering";
  string TypeOf_Argument = "code";
}

def lookupBuiltin : SearchIndex {
  let Table = Builtins;
  let Key = ["Name"];
}

class WorkItem<string name, string variable>
    : Builtin<"get_"#name, LowerWorkItem, "BuiltIn"#variable>;
def : WorkItem<"work_dim", "WorkDim">;
def : WorkItem<"global_size", "GlobalSize">;
def : WorkItem<"global_id", "GlobalInvocationId">;
def : WorkItem<"global_offset", "GlobalOffset">;
def : WorkItem<"global_linear_id", "GlobalLinearId">;
def : WorkItem<"local_size", "WorkgroupSize">;
def : WorkItem<"enqueued_local_size", "EnqueuedWorkgroupSize">;
def : WorkItem<"local_id", "LocalInvocationId">;
def : WorkItem<"local_linear_id", "LocalInvocationIndex">;
def : WorkItem<"num_groups", "NumWorkgroups">;
def : WorkItem<"group_id", "WorkgroupId">;
def : WorkItem<"sub_group_size", "SubgroupSize">;
def : WorkItem<"max_sub_group_size", "SubgroupMaxSize">;
def : WorkItem<"num_sub_groups", "NumSubgroups">;
def : WorkItem<"enqueued_num_sub_groups", "NumEnqueuedSubgroups">;
def : WorkItem<"sub_group_id", "SubgroupId">;
def : WorkItem<"sub_group_local_id", "SubgroupLocalInvocationId">;

// For floats. Integers find s_max, u_max and so on by name.
def : Builtin<"clamp", LowerExtended, "CL_fclamp">;
def : Builtin<"max", LowerExtended, "CL_fmax_common">;
def : Builtin<"min", LowerExtended, "CL_fmin_common">;
def : Builtin<"dot", LowerDot>;
def : Builtin<"dot_acc_sat", LowerPackedDot>;
foreach form = ["", "acc_sat_"] in
  foreach signs = ["uu_uint", "ss_int", "us_int", "su_int"] in
    def : Builtin<"dot_"#form#"4x8packed_"#signs, LowerPackedDot>;
foreach name = ["bit_reverse", "bitfield_insert", "bitfield_extract_signed",
                "bitfield_extract_unsigned"] in
  def : Builtin<name, LowerBits>;
def : Builtin<"__spirv_SpecConstant", LowerSpecialized>;

class Compare<string name, string predicate>
    : Builtin<name, LowerCompare, "CmpInst::FCMP_"#predicate>;
def : Compare<"isequal", "OEQ">;
def : Compare<"isnotequal", "UNE">;
def : Compare<"isgreater", "OGT">;
def : Compare<"isgreaterequal", "OGE">;
def : Compare<"isless", "OLT">;
def : Compare<"islessequal", "OLE">;
def : Compare<"islessgreater", "ONE">;
def : Compare<"isordered", "ORD">;
def : Compare<"isunordered", "UNO">;
def : Builtin<"isfinite", LowerClassify, "OpIsFinite">;
def : Builtin<"isinf", LowerClassify, "OpIsInf">;
def : Builtin<"isnan", LowerClassify, "OpIsNan">;
def : Builtin<"isnormal", LowerClassify, "OpIsNormal">;
def : Builtin<"signbit", LowerClassify, "OpSignBitSet">;
def : Builtin<"any", LowerReduce, "OpAny">;
def : Builtin<"all", LowerReduce, "OpAll">;

foreach name = ["barrier", "work_group_barrier", "sub_group_barrier"] in
  def : Builtin<name, LowerBarrier>;
def : Builtin<"mem_fence", LowerFence, "SemanticsAcquireRelease">;
def : Builtin<"read_mem_fence", LowerFence, "SemanticsAcquire">;
def : Builtin<"write_mem_fence", LowerFence, "SemanticsRelease">;
def : Builtin<"atomic_work_item_fence", LowerFence>;

// The forms atom_* and *_explicit are found under these names.
class Atomic<string name, string operation>
    : Builtin<"atomic_"#name, LowerAtomic, operation>;
foreach operation = ["Add", "Sub", "And", "Or", "Xor", "Min", "Max"] in
  foreach prefix = ["", "fetch_"] in
    def : Atomic<prefix#!tolower(operation), "AtomicRMWInst::"#operation>;
def : Atomic<"inc", "AtomicRMWInst::Add">;
def : Atomic<"dec", "AtomicRMWInst::Sub">;
def : Atomic<"xchg", "AtomicRMWInst::Xchg">;
def : Atomic<"exchange", "AtomicRMWInst::Xchg">;
def : Atomic<"cmpxchg", "AtomicSwapIfEqual">;
def : Atomic<"compare_exchange_strong", "AtomicCompareExchange">;
def : Atomic<"compare_exchange_weak", "AtomicCompareExchange">;
def : Atomic<"init", "AtomicInit">;
def : Atomic<"load", "AtomicLoad">;
def : Atomic<"store", "AtomicStore">;
def : Atomic<"flag_test_and_set", "AtomicFlagSet">;
def : Atomic<"flag_clear", "AtomicFlagClear">;

def : Builtin<"async_work_group_copy", LowerAsyncCopy>;
def : Builtin<"async_work_group_strided_copy", LowerAsyncCopy>;
def : Builtin<"wait_group_events", LowerWaitEvents>;
def : Builtin<"prefetch", LowerPrefetch>;
def : Builtin<"printf", LowerPrintf>;
def : Builtin<"__to_global", LowerNarrow, "StorageCrossWorkgroup">;
def : Builtin<"__to_local", LowerNarrow, "StorageWorkgroup">;
def : Builtin<"__to_private", LowerNarrow, "StorageFunction">;
def : Builtin<"get_fence", LowerGetFence>;

foreach group = ["work_group_", "sub_group_"] in {
  def : Builtin<group#"all", LowerVote, "OpGroupAll">;
  def : Builtin<group#"any", LowerVote, "OpGroupAny">;
  def : Builtin<group#"broadcast", LowerCollective, "OpGroupBroadcast">;
  foreach scan = ["reduce_", "scan_inclusive_", "scan_exclusive_"] in {
    def : Builtin<group#scan#"add", LowerScan, "OpGroupIAdd">;
    def : Builtin<group#scan#"min", LowerScan, "OpGroupSMin">;
    def : Builtin<group#scan#"max", LowerScan, "OpGroupSMax">;
  }
}
class NonUniform<string name, Lowering how, string operation>
    : Builtin<"sub_group_"#name, how, "OpGroupNonUniform"#operation>;
def : NonUniform<"elect", LowerVote, "Elect">;
def : NonUniform<"non_uniform_all", LowerVote, "All">;
def : NonUniform<"non_uniform_any", LowerVote, "Any">;
def : NonUniform<"non_uniform_all_equal", LowerVote, "AllEqual">;
def : NonUniform<"ballot", LowerVote, "Ballot">;
def : NonUniform<"broadcast_first", LowerCollective, "BroadcastFirst">;
def : NonUniform<"shuffle", LowerCollective, "Shuffle">;
def : NonUniform<"shuffle_xor", LowerCollective, "ShuffleXor">;
def : NonUniform<"shuffle_up", LowerCollective, "ShuffleUp">;
def : NonUniform<"shuffle_down", LowerCollective, "ShuffleDown">;
def : NonUniform<"non_uniform_broadcast", LowerCollective, "Broadcast">;
def : NonUniform<"rotate", LowerCollective, "RotateKHR">;
def : NonUniform<"clustered_rotate", LowerCollective, "RotateKHR">;
def : NonUniform<"inverse_ballot", LowerBallot, "InverseBallot">;
def : NonUniform<"ballot_bit_extract", LowerBallot, "BallotBitExtract">;
def : NonUniform<"ballot_find_lsb", LowerBallot, "BallotFindLSB">;
def : NonUniform<"ballot_find_msb", LowerBallot, "BallotFindMSB">;
foreach name = ["bit_count", "inclusive_scan", "exclusive_scan"] in
  def : NonUniform<"ballot_"#name, LowerBallot, "BallotBitCount">;
foreach name = ["Eq", "Ge", "Gt", "Le", "Lt"] in
  def : WorkItem<"sub_group_"#!tolower(name)#"_mask", "Subgroup"#name#"Mask">;
foreach scan = ["non_uniform_reduce_", "non_uniform_scan_inclusive_",
                "non_uniform_scan_exclusive_", "clustered_reduce_"] in {
  foreach name = ["Add", "Mul"] in
    def : NonUniform<scan#!tolower(name), LowerScan, "I"#name>;
  foreach name = ["Min", "Max"] in
    def : NonUniform<scan#!tolower(name), LowerScan, "S"#name>;
  foreach name = ["And", "Or", "Xor"] in {
    def : NonUniform<scan#!tolower(name), LowerScan, "Bitwise"#name>;
    def : NonUniform<scan#"logical_"#!tolower(name), LowerScan, "Logical"#name>;
  }
}

def : Builtin<"__translate_sampler_initializer", LowerSampler>;
foreach suffix = ["f", "h", "i", "ui"] in {
  def : Builtin<"read_image"#suffix, LowerReadImage>;
  def : Builtin<"write_image"#suffix, LowerWriteImage>;
}
def : Builtin<"get_image_width", LowerImageSize, "0">;
def : Builtin<"get_image_height", LowerImageSize, "1">;
def : Builtin<"get_image_depth", LowerImageSize, "2">;
def : Builtin<"get_image_array_size", LowerImageSize, "3">;
def : Builtin<"get_image_dim", LowerImageSize>;
def : Builtin<"get_image_channel_data_type", LowerImageQuery,
              "OpImageQueryFormat">;
def : Builtin<"get_image_channel_order", LowerImageQuery, "OpImageQueryOrder">;
def : Builtin<"get_image_num_mip_levels", LowerImageQuery,
              "OpImageQueryLevels">;
