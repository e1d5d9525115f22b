// Hundreds of GOT entries and then floats, in one block: under PIC, the literal
// pool grows past the reach of a float's load.

#include "Inputs/check.h"

#define TEN(X, n) X(n##0) X(n##1) X(n##2) X(n##3) X(n##4) X(n##5) X(n##6) X(n##7) X(n##8) X(n##9)
#define FIFTY(X, n) TEN(X, n##0) TEN(X, n##1) TEN(X, n##2) TEN(X, n##3) TEN(X, n##4)
#define ALL(X) FIFTY(X, 1) FIFTY(X, 2) FIFTY(X, 3) FIFTY(X, 4) FIFTY(X, 5) FIFTY(X, 6)

#define DEFINE(n) volatile char flag##n;
ALL(DEFINE)
volatile double real;

#define TOUCH(n) (void)flag##n; if (n % 100 == 49) real += n + 0.25;

int main(void) {
  ALL(TOUCH)
  CHECK(real == 2394 + 1.5);
}
