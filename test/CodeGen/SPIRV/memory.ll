; Accesses keep their storage class, alignment and volatility, and atomics their scope and order.

; RUN: %fast -O0 %s -o - | FileCheck %s
; RUN: %global -O0 %s -o - | FileCheck %s
; RUN: %dag -O0 %s -o - | FileCheck %s

; CHECK-DAG: [[WORD:%[0-9]+]] = OpTypeInt 32 0
; CHECK-DAG: [[LOCAL:%[0-9]+]] = OpTypePointer Workgroup [[WORD]]
; CHECK-DAG: [[GROUP:%[0-9]+]] = OpConstant [[WORD]] 2{{$}}
; CHECK-DAG: [[SUBGROUP:%[0-9]+]] = OpConstant [[WORD]] 3{{$}}
; CHECK-DAG: [[ZERO:%[0-9]+]] = OpConstant [[WORD]] 0{{$}}
; CHECK-DAG: [[ACQUIRE:%[0-9]+]] = OpConstant [[WORD]] 770{{$}}
; CHECK-DAG: [[RELEASE:%[0-9]+]] = OpConstant [[WORD]] 772{{$}}
; CHECK-DAG: [[SEQUENTIAL:%[0-9]+]] = OpConstant [[WORD]] 784{{$}}

; A variable that is used as its own type needs no cast.
; CHECK: [[SLOT:%[0-9]+]] = OpVariable {{.*}} Function
; CHECK: [[AT:%[0-9]+]] = OpPtrAccessChain [[LOCAL]]
; CHECK-NEXT: [[VALUE:%[0-9]+]] = OpLoad [[WORD]] [[AT]] Volatile|Aligned 2
; CHECK-NEXT: OpStore [[SLOT]] [[VALUE]] Aligned 4
; CHECK: OpCopyMemorySized {{.*}} Aligned 4
define void @plain(ptr addrspace(3) %base, i64 %index, ptr addrspace(1) %to) {
  %slot = alloca i32
  %at = getelementptr i32, ptr addrspace(3) %base, i64 %index
  %value = load volatile i32, ptr addrspace(3) %at, align 2
  store i32 %value, ptr %slot
  call void @llvm.memcpy.p1.p0.i64(ptr addrspace(1) align 8 %to, ptr align 4 %slot, i64 4, i1 false)
  ret void
}

; CHECK: OpAtomicUMax [[WORD]] {{%[0-9]+}} [[GROUP]] [[RELEASE]]
; CHECK: OpAtomicCompareExchange [[WORD]] {{%[0-9]+}} [[ZERO]] [[SEQUENTIAL]] [[ACQUIRE]]
; CHECK: OpMemoryBarrier [[SUBGROUP]] [[ACQUIRE]]
; CHECK: OpAtomicStore {{%[0-9]+}} [[GROUP]] [[ZERO]]
define void @ordered(ptr addrspace(3) %at, i32 %x) {
  %old = atomicrmw umax ptr addrspace(3) %at, i32 %x syncscope("workgroup") release
  cmpxchg ptr addrspace(3) %at, i32 %old, i32 %x seq_cst acquire
  fence syncscope("subgroup") acquire
  store atomic i32 %x, ptr addrspace(3) %at syncscope("workgroup") monotonic, align 4
  ret void
}

; CHECK: OpPtrCastToGeneric
; CHECK: OpGenericCastToPtr
define ptr addrspace(1) @cast(ptr addrspace(3) %at, ptr addrspace(4) %any) {
  %generic = addrspacecast ptr addrspace(3) %at to ptr addrspace(4)
  store volatile i8 1, ptr addrspace(4) %generic
  %global = addrspacecast ptr addrspace(4) %any to ptr addrspace(1)
  ret ptr addrspace(1) %global
}
