//! Processor time, to the nanosecond: /proc counts only in hundredths of a second.

/// What all threads of a process have used so far.
pub fn seconds(process: u32) -> f64 {
    let (mut clock, mut time) = (0, libc::timespec { tv_sec: 0, tv_nsec: 0 });
    // SAFETY: both calls only write to the live variables that they are given.
    let read = unsafe {
        libc::clock_getcpuclockid(process as libc::pid_t, &mut clock) == 0
            && libc::clock_gettime(clock, &mut time) == 0
    };
    assert!(read, "the program has ended");
    time.tv_sec as f64 + time.tv_nsec as f64 / 1e9
}
