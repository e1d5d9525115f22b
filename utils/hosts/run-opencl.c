// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Runs a kernel on the first OpenCL device, and writes its buffers and images
// back to their files. With the option -cl-kernel-arg-info, it first prints
// each argument's type.

#include "opencl.h"

static void describe(cl_kernel Kernel, int Index) {
  char Type[256];
  CHECK(clGetKernelArgInfo(Kernel, Index, CL_KERNEL_ARG_TYPE_NAME, sizeof Type,
                           Type, NULL));
  puts(Type);
}

int main(int Argc, char **Argv) {
  if (Argc < 5)
    errx(1, "usage: MODULE KERNEL SIZES OPTIONS ARG...");
  openDevice();
  cl_int Status;
  cl_kernel Kernel = clCreateKernel(build(Argv[1], Argv[4]), Argv[2], &Status);
  CHECK(Status);
  int Count = Argc - 5;
  struct Memory Memories[Argc];
  for (int I = 0; I != Count; ++I) {
    if (strstr(Argv[4], "-cl-kernel-arg-info"))
      describe(Kernel, I);
    Memories[I] = setArgument(Kernel, I, Argv[5 + I]);
  }
  launch(Kernel, Argv[3]);
  for (int I = 0; I != Count; ++I)
    readBack(Memories[I], Memories[I].File.Bytes);
}
