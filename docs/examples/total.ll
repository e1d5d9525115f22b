target triple = "armv7-unknown-linux-gnueabihf"

declare i64 @cost(i32)

define i64 @total(i32 %item) nounwind {
  %price = call i64 @cost(i32 %item)
  %sum = add i64 %price, 5
  ret i64 %sum
}
