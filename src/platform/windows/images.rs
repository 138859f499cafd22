//! The window's cursor and icon.

use std::cell::Cell;
use std::ptr::null_mut;

use macroquad::texture::Image;
use windows_sys::Win32::Foundation::{HWND, LPARAM, WPARAM};
use windows_sys::Win32::Graphics::Gdi::{CreateBitmap, DeleteObject};
use windows_sys::Win32::UI::WindowsAndMessaging::*;

use crate::event::Cursor;

/// An icon or a cursor that we made.
struct Icon(HICON);

impl Icon {
    /// With a hotspot it is a cursor.
    fn new(image: &Image, hotspot: Option<(u16, u16)>) -> Option<Icon> {
        let (width, height) = (usize::from(image.width), usize::from(image.height));
        // The system goes by the mask if no pixel has any alpha. Its rows are whole 16-bit words.
        let row = width.div_ceil(16) * 2;
        let (mut mask, mut colours) = (vec![0_u8; row * height], image.bytes.clone());
        for (index, pixel) in colours.chunks_exact_mut(4).enumerate() {
            pixel.swap(0, 2);
            if pixel[3] == 0 {
                pixel.fill(0);
                mask[index / width * row + index % width / 8] |= 0x80 >> (index % width % 8);
            }
        }
        let (x, y) = hotspot.unwrap_or_default();
        // SAFETY: the image is whole, so both buffers have the size of their bitmap. The icon takes
        // copies of the bitmaps.
        let icon = unsafe {
            let bitmap = |depth, bits: &[u8]| {
                CreateBitmap(width as i32, height as i32, 1, depth, bits.as_ptr().cast())
            };
            let info = ICONINFO {
                fIcon: hotspot.is_none().into(),
                xHotspot: x.into(),
                yHotspot: y.into(),
                hbmMask: bitmap(1, &mask),
                hbmColor: bitmap(32, &colours),
            };
            let icon = CreateIconIndirect(&info);
            DeleteObject(info.hbmMask);
            DeleteObject(info.hbmColor);
            icon
        };
        (!icon.is_null()).then(|| Icon(icon))
    }
}

impl Drop for Icon {
    fn drop(&mut self) {
        // SAFETY: it is ours, and has been replaced wherever it was shown.
        unsafe { DestroyIcon(self.0) };
    }
}

#[derive(Default)]
pub(super) struct Images {
    /// The game's choice. With none the cursor is miniquad's, which is at first the arrow.
    cursor: Cell<Option<HCURSOR>>,
    cursor_image: Cell<Option<Icon>>,
    icon: Cell<Option<Icon>>,
    /// The pointer was last over the frame, which has cursors of its own.
    over_frame: Cell<bool>,
}

impl Images {
    pub fn set_shape(&self, shape: Cursor) {
        let name = match shape {
            Cursor::Arrow => IDC_ARROW,
            Cursor::Text => IDC_IBEAM,
            Cursor::Crosshair => IDC_CROSS,
            Cursor::Hand => IDC_HAND,
            Cursor::Move => IDC_SIZEALL,
            Cursor::Wait => IDC_WAIT,
            Cursor::Progress => IDC_APPSTARTING,
            Cursor::Help => IDC_HELP,
            Cursor::NotAllowed => IDC_NO,
            Cursor::ResizeEw => IDC_SIZEWE,
            Cursor::ResizeNs => IDC_SIZENS,
            Cursor::ResizeNesw => IDC_SIZENESW,
            Cursor::ResizeNwse => IDC_SIZENWSE,
        };
        // SAFETY: the name is one of the system's own.
        self.set_cursor(unsafe { LoadCursorW(null_mut(), name) }, None);
        if shape == Cursor::Arrow {
            self.cursor.set(None);
        }
    }

    pub fn set_cursor_image(&self, image: &Image, hotspot: (u16, u16)) -> bool {
        Icon::new(image, Some(hotspot)).map(|icon| self.set_cursor(icon.0, Some(icon))).is_some()
    }

    fn set_cursor(&self, cursor: HCURSOR, owner: Option<Icon>) {
        self.cursor.set(Some(cursor));
        self.show_cursor(!self.over_frame.get());
        self.cursor_image.set(owner);
    }

    pub fn is_over_frame(&self) -> bool {
        self.over_frame.get()
    }

    /// Shows the game's cursor, if it has one and the pointer is `inside` the frame.
    pub fn show_cursor(&self, inside: bool) -> bool {
        self.over_frame.set(!inside);
        // SAFETY: the cursor is the system's, or is kept alive here.
        self.cursor.get().filter(|_| inside).map(|cursor| unsafe { SetCursor(cursor) }).is_some()
    }

    pub fn set_icon(&self, window: HWND, image: &Image) -> bool {
        let Some(icon) = Icon::new(image, None) else {
            return false;
        };
        for size in [ICON_SMALL, ICON_BIG] {
            // SAFETY: the icon is kept alive until it is replaced.
            unsafe { SendMessageW(window, WM_SETICON, size as WPARAM, icon.0 as LPARAM) };
        }
        self.icon.set(Some(icon));
        true
    }
}
