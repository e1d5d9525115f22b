// Runs a JavaScript file in duktape.

#include <duktape.c>

#include <stdio.h>

static duk_ret_t print(duk_context *context) {
  duk_push_string(context, " ");
  duk_insert(context, 0);
  duk_join(context, duk_get_top(context) - 1);
  puts(duk_safe_to_string(context, -1));
  return 0;
}

int main(int argc, char **argv) {
  static char source[1 << 16];
  FILE *file = argc > 1 ? fopen(argv[1], "r") : NULL;
  if (!file || !fread(source, 1, sizeof source - 1, file))
    return 2;
  duk_context *context = duk_create_heap_default();
  duk_push_c_function(context, print, DUK_VARARGS);
  duk_put_global_string(context, "print");
  int failed = duk_peval_string(context, source);
  if (failed)
    puts(duk_safe_to_string(context, -1));
  duk_destroy_heap(context);
  return failed;
}
