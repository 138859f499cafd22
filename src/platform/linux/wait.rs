//! Waiting on descriptors. A sleeping loop watches the X server's socket itself, which saves input the
//! wake-up of a second thread; the reader watches it the rest of the time.

use std::ffi::c_int;
use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::time::Duration;

use crate::event::port::Parker;
use crate::platform::parker::CondvarParker;

/// What a socket shows when the server has gone.
pub(in crate::platform) const GONE: i16 = libc::POLLRDHUP | libc::POLLHUP | libc::POLLERR;

fn owned(fd: c_int) -> Option<OwnedFd> {
    // SAFETY: every caller passes the result of a call that has just made the descriptor.
    (fd >= 0).then(|| unsafe { OwnedFd::from_raw_fd(fd) })
}

/// Waits until a descriptor can be read, and gives what happened on each.
pub(in crate::platform) fn poll<const N: usize>(
    fds: [c_int; N],
    timeout: Option<Duration>,
) -> [i16; N] {
    let mut fds = fds.map(|fd| libc::pollfd { fd, events: libc::POLLIN | GONE, revents: 0 });
    let timeout = timeout.map(|timeout| libc::timespec {
        tv_sec: timeout.as_secs().min(i32::MAX as u64) as _,
        tv_nsec: timeout.subsec_nanos() as _,
    });
    let timeout = timeout.as_ref().map_or(std::ptr::null(), std::ptr::from_ref);
    // SAFETY: the array holds N entries, and the timeout is null or valid. A signal ends the wait
    // with no event, which every caller allows for.
    unsafe { libc::ppoll(fds.as_mut_ptr(), N as libc::nfds_t, timeout, std::ptr::null()) };
    fds.map(|fd| fd.revents)
}

/// A parker that can be waited for together with a socket.
pub(in crate::platform) struct EventFd(File);

impl EventFd {
    pub fn new() -> Option<EventFd> {
        // SAFETY: it takes no pointer.
        let fd = unsafe { libc::eventfd(0, libc::EFD_CLOEXEC | libc::EFD_NONBLOCK) };
        Some(EventFd(owned(fd)?.into()))
    }

    pub fn unpark(&self) {
        // It fails only if the counter is full, and so already woken.
        let _ = (&self.0).write(&1u64.to_ne_bytes());
    }

    /// Gives what happened on `other`, which may be -1 for none.
    pub fn wait_beside(&self, other: c_int, timeout: Option<Duration>) -> i16 {
        let [woken, other] = poll([self.0.as_raw_fd(), other], timeout);
        if woken != 0 {
            let _ = (&self.0).read(&mut [0; 8]);
        }
        other
    }
}

/// A plain parker, until a window gives it a descriptor.
pub(crate) struct SystemParker {
    plain: CondvarParker,
    pub(in crate::platform) fd: std::sync::OnceLock<EventFd>,
}

impl SystemParker {
    pub fn new() -> SystemParker {
        SystemParker { plain: CondvarParker::new(), fd: std::sync::OnceLock::new() }
    }
}

impl Parker for SystemParker {
    fn unpark(&self) {
        self.fd.get().map_or_else(|| self.plain.unpark(), EventFd::unpark);
    }

    fn park(&self, timeout: Option<Duration>) {
        match self.fd.get() {
            Some(parker) => drop(parker.wait_beside(-1, timeout)),
            None => self.plain.park(timeout),
        }
    }
}

/// A descriptor that can be read when the socket can, while the gate is open. Opening and closing
/// it wakes nobody.
pub(in crate::platform) struct Gate {
    epoll: OwnedFd,
    socket: c_int,
}

impl Gate {
    pub fn new(socket: c_int) -> Option<Gate> {
        // SAFETY: it takes no pointer.
        let epoll = owned(unsafe { libc::epoll_create1(libc::EPOLL_CLOEXEC) })?;
        let gate = Gate { epoll, socket };
        gate.control(libc::EPOLL_CTL_ADD, true).then_some(gate)
    }

    pub fn fd(&self) -> c_int {
        self.epoll.as_raw_fd()
    }

    pub fn set_open(&self, open: bool) {
        self.control(libc::EPOLL_CTL_MOD, open);
    }

    fn control(&self, operation: c_int, open: bool) -> bool {
        let mut event =
            libc::epoll_event { events: if open { libc::EPOLLIN as u32 } else { 0 }, u64: 0 };
        // SAFETY: the event is valid for the call.
        unsafe { libc::epoll_ctl(self.fd(), operation, self.socket, &mut event) == 0 }
    }
}
