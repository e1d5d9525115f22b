// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Runs a kernel as one work-group, on the first OpenCL device. Each file is a
// buffer argument, and is written back.

#define CL_TARGET_OPENCL_VERSION 300
#include "host.h"
#include <CL/cl.h>
#include <stdlib.h>

static cl_program build(cl_context Context, cl_device_id Device,
                        const char *Path, const char *Options) {
  struct File Module = mapFile(Path);
  cl_int Status;
  cl_program Program =
      clCreateProgramWithIL(Context, Module.Bytes, Module.Size, &Status);
  CHECK(Status);
  if (clBuildProgram(Program, 1, &Device, Options, NULL, NULL)) {
    static char Log[1 << 16];
    clGetProgramBuildInfo(Program, Device, CL_PROGRAM_BUILD_LOG, sizeof Log,
                          Log, NULL);
    errx(1, "the runtime refuses %s: %s", Path, Log);
  }
  return Program;
}

int main(int Argc, char **Argv) {
  if (Argc < 5)
    errx(1, "usage: MODULE KERNEL ITEMS OPTIONS FILE...");
  cl_platform_id Platform;
  cl_device_id Device;
  cl_int Status;
  CHECK(clGetPlatformIDs(1, &Platform, NULL));
  CHECK(clGetDeviceIDs(Platform, CL_DEVICE_TYPE_ALL, 1, &Device, NULL));
  cl_context Context = clCreateContext(NULL, 1, &Device, NULL, NULL, &Status);
  CHECK(Status);
  cl_command_queue Queue =
      clCreateCommandQueueWithProperties(Context, Device, NULL, &Status);
  CHECK(Status);
  cl_kernel Kernel = clCreateKernel(build(Context, Device, Argv[1], Argv[4]),
                                    Argv[2], &Status);
  CHECK(Status);

  int Count = Argc - 5;
  struct File Files[Argc];
  cl_mem Buffers[Argc];
  for (int I = 0; I != Count; ++I) {
    Files[I] = mapFile(Argv[5 + I]);
    Buffers[I] = clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, Files[I].Size,
                                Files[I].Bytes, &Status);
    CHECK(Status);
    CHECK(clSetKernelArg(Kernel, I, sizeof(cl_mem), &Buffers[I]));
  }
  size_t Items = atoi(Argv[3]);
  CHECK(clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Items, &Items, 0, NULL,
                               NULL));
  for (int I = 0; I != Count; ++I)
    CHECK(clEnqueueReadBuffer(Queue, Buffers[I], CL_TRUE, 0, Files[I].Size,
                              Files[I].Bytes, 0, NULL, NULL));
  CHECK(clFinish(Queue));
}
