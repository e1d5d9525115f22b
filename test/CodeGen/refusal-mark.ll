; The mark that keeps an error from being said twice cannot silence the first.

; RUN: rm -f %t.s && not %fast %s -o %t.s 2>&1 | FileCheck %s && test ! -e %t.s
; CHECK: in 'marked': the type x86_fp80 is not supported

define void @marked(x86_fp80 %x) "isel-refused" {
  ret void
}
