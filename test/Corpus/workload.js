// Touches most of a JavaScript engine. Nothing here depends on the last bit of a
// library function such as sin.

function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
print("fib", fib(20));

var sieve = [], primes = [];
for (var i = 2; i < 5000; i++) {
  if (sieve[i]) continue;
  primes.push(i);
  for (var j = i * i; j < 5000; j += i) sieve[j] = true;
}
print("primes", primes.length, primes.slice(-3));

var state = 12345;
function next() { return state = (state * 1103515245 + 12345) % 2147483648; }
var numbers = [];
for (i = 0; i < 500; i++) numbers.push(next() / 977);
numbers.sort(function (a, b) { return a - b; });
print("sorted", numbers[0], numbers[250].toFixed(3), numbers[499].toExponential(8));
print("floats", 0.1 + 0.2, 1 / 3, Math.sqrt(2), 5e-324, 1.7976931348623157e308, -7 % 3, 1 / -0);
print("bits", -1 >>> 0, 1 << 31, ~5, 0xdeadbeef ^ 0x1234, (255.5).toString(2), parseInt("zz", 36));
print("round", Math.round(-2.5), Math.floor(-0.1), Math.max(), Math.min(3, NaN), Math.pow(2, 60));

var text = "The quick brown fox jumps over the lazy dog, \u00e9t\u00e9 \u4e16\u754c";
print("text", text.toUpperCase().length, text.split(" ").reverse().slice(2).join("_"));
print("regexp", text.replace(/(\w+) (\w+)/g, "$2 $1").slice(0, 30), /o(v|x)\w*/.exec(text));
print("uri", encodeURIComponent(text.slice(-6)), Duktape.enc("base64", text));

var tree = { list: [1, 2.5, null, true, { deep: "a\"b\n" }], date: new Date(Date.UTC(2001, 8, 9)) };
print("json", JSON.stringify(JSON.parse(JSON.stringify(tree))));
print("cbor", Duktape.enc("hex", CBOR.encode(tree.list)));

var view = new DataView(new ArrayBuffer(32));
view.setFloat64(1, Math.PI);
view.setFloat32(9, 1.5, true);
view.setInt16(13, -2);
print("buffers", view.getUint32(1), view.getInt8(12), view.getUint16(13), view.getFloat64(1));

function Shape(side) { this.side = side; }
Object.defineProperty(Shape.prototype, "area", { get: function () { return this.side * this.side; } });
var doubled = new Proxy(new Shape(7), { get: function (shape, key) { return shape[key] * 2; } });
print("objects", doubled.area, Object.keys(tree), new Shape(1) instanceof Shape);

try {
  try { null.field; } finally { print("finally"); }
} catch (error) {
  print("caught", error.name);
}
var counter = new Duktape.Thread(function (n) { for (;;) n += Duktape.Thread.yield(n); });
print("threads", [1, 2, 3].map(eval("(function (n) { return n * n; })")), Duktape.Thread.resume(counter, 5),
      Duktape.Thread.resume(counter, 6));
Duktape.gc();
