// Variables that hold each other's addresses: writable ones, through generic pointers, and across
// address spaces. Their addresses stay equal through calls, casts and copies.
// FLAGS: -cl-std=CL2.0
// DEVICES: spirv64|gfx

#include "Inputs/check.h"

typedef struct Node { struct Node *next; int value; } Node;
typedef struct Kind { global struct Item *first; constant char *name; } Kind;
typedef struct Item { constant Kind *kind; int uses; } Item;

extern global Node odd;
global Node even __attribute__((aligned(256))) = {&odd, 2};
global Node odd = {&even, 1};
global Node *global entrance = &odd;
global Node lone = {0, 7};
global ulong own_address = (ulong)&own_address;

extern global Item item;
constant Kind kind = {&item, "ring"};
global Item item = {&kind, 0};

NOINLINE Node *follow(Node *node) { return node->next; }
NOINLINE global Node *narrow(Node *node) { return to_global(node); }

kernel void test(global uint *out) {
  BEGIN;
  Node *node = entrance;
  for (uint step = 0; step < id; step++)
    node = follow(node);
  CHECK(node == (id % 2 ? &even : &odd) && node->value == 1 + id % 2);
  CHECK(narrow(node) == (id % 2 ? &even : &odd) && OPAQUE((ulong)&even) % 256 == 0);
  Node copy = *node;
  CHECK(follow(follow(&copy)) == node && !follow(&lone));
  CHECK(OPAQUE(own_address + 0) == (ulong)&own_address);

  atomic_inc(&OPAQUE(&item)->kind->first->uses);
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (id == 0)
    odd.next = &lone;
  barrier(CLK_GLOBAL_MEM_FENCE);
  CHECK(item.uses == 64 && item.kind->name[id % 4] == "ring"[id % 4]);
  CHECK(follow(follow(&even))->value == 7);
  END;
}
