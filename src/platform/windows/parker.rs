//! A sleep that is exact to well under a millisecond, where plain timeouts round up to 15.6 ms.

use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::ptr::null;
use std::time::Duration;

use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::System::Threading::{
    CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, CreateEventW, CreateWaitableTimerExW, INFINITE,
    SetEvent, SetWaitableTimer, TIMER_ALL_ACCESS, WaitForMultipleObjects,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    MWMO_INPUTAVAILABLE, MsgWaitForMultipleObjectsEx, QS_ALLINPUT,
};

use crate::event::port::Parker;

pub(crate) struct SystemParker {
    event: OwnedHandle,
    timer: OwnedHandle,
}

impl SystemParker {
    pub fn new() -> SystemParker {
        // SAFETY: null stands for default security and no name, and each new handle is ours.
        let (event, timer) = unsafe {
            let own = |handle| OwnedHandle::try_from(HandleOrNull::from_raw_handle(handle));
            let timer =
                |flags| own(CreateWaitableTimerExW(null(), null(), flags, TIMER_ALL_ACCESS));
            // Windows before 10 version 1803 refuses the flag.
            let timer = timer(CREATE_WAITABLE_TIMER_HIGH_RESOLUTION).or_else(|_| timer(0));
            (own(CreateEventW(null(), 0, 0, null())), timer)
        };
        // These fail only as an allocation does, when the system has run out.
        SystemParker {
            event: event.expect("Windows has no handle left for an event"),
            timer: timer.expect("Windows has no handle left for a timer"),
        }
    }

    /// Sets the timer, and gives the handles with how many of them to wait for.
    fn arm(&self, timeout: Option<Duration>) -> ([HANDLE; 2], u32) {
        let handles = [self.event.as_raw_handle(), self.timer.as_raw_handle()];
        let Some(timeout) = timeout else {
            return (handles, 1);
        };
        // Negative is relative, in units of 100 ns. A wait may end early, so a day is enough.
        let due = -(timeout.min(Duration::from_secs(86_400)).as_nanos().div_ceil(100) as i64);
        // SAFETY: the timer is open, the time is valid for the call, and there is no callback.
        unsafe { SetWaitableTimer(handles[1], &due, 0, None, null(), 0) };
        (handles, 2)
    }

    /// As [`Parker::wait`], but a message for this thread ends it too.
    pub(super) fn wait_for_messages(&self, timeout: Option<Duration>) {
        let (handles, count) = self.arm(timeout);
        let handles = handles.as_ptr();
        // SAFETY: the array holds at least `count` open handles.
        unsafe {
            MsgWaitForMultipleObjectsEx(count, handles, INFINITE, QS_ALLINPUT, MWMO_INPUTAVAILABLE)
        };
    }
}

impl Parker for SystemParker {
    fn unpark(&self) {
        // SAFETY: the event is open.
        unsafe { SetEvent(self.event.as_raw_handle()) };
    }

    fn park(&self, timeout: Option<Duration>) {
        let (handles, count) = self.arm(timeout);
        // SAFETY: the array holds at least `count` open handles.
        unsafe { WaitForMultipleObjects(count, handles.as_ptr(), 0, INFINITE) };
    }
}
