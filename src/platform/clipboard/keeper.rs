//! Undoes the wiping of Windows' clipboard by macroquad's UI, which writes its selection, even an
//! empty one, in each frame that sees Ctrl+C or Ctrl+X.

use std::ptr::null_mut;

use crossbeam_channel::Receiver;
use windows_sys::Win32::Foundation::GlobalFree;
use windows_sys::Win32::System::DataExchange::*;
use windows_sys::Win32::System::Memory::*;
use windows_sys::Win32::System::Ole::{CF_DIB, CF_DIBV5, CF_HDROP, CF_UNICODETEXT};

use super::desktop::{PATIENCE, READER, system};

/// Formats from this number on are registered by name, and always lie in plain memory.
const REGISTERED: u32 = 0xc000;
/// Windows makes its other formats of text and pictures from these.
const STANDARD: [u16; 4] = [CF_UNICODETEXT, CF_DIB, CF_DIBV5, CF_HDROP];

type Contents = Vec<(u32, Vec<u8>)>;

#[derive(Default)]
pub(in crate::platform) struct Keeper {
    saved: Option<Contents>,
    /// The clipboard's sequence number when it was saved or put back.
    sequence: u32,
    /// For this many more frames without the chord, the clipboard holds a copy of the game's own.
    guarded: u8,
    overdue: Option<Receiver<Option<Contents>>>,
}

impl Keeper {
    /// Call it after each write of the game's own, which an edit box's old selection must not undo.
    pub fn guard(&mut self) {
        // macroquad sees a chord up to two frames after the game.
        self.guarded = 3;
        self.save();
    }

    /// Call it before macroquad can see the chord.
    pub fn save(&mut self) {
        let is_saved = self.saved.is_some() && self.sequence == sequence();
        if !is_saved && self.overdue.as_ref().is_none_or(|read| !read.is_empty()) {
            let read = READER.start(|| opened(copy_all));
            let answer = read.recv_timeout(PATIENCE);
            self.overdue = answer.is_err().then_some(read);
            (self.saved, self.sequence) = (answer.ok().flatten(), sequence());
        }
    }

    /// Call it at the start of each frame, when macroquad's UI has had its turn.
    pub fn restore(&mut self) {
        self.guarded = self.guarded.saturating_sub((!super::ui_is_copying()).into());
        let Some(saved) = self.saved.as_ref().filter(|_| self.sequence != sequence()) else {
            return;
        };
        if !super::ui_is_copying() {
            self.saved = None;
        } else if self.guarded > 0 || system::read().is_some_and(|text| text.is_empty()) {
            opened(|| put_all(saved));
            self.sequence = sequence();
        } else {
            self.save();
        }
    }
}

fn sequence() -> u32 {
    // SAFETY: it takes nothing.
    unsafe { GetClipboardSequenceNumber() }
}

fn opened<T>(work: impl FnOnce() -> T) -> Option<T> {
    // SAFETY: the clipboard may be opened for no window, and is closed only if that worked.
    unsafe {
        let result = (OpenClipboard(null_mut()) != 0).then(work)?;
        CloseClipboard();
        Some(result)
    }
}

fn copy_all() -> Contents {
    // SAFETY: it takes no pointer.
    let next = |&format: &u32| Some(unsafe { EnumClipboardFormats(format) }).filter(|&it| it != 0);
    // A slow owner makes each format on demand, and nobody waits for a late answer.
    let start = std::time::Instant::now();
    let formats = std::iter::successors(next(&0), next).take_while(|_| start.elapsed() < PATIENCE);
    let plain = |format: &u32| *format >= REGISTERED || STANDARD.map(u32::from).contains(format);
    // SAFETY: the clipboard is open, and the memory is read only while it is locked, within its size.
    let copy = |format| unsafe {
        let handle = GetClipboardData(format);
        let start = Some(GlobalLock(handle)).filter(|start| !start.is_null())?;
        let bytes = std::slice::from_raw_parts(start.cast::<u8>(), GlobalSize(handle)).to_vec();
        GlobalUnlock(handle);
        Some((format, bytes))
    };
    formats.filter(plain).filter_map(copy).collect()
}

fn put_all(contents: &Contents) {
    // SAFETY: the clipboard is open. Each block is as long as what is copied into it, and belongs to
    // the system once it is on the clipboard.
    unsafe {
        EmptyClipboard();
        for (format, bytes) in contents {
            let handle = GlobalAlloc(GMEM_MOVEABLE, bytes.len());
            let start = GlobalLock(handle).cast::<u8>();
            if !start.is_null() {
                start.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
                GlobalUnlock(handle);
            }
            if start.is_null() || SetClipboardData(*format, handle).is_null() {
                GlobalFree(handle);
            }
        }
    }
}
