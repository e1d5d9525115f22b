// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Runs a kernel on the first OpenCL device. MODULE is SPIR-V, or source if its
// name ends in .cl. SIZES is GLOBAL or GLOBAL/LOCAL, each X or X,Y or X,Y,Z;
// without LOCAL there is one work-group. ARG is local:BYTES, bytes:HEX, or a
// buffer as FILE or buf:FILE, which is written back.

#define CL_TARGET_OPENCL_VERSION 300
#include "host.h"
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static cl_program build(cl_context Context, cl_device_id Device,
                        const char *Path, const char *Options) {
  struct File Module = mapFile(Path);
  cl_int Status;
  const char *Suffix = strrchr(Path, '.'), *Text = Module.Bytes;
  cl_program Program =
      Suffix && !strcmp(Suffix, ".cl")
          ? clCreateProgramWithSource(Context, 1, &Text, &Module.Size, &Status)
          : clCreateProgramWithIL(Context, Module.Bytes, Module.Size, &Status);
  CHECK(Status);
  if (clBuildProgram(Program, 1, &Device, Options, NULL, NULL)) {
    static char Log[1 << 16];
    clGetProgramBuildInfo(Program, Device, CL_PROGRAM_BUILD_LOG, sizeof Log,
                          Log, NULL);
    errx(1, "the runtime refuses %s: %s", Path, Log);
  }
  return Program;
}

static const char *after(const char *Prefix, const char *Text) {
  return strncmp(Text, Prefix, strlen(Prefix)) ? NULL : Text + strlen(Prefix);
}

/// Returns whether the argument is anything but a buffer.
static int setValue(cl_kernel Kernel, int Index, const char *Argument) {
  const char *Size = after("local:", Argument),
             *Hex = after("bytes:", Argument);
  if (Size)
    CHECK(clSetKernelArg(Kernel, Index, atoi(Size), NULL));
  if (Hex) {
    size_t Count = strlen(Hex) / 2;
    unsigned char Bytes[Count + 1];
    for (size_t I = 0; I != Count; ++I)
      sscanf(Hex + 2 * I, "%2hhx", &Bytes[I]);
    CHECK(clSetKernelArg(Kernel, Index, Count, Bytes));
  }
  return Size || Hex;
}

static int readSizes(const char *Text, size_t *Sizes) {
  return sscanf(Text, "%zu,%zu,%zu", Sizes, Sizes + 1, Sizes + 2);
}

int main(int Argc, char **Argv) {
  if (Argc < 5)
    errx(1, "usage: MODULE KERNEL SIZES OPTIONS ARG...");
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
    const char *Argument = Argv[5 + I], *Path = after("buf:", Argument);
    Buffers[I] = NULL;
    if (setValue(Kernel, I, Argument))
      continue;
    Files[I] = mapFile(Path ? Path : Argument);
    Buffers[I] = clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, Files[I].Size,
                                Files[I].Bytes, &Status);
    CHECK(Status);
    CHECK(clSetKernelArg(Kernel, I, sizeof(cl_mem), &Buffers[I]));
  }
  size_t Global[] = {1, 1, 1}, Local[] = {1, 1, 1};
  const char *Slash = strchr(Argv[3], '/');
  int Dimensions = readSizes(Argv[3], Global);
  readSizes(Slash ? Slash + 1 : Argv[3], Local);
  CHECK(clEnqueueNDRangeKernel(Queue, Kernel, Dimensions, NULL, Global, Local,
                               0, NULL, NULL));
  for (int I = 0; I != Count; ++I)
    if (Buffers[I])
      CHECK(clEnqueueReadBuffer(Queue, Buffers[I], CL_TRUE, 0, Files[I].Size,
                                Files[I].Bytes, 0, NULL, NULL));
  CHECK(clFinish(Queue));
}
