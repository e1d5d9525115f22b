// A module declares the capabilities and extensions that it uses, and no others.

// DEFINE: %{clang} = %clang --target=spirv32 -cl-std=CL2.0 -O1 -w -S %s -o -
// DEFINE: %{only} = FileCheck %s --implicit-check-not=OpCapability --implicit-check-not=OpExtension
// RUN: %{clang} | %{only} --check-prefix=BASE
// RUN: %{clang} -DHALF_BUFFER | %{only} --check-prefixes=BASE,HALF_BUFFER
// RUN: %{clang} -DWIDE | %{only} --check-prefixes=BASE,WIDE
// RUN: %{clang} -DIMAGE | %{only} --check-prefixes=BASE,IMAGE
// RUN: %llc -mtriple=spirv32 %S/../../Run/OpenCL/variable-arrays.ll -o - | FileCheck %s --check-prefix=ARRAY

// BASE-DAG: OpCapability Addresses
// BASE-DAG: OpCapability Kernel
// HALF_BUFFER-DAG: OpCapability Float16Buffer
// WIDE-DAG: OpCapability Int64{{$}}
// WIDE-DAG: OpCapability Int64Atomics
// WIDE-DAG: OpCapability Float64
// WIDE-DAG: OpCapability Vector16
// IMAGE-DAG: OpCapability ImageBasic
// IMAGE-DAG: OpCapability LiteralSampler
// IMAGE-DAG: OpCapability Sampled1D
// ARRAY: OpCapability VariableLengthArrayINTEL
// ARRAY: OpExtension "SPV_INTEL_variable_length_array"

// Kernel attributes become execution modes.
// BASE: OpEntryPoint Kernel [[KERNEL:%[0-9]+]] "k"
// BASE: OpExecutionMode [[KERNEL]] LocalSize 8 4 2
// BASE: OpExecutionMode [[KERNEL]] LocalSizeHint 2 1 1
// BASE: OpExecutionMode [[KERNEL]] VecTypeHint 262149
// BASE: OpExecutionMode [[KERNEL]] ContractionOff
// BASE: OpSource OpenCL_C 200000

#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable

kernel __attribute__((reqd_work_group_size(8, 4, 2), work_group_size_hint(2, 1, 1), vec_type_hint(float4)))
void k(global float *data
#ifdef IMAGE
       , read_only image1d_t image
#endif
) {
#if defined(HALF_BUFFER)
  *data = vload_half(1, (global half *)data);
#elif defined(WIDE)
  *(global double8 *)data *= atom_inc((global long *)data);
#elif defined(IMAGE)
  const sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
  *data = read_imagef(image, nearest, 0).x;
#else
  *data += 1;
#endif
}
