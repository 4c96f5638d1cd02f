//! Profiled by Pyroscope's Rust agent. See agents.test.mjs for what it prints.

use std::env::var;
use std::error::Error;
use std::hint::black_box;
use std::thread::sleep;
use std::time::{Duration, Instant};

use pyroscope::backend::{pprof_backend, BackendConfig, PprofConfig};
use pyroscope::pyroscope::PyroscopeAgentBuilder;

fn thread_time() -> Duration {
    let mut time = libc::timespec {
        tv_sec: 0,
        tv_nsec: 0,
    };
    // SAFETY: the pointer is to a timespec that outlives the call.
    unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time) };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

#[inline(never)]
fn busy_work(until: Duration) {
    while thread_time() < until {
        let mut count = 0;
        while count < 1_000_000 {
            count = black_box(count + 1);
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let _agent = PyroscopeAgentBuilder::new(
        var("PYROSCOPE_SERVER_ADDRESS")?,
        var("PYROSCOPE_APPLICATION_NAME")?,
        100,
        "pyroscope-rs",
        "2.1.5",
        pprof_backend(PprofConfig::default(), BackendConfig::default()),
    )
    .build()?
    .start()?;

    for _ in 0..240 {
        let (start, used) = (Instant::now(), thread_time());
        busy_work(used + Duration::from_millis(50));
        let busy = start.elapsed();
        println!(
            "{} {}",
            (thread_time() - used).as_secs_f64(),
            busy.as_secs_f64()
        );
        sleep(Duration::from_millis(500).saturating_sub(busy));
    }
    Ok(())
}
