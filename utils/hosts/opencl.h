// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What the programs that launch OpenCL kernels share. A module is SPIR-V, or
// source if its name ends in .cl. SIZES is GLOBAL or GLOBAL/LOCAL, each X or
// X,Y or X,Y,Z; without LOCAL there is one work-group. An argument is
// local:BYTES, bytes:HEX, a buffer as FILE or buf:FILE, or a square image of
// four floats or four words a texel, as image:FILE or words:FILE.

#ifndef UTILS_HOSTS_OPENCL_H
#define UTILS_HOSTS_OPENCL_H

#define CL_TARGET_OPENCL_VERSION 300
#include "host.h"
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static cl_device_id Device;
static cl_context Context;
static cl_command_queue Queue;

static void openDevice(void) {
  cl_platform_id Platform;
  cl_int Status;
  CHECK(clGetPlatformIDs(1, &Platform, NULL));
  CHECK(clGetDeviceIDs(Platform, CL_DEVICE_TYPE_ALL, 1, &Device, NULL));
  Context = clCreateContext(NULL, 1, &Device, NULL, NULL, &Status);
  CHECK(Status);
  Queue = clCreateCommandQueueWithProperties(Context, Device, NULL, &Status);
  CHECK(Status);
}

static cl_program build(const char *Path, const char *Options) {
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

struct Memory {
  struct File File;
  cl_mem Object;
  /// Of an image.
  size_t Side;
};

/// The result has no object if the argument is a value.
static struct Memory setArgument(cl_kernel Kernel, int Index,
                                 const char *Argument) {
  struct Memory New = {0};
  if (setValue(Kernel, Index, Argument))
    return New;
  const char *Floats = after("image:", Argument),
             *Words = after("words:", Argument),
             *Path = after("buf:", Argument);
  New.File = mapFile(Floats ? Floats : Words ? Words : Path ? Path : Argument);
  while ((Floats || Words) && 16 * New.Side * New.Side < New.File.Size)
    ++New.Side;
  cl_int Status;
  cl_image_format Format = {CL_RGBA, Words ? CL_UNSIGNED_INT32 : CL_FLOAT};
  cl_image_desc Shape = {CL_MEM_OBJECT_IMAGE2D, New.Side, New.Side};
  New.Object = New.Side
                   ? clCreateImage(Context, CL_MEM_COPY_HOST_PTR, &Format,
                                   &Shape, New.File.Bytes, &Status)
                   : clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR,
                                    New.File.Size, New.File.Bytes, &Status);
  CHECK(Status);
  CHECK(clSetKernelArg(Kernel, Index, sizeof New.Object, &New.Object));
  return New;
}

static void readBack(struct Memory From, void *To) {
  if (From.Side)
    CHECK(clEnqueueReadImage(Queue, From.Object, CL_TRUE, (size_t[3]){0},
                             (size_t[]){From.Side, From.Side, 1}, 0, 0, To, 0,
                             NULL, NULL));
  else if (From.Object)
    CHECK(clEnqueueReadBuffer(Queue, From.Object, CL_TRUE, 0, From.File.Size,
                              To, 0, NULL, NULL));
}

static void launch(cl_kernel Kernel, const char *Sizes) {
  size_t Global[] = {1, 1, 1}, Local[] = {1, 1, 1};
  const char *Slash = strchr(Sizes, '/');
  int Dimensions = readSizes(Sizes, Global);
  readSizes(Slash ? Slash + 1 : Sizes, Local);
  CHECK(clEnqueueNDRangeKernel(Queue, Kernel, Dimensions, NULL, Global, Local,
                               0, NULL, NULL));
  CHECK(clFinish(Queue));
}

#endif
