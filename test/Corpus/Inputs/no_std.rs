//! A program without std: formatting, wide and checked arithmetic, collections, traits and a panic.

#![no_std]

extern crate alloc;

use alloc::{boxed::Box, collections::BTreeMap, string::String, vec::Vec};
use core::alloc::{GlobalAlloc, Layout};
use core::fmt::{self, Write};
use core::hint::black_box;
use core::sync::atomic::{AtomicU32, Ordering};

extern "C" {
    fn putchar(byte: i32) -> i32;
    fn memalign(alignment: usize, size: usize) -> *mut u8;
    fn free(block: *mut u8);
    fn exit(status: i32) -> !;
}

struct Console;
impl Write for Console {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            unsafe { putchar(byte.into()) };
        }
        Ok(())
    }
}
macro_rules! say {
    ($($part:tt)*) => { writeln!(Console, $($part)*).unwrap() };
}

struct Heap;
#[global_allocator]
static HEAP: Heap = Heap;
static ALLOCATIONS: AtomicU32 = AtomicU32::new(0);
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Ordering::SeqCst);
        memalign(layout.align(), layout.size())
    }
    unsafe fn dealloc(&self, block: *mut u8, _: Layout) {
        free(block)
    }
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    say!("panic: {}", info.message());
    unsafe { exit(0) }
}

#[derive(Debug, Clone, Copy)]
enum Shape {
    Circle(f64),
    Box { width: u8, height: f32 },
    Point,
}

#[inline(never)]
fn area(shape: Shape) -> Option<f64> {
    match shape {
        Shape::Circle(radius) => Some(radius * radius * core::f64::consts::PI),
        Shape::Box { width, height } => Some((f32::from(width) * height).into()),
        Shape::Point => None,
    }
}

#[no_mangle]
pub extern "C" fn main() -> i32 {
    for shape in black_box([Shape::Circle(1.5), Shape::Box { width: 200, height: 0.1 }, Shape::Point]) {
        say!("{shape:?} {:?}", area(shape));
    }

    let factorial: u128 = (1..=black_box(33u128)).product();
    say!("{factorial} {factorial:#x} {:?}", factorial.checked_mul(black_box(40)));
    say!("{} {}", -(factorial as i128) / black_box(1_000_003), factorial.rotate_left(black_box(77)));
    say!("{:?} {}", black_box(i64::MAX).overflowing_mul(3), black_box(-100i8).saturating_sub(100));
    say!("{} {} {}", black_box(1e20f64) as u32, black_box(f32::NAN) as i64, black_box(-3.9f32) as i8);
    say!("{:?} {:e}", black_box("2.2250738585072011e-308").parse::<f64>(), black_box(6.02e23f32));

    let mut seed = black_box(1u64);
    let mut next = || {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1);
        (seed >> 40) as u32
    };
    let mut numbers: Vec<u32> = (0..300).map(|_| next()).collect();
    numbers.sort();
    let mut tally = BTreeMap::new();
    for number in &numbers {
        *tally.entry(number % 13).or_insert(0u16) += 1;
    }
    say!("{:?} {tally:?}", &numbers[..4]);

    let steps: [Box<dyn Fn(String) -> String>; 2] =
        [Box::new(|text| text.to_uppercase()), Box::new(|text| text.chars().rev().collect())];
    say!("{:?}", steps.iter().fold(black_box("Grüße, trellis").into(), |text, step| step(text)));
    say!("{}", ALLOCATIONS.load(Ordering::Acquire) > 3);

    numbers[black_box(300)] as i32
}
