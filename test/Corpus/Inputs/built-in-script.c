// Runs the workload in duktape, which is another file. A board has no files to read it from.

#include <duktape.h>
#include <stdio.h>

static const char script[] = {
#embed "../workload.js" suffix(, 0)
};

static duk_ret_t print(duk_context *context) {
  for (int i = 0; i != duk_get_top(context); i++)
    printf("%s ", duk_safe_to_string(context, i));
  putchar('\n');
  return 0;
}

int main(void) {
  duk_context *context = duk_create_heap_default();
  duk_push_c_function(context, print, DUK_VARARGS);
  duk_put_global_string(context, "print");
  return duk_peval_string(context, script);
}
