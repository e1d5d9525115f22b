// Each error names its cause, at its line and column.

// RUN: not %mc -triple=amdgcn-amd-amdhsa -mcpu=gfx90a %s -filetype=obj -o %t.o 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=error:

// CHECK: :[[@LINE+1]]:1: error: unknown instruction 'v_frobnicate'
v_frobnicate v0
// CHECK: :[[@LINE+1]]:1: error: gfx90a has no instruction 's_barrier_leave'
s_barrier_leave
// CHECK: :[[@LINE+1]]:11: error: there is no such register
v_mov_b32 v256, 0
// CHECK: :[[@LINE+1]]:11: error: expected a vector register
v_mov_b32 s0, 0
// CHECK: :[[@LINE+1]]:15: error: expected a scalar register
s_mov_b32 s0, v0
// CHECK: :[[@LINE+1]]:11: error: the register is misaligned
s_mov_b64 s[1:2], 0
// CHECK: :[[@LINE+1]]:11: error: the register is misaligned
v_add_f64 v[1:2], 0, 0
// CHECK: :[[@LINE+1]]:11: error: expected 2 registers
v_add_f64 v0, 0, 0
// CHECK: :[[@LINE+1]]:1: error: too few operands
v_add_f32 v0, v1
// CHECK: :[[@LINE+1]]:23: error: too many operands
v_add_f32 v0, v1, v2, v3
// CHECK: :[[@LINE+1]]:1: error: the constant bus cannot carry
v_add_f32 v0, s0, s1
// CHECK: :[[@LINE+1]]:1: error: on gfx90a, this encoding has no room for a literal
v_fma_f32 v0, 10.0, v1, v2
// CHECK: :[[@LINE+1]]:1: error: an instruction has room for one literal
s_add_u32 s0, 100, 200
// CHECK: :[[@LINE+1]]:1: error: the operands do not fit the _e32 encoding
v_add_f32_e32 v0, v1, -v2
// CHECK: :[[@LINE+1]]:15: error: this operand takes no such modifier
v_and_b32 v0, -v1, v2
// CHECK: :[[@LINE+1]]:15: error: the constant is out of range
v_mov_b32 v0, 0x100000000
// CHECK: :[[@LINE+1]]:19: error: a literal has only 32 bits
v_rcp_f64 v[0:1], 0.1
// CHECK: :[[@LINE+1]]:20: error: expected a number from 0 to 65535
ds_read_b32 v0, v1 offset:65536
// CHECK: :[[@LINE+1]]:28: error: on gfx90a, the instruction does not take 'dlc'
flat_load_dword v0, v[2:3] dlc
// CHECK: :[[@LINE+1]]:1: error: the policy has to ask for the old value
flat_atomic_add v0, v[2:3], v1
// CHECK: :[[@LINE+1]]:11: error: the count is out of range
s_waitcnt lgkmcnt(16)
// CHECK: :[[@LINE+1]]:16: error: the options ask for the target "amdgcn-amd-amdhsa--gfx90a"
.amdgcn_target "amdgcn-amd-amdhsa--gfx900"
// CHECK: :[[@LINE+1]]:29: error: code object version 3 is not supported; use 4, 5 or 6
.amdhsa_code_object_version 3

.amdhsa_kernel first
// CHECK: :[[@LINE+1]]:3: error: a descriptor for gfx90a has no such setting
  .amdhsa_wavefront_size32 1
.end_amdhsa_kernel

// CHECK: :[[@LINE+1]]:1: error: .amdhsa_next_free_sgpr is missing
.amdhsa_kernel second
  .amdhsa_next_free_vgpr 4
.end_amdhsa_kernel

// CHECK: :[[@LINE+1]]:1: error: the metadata does not describe kernels
.amdgpu_metadata
amdhsa.version: [1, 2]
.end_amdgpu_metadata
