// For run tests in C and C++: a failed check prints itself and ends the program.

#include <stdio.h>
#include <stdlib.h>

#define CHECK(holds) ((holds) ? (void)0 : (printf("line %d: %s\n", __LINE__, #holds), exit(1)))
#define NOINLINE __attribute__((noinline))

// Hides a value from the optimizer.
#define OPAQUE(value) ({ volatile __typeof__(value) opaque_ = (value); opaque_; })
