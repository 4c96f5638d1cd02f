//! Profiled by perf.

use std::hint::black_box;

fn via_standard() {
    let mut numbers: Vec<u32> = (0..1000).map(u32::reverse_bits).collect();
    numbers.sort();
    black_box(numbers);
}

fn via_dependency() {
    black_box(adler2::adler32_slice(&[7; 20_000]));
}

fn main() {
    for _ in 0..500 {
        via_standard();
        via_dependency();
    }
}
