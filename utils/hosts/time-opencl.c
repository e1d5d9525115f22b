// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Times kernels from several builds of one program, in turns. Each line of
// LAUNCHES is KERNEL SIZES ARG..., and gets a line with two numbers for each
// build: its best time in seconds, and the mean size of the floats that its
// first run leaves in memory.

#include "opencl.h"
#include <math.h>
#include <time.h>

enum { MostArguments = 64, MostBuilds = 4, FewestTurns = 5 };
static const double Patience = 0.15;

static double now(void) {
  struct timespec Time;
  clock_gettime(CLOCK_MONOTONIC, &Time);
  return Time.tv_sec + Time.tv_nsec * 1e-9;
}

/// Bits that are no sensible float count as a fraction.
static double digest(struct Memory From) {
  size_t Count = From.File.Size / sizeof(float);
  float *Floats = malloc(From.File.Size);
  unsigned *Words = (unsigned *)Floats;
  readBack(From, Floats);
  double Sum = 0;
  for (size_t I = 0; I != Count; ++I)
    Sum += fabsf(Floats[I]) < 1e6 ? fabsf(Floats[I])
           : isnan(Floats[I])     ? 0
                                  : Words[I] * 0x1p-32;
  free(Floats);
  return Sum / Count;
}

static void measure(char *Line, cl_program *Programs, int Builds) {
  char *Words[MostArguments + 2];
  int Count = -2;
  for (char *Word = strtok(Line, " \n"); Word; Word = strtok(NULL, " \n"))
    Words[2 + Count++] = Word;
  cl_kernel Kernels[MostBuilds];
  struct Memory Memories[MostArguments] = {0};
  double Best[MostBuilds], Digests[MostBuilds] = {0};
  for (int Build = 0; Build != Builds; ++Build) {
    cl_int Status;
    Kernels[Build] = clCreateKernel(Programs[Build], Words[0], &Status);
    CHECK(Status);
    for (int I = 0; I != Count; ++I) {
      if (Memories[I].Object)
        clReleaseMemObject(Memories[I].Object);
      Memories[I] = setArgument(Kernels[Build], I, Words[2 + I]);
    }
    launch(Kernels[Build], Words[1]);
    for (int I = 0; I != Count; ++I)
      Digests[Build] += Memories[I].Object ? digest(Memories[I]) : 0;
    Best[Build] = INFINITY;
  }
  // All are timed on the same memory, since its place matters to the caches.
  for (int Build = 0; Build != Builds; ++Build)
    for (int I = 0; I != Count; ++I)
      if (Memories[I].Object)
        CHECK(clSetKernelArg(Kernels[Build], I, sizeof(cl_mem),
                             &Memories[I].Object));
  double End = now() + Patience * Builds;
  for (int Turn = 0; Turn < FewestTurns || now() < End; ++Turn)
    for (int Build = 0; Build != Builds; ++Build) {
      double Start = now();
      launch(Kernels[Build], Words[1]);
      Best[Build] = fmin(Best[Build], now() - Start);
    }
  for (int Build = 0; Build != Builds; ++Build)
    printf("%g %g%c", Best[Build], Digests[Build],
           Build + 1 == Builds ? '\n' : ' ');
  for (int I = 0; I != Count; ++I)
    if (Memories[I].Object)
      clReleaseMemObject(Memories[I].Object);
}

int main(int Argc, char **Argv) {
  int Builds = Argc - 3;
  if (Builds < 1 || Builds > MostBuilds)
    errx(1, "usage: LAUNCHES OPTIONS MODULE...");
  FILE *Launches = fopen(Argv[1], "r");
  if (!Launches)
    err(1, "%s", Argv[1]);
  openDevice();
  cl_program Programs[MostBuilds];
  for (int Build = 0; Build != Builds; ++Build)
    Programs[Build] = build(Argv[3 + Build], Argv[2]);
  char *Line = NULL;
  for (size_t Size = 0; getline(&Line, &Size, Launches) > 0;)
    measure(Line, Programs, Builds);
}
