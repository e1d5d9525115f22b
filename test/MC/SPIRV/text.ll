; spirv-as turns our text into our binary, word for word after the header. That checks each
; instruction's and enumerant's number against its name.

; DEFINE: %{input} = -mtriple=spirv64 %s
; DEFINE: %{same} = %llc %{input} -o %t.s && %llc %{input} -filetype=obj -o %t.ours \
; DEFINE:   && %spirv-tools/spirv-as --preserve-numeric-ids %t.s -o %t.theirs && cmp -i 20 %t.ours %t.theirs
; RUN: %{same}
; REDEFINE: %{input} = -mtriple=spirv64 %t.bc
; RUN: for source in %S/../../Run/OpenCL/*.cl %S/../../CodeGen/SPIRV/images.cl; do \
; RUN:   %clang --target=spirv64 -cl-std=CL2.0 -w -O1 -emit-llvm -c $source -o %t.bc && %{same} || exit 1; done
; REDEFINE: %{input} = -mtriple=spirv32 $source
; RUN: for source in %S/../../Run/OpenCL/*.ll; do %{same} || exit 1; done
; REDEFINE: %{input} = -mtriple=spirv-unknown-vulkan1.3-compute %t.ll
; RUN: for source in %S/../../Run/Vulkan/*.hlsl; do %utils/hlsl-to-ir $source -O2 -o %t.ll && %{same} || exit 1; done

@"quote\22 back\5C line\0A naïve;" = addrspace(1) global i64 -1
@halves = addrspace(1) global [7 x half] [half 0xH0001, half 0xH3555, half 0xH8000, half 0xH7BFF,
                                          half 0xHFC00, half 0xH7E00, half 0xH7C01]
@floats = addrspace(1) global [6 x float] [float 0x36A0000000000000, float 0x3FB99999A0000000, float -0.0,
                                           float 0x47EFFFFFE0000000, float 0x7FF0000000000000, float 0xFFF8000020000000]
@doubles = addrspace(1) global [5 x double] [double 0x1, double 0.1, double 1.0e300,
                                             double 0xFFF0000000000000, double 0x7FF0000000000001]
