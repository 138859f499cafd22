//! Files and text dragged onto the window, through OLE's `IDropTarget`.
//!
//! windows-sys has no COM interfaces, so the two that are needed are laid out here, as in
//! `oleidl.h` and `objidl.h`.

use std::cell::Cell;
use std::ffi::{OsString, c_void};
use std::os::windows::ffi::OsStringExt;
use std::ptr::{null, null_mut};
use std::rc::Rc;

use windows_sys::Win32::Foundation::{E_NOINTERFACE, HGLOBAL, HWND, POINTL, S_OK};
use windows_sys::Win32::System::Com::{DVASPECT_CONTENT, FORMATETC, STGMEDIUM, TYMED_HGLOBAL};
use windows_sys::Win32::System::Memory::{GlobalLock, GlobalSize, GlobalUnlock};
use windows_sys::Win32::System::Ole::*;
use windows_sys::Win32::UI::Shell::{DragAcceptFiles, DragQueryFileW};
use windows_sys::core::{GUID, HRESULT, IID_IUnknown, IUnknown_Vtbl};

use super::geometry;
use super::message::from_wide;
use super::output::Output;
use crate::event::{Dropped, Input, Point};

const IID_IDROPTARGET: GUID = GUID::from_u128(0x00000122_0000_0000_c000_000000000046);

/// The start of `IDataObject`'s table.
#[repr(C)]
struct DataMethods {
    unknown: IUnknown_Vtbl,
    get_data: unsafe extern "system" fn(Data, &FORMATETC, &mut STGMEDIUM) -> HRESULT,
    get_data_here: usize,
    query_get_data: unsafe extern "system" fn(Data, &FORMATETC) -> HRESULT,
}

/// An `IDataObject` that the system has lent for the length of a call.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Data(*const *const DataMethods);

fn in_memory(format: CLIPBOARD_FORMAT) -> FORMATETC {
    let tymed = TYMED_HGLOBAL as u32;
    FORMATETC { cfFormat: format, ptd: null_mut(), dwAspect: DVASPECT_CONTENT, lindex: -1, tymed }
}

impl Data {
    fn offers(self, format: CLIPBOARD_FORMAT) -> bool {
        // SAFETY: the object is alive, and starts with its table.
        unsafe { ((**self.0).query_get_data)(self, &in_memory(format)) == S_OK }
    }

    fn read<T>(self, format: CLIPBOARD_FORMAT, read: fn(HGLOBAL) -> Option<T>) -> Option<T> {
        let mut medium = STGMEDIUM::default();
        // SAFETY: the object is alive. A medium that it fills is ours to release, and says which
        // member of its union is there.
        unsafe {
            if ((**self.0).get_data)(self, &in_memory(format), &mut medium) != S_OK {
                return None;
            }
            let value = (medium.tymed == TYMED_HGLOBAL as u32).then(|| read(medium.u.hGlobal));
            ReleaseStgMedium(&mut medium);
            value?
        }
    }
}

fn read_paths(list: HGLOBAL) -> Option<Vec<OsString>> {
    // SAFETY: the list is alive, and each buffer has the length that is given.
    let query = |index, path: &mut [u16]| unsafe {
        let buffer = if path.is_empty() { null_mut() } else { path.as_mut_ptr() };
        DragQueryFileW(list, index, buffer, path.len() as u32)
    };
    let paths = (0..query(u32::MAX, &mut [])).map(|index| {
        let mut path = vec![0; query(index, &mut []) as usize + 1];
        let length = query(index, &mut path);
        OsString::from_wide(&path[..length as usize])
    });
    Some(paths.collect::<Vec<_>>()).filter(|paths| !paths.is_empty())
}

fn read_text(memory: HGLOBAL) -> Option<String> {
    // SAFETY: the block is read only while it is locked, and within its size.
    unsafe {
        let start = GlobalLock(memory).cast::<u16>();
        if start.is_null() {
            return None;
        }
        let text = from_wide(std::slice::from_raw_parts(start, GlobalSize(memory) / 2));
        GlobalUnlock(memory);
        Some(text)
    }
}

#[repr(C)]
struct TargetMethods {
    unknown: IUnknown_Vtbl,
    drag_enter: extern "system" fn(&Target, Data, u32, POINTL, &mut DROPEFFECT) -> HRESULT,
    drag_over: extern "system" fn(&Target, u32, POINTL, &mut DROPEFFECT) -> HRESULT,
    drag_leave: extern "system" fn(&Target) -> HRESULT,
    drop: extern "system" fn(&Target, Data, u32, POINTL, &mut DROPEFFECT) -> HRESULT,
}

static METHODS: TargetMethods = TargetMethods {
    unknown: IUnknown_Vtbl { QueryInterface: query_interface, AddRef: add_ref, Release: release },
    drag_enter: Target::drag_enter,
    drag_over: Target::drag_over,
    drag_leave: Target::drag_leave,
    drop: Target::drop,
};

/// It lives in an `Rc`, whose count is COM's. OLE calls it only on the window's thread.
#[repr(C)]
struct Target {
    methods: &'static TargetMethods,
    out: Rc<Output>,
    /// Where a drag that we take was last seen.
    over: Cell<Option<Point>>,
}

unsafe extern "system" fn query_interface(
    this: *mut c_void,
    id: *const GUID,
    interface: *mut *mut c_void,
) -> HRESULT {
    let parts = |id: GUID| (id.data1, id.data2, id.data3, id.data4);
    // SAFETY: COM passes a live target, an id and a place for the result.
    unsafe {
        if ![IID_IUnknown, IID_IDROPTARGET].map(parts).contains(&parts(*id)) {
            *interface = null_mut();
            return E_NOINTERFACE;
        }
        add_ref(this);
        *interface = this;
    }
    S_OK
}

// The counts that these two return are only for debugging.
unsafe extern "system" fn add_ref(this: *mut c_void) -> u32 {
    // SAFETY: the pointer came from `Rc::into_raw`, and the caller holds a count.
    unsafe { Rc::increment_strong_count(this.cast::<Target>()) };
    2
}

unsafe extern "system" fn release(this: *mut c_void) -> u32 {
    // SAFETY: the pointer came from `Rc::into_raw`, and the caller gives up its count.
    unsafe { Rc::decrement_strong_count(this.cast::<Target>()) };
    1
}

impl Target {
    fn point(&self, at: POINTL) -> Point {
        self.out.area().point(geometry::to_client(self.out.window, (at.x, at.y)))
    }

    /// Keeps, of the effects that the source allows, one that leaves its data where it is.
    fn choose(effect: &mut DROPEFFECT, taken: bool) {
        let harmless = [DROPEFFECT_COPY, DROPEFFECT_LINK];
        let chosen = harmless.into_iter().find(|&harmless| taken && *effect & harmless != 0);
        *effect = chosen.unwrap_or(DROPEFFECT_NONE);
    }

    extern "system" fn drag_enter(
        &self,
        data: Data,
        _keys: u32,
        at: POINTL,
        effect: &mut DROPEFFECT,
    ) -> HRESULT {
        Target::choose(effect, data.offers(CF_HDROP) || data.offers(CF_UNICODETEXT));
        self.over.set((*effect != DROPEFFECT_NONE).then(|| self.point(at)));
        if let Some(at) = self.over.get() {
            self.out.push(Input::DragOver(at));
        }
        S_OK
    }

    /// It comes many times a second, whether or not the pointer moves.
    extern "system" fn drag_over(
        &self,
        _keys: u32,
        at: POINTL,
        effect: &mut DROPEFFECT,
    ) -> HRESULT {
        let at = self.point(at);
        if self.over.get().is_some_and(|before| before != at) {
            self.over.set(Some(at));
            self.out.push(Input::DragOver(at));
        }
        Target::choose(effect, self.over.get().is_some());
        S_OK
    }

    extern "system" fn drag_leave(&self) -> HRESULT {
        if self.over.take().is_some() {
            self.out.push(Input::DragLeft);
        }
        S_OK
    }

    extern "system" fn drop(
        &self,
        data: Data,
        _keys: u32,
        at: POINTL,
        effect: &mut DROPEFFECT,
    ) -> HRESULT {
        let at = self.point(at);
        let files = data.read(CF_HDROP, read_paths).map(|paths| Dropped::files(at, paths));
        let dropped =
            files.or_else(|| Some(Dropped::text(at, data.read(CF_UNICODETEXT, read_text)?)));
        Target::choose(effect, dropped.is_some());
        let Some(dropped) = dropped else {
            return self.drag_leave();
        };
        self.over.set(None);
        self.out.push(dropped);
        S_OK
    }
}

/// The window takes drops while this lives.
pub(super) struct DropTarget(HWND);

impl DropTarget {
    /// `None` if the game has put this thread in COM's multithreaded apartment, or has a drop
    /// target of its own.
    pub fn register(out: Rc<Output>) -> Option<DropTarget> {
        let window = out.window;
        let target = Target { methods: &METHODS, out, over: Cell::new(None) };
        let target = Rc::into_raw(Rc::new(target)).cast_mut().cast();
        // SAFETY: the target starts with its table, and OLE takes a count of its own. OLE is left
        // running, since others on this thread may have come to rely on it.
        let registered = unsafe {
            // miniquad's own way panics on a dropped folder.
            DragAcceptFiles(window, 0);
            let registered = OleInitialize(null()) >= 0 && RegisterDragDrop(window, target) == S_OK;
            release(target);
            registered
        };
        registered.then(|| DropTarget(window))
    }
}

impl Drop for DropTarget {
    fn drop(&mut self) {
        // SAFETY: it takes only a handle, which it checks.
        unsafe { RevokeDragDrop(self.0) };
    }
}
