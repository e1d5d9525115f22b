// A global register variable keeps what a callee puts there.
// FLAGS: -ffixed-r9

register int board asm("r9");

static __attribute__((noinline)) void bump(void) { board += 2; }

int main(void) {
  int before = board;
  board = 5;
  int first = board;
  bump();
  int second = board;
  board = before;
  return first != 5 || second != 7;
}
