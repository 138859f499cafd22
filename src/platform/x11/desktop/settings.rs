//! The desktop's scale and double click, from XSETTINGS and the X resources.

use std::time::Duration;

use x11rb::protocol::xproto::{ConnectionExt, EventMask};
use x11rb::resource_manager::new_from_resource_manager;

use crate::platform::x11::link::{Link, Result};

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Settings {
    pub scale: f32,
    pub click_interval: Option<Duration>,
    /// In pixels.
    pub click_distance: Option<u32>,
}

/// The scale that the resource `Xft.dpi` stands for.
pub(in crate::platform::x11) fn scale_of_dpi(dpi: Option<&str>) -> f32 {
    let dpi = dpi.and_then(|dpi| dpi.trim().parse::<f32>().ok());
    dpi.filter(|dpi| (24.0..=960.0).contains(dpi)).map_or(1.0, |dpi| dpi / 96.0)
}

impl Settings {
    /// It also asks to be told when XSETTINGS changes.
    pub fn read(link: &Link) -> Settings {
        let resources = new_from_resource_manager(&link.conn).ok().flatten().unwrap_or_default();
        let xsettings = xsettings(link).unwrap_or_default();
        let interval = integer(&xsettings, "Net/DoubleClickTime").or_else(|| {
            resources.get_value("allegretto.multiClickTime", "Allegretto.MultiClickTime").ok()?
        });
        Settings {
            scale: scale_of_dpi(resources.get_string("Xft.dpi", "Xft.Dpi")),
            click_interval: interval.map(|ms| Duration::from_millis(ms.into())),
            click_distance: integer(&xsettings, "Net/DoubleClickDistance"),
        }
    }
}

fn xsettings(link: &Link) -> Result<Vec<u8>> {
    let name = format!("_XSETTINGS_S{}", link.screen);
    let selection = link.conn.intern_atom(false, name.as_bytes())?.reply()?.atom;
    let owner = link.conn.get_selection_owner(selection)?.reply()?.owner;
    link.watch(owner, EventMask::PROPERTY_CHANGE)?;
    Ok(link.property(owner, link.atoms._XSETTINGS_SETTINGS, false)?.value)
}

/// Looks a whole number up in the table of XSETTINGS.
fn integer(table: &[u8], wanted: &str) -> Option<u32> {
    let big_endian = *table.first()? == 1;
    let number = |at: usize, length: usize| {
        let bytes = table.get(at..at.checked_add(length)?)?.iter();
        let append = |sum: u32, &byte: &u8| sum << 8 | u32::from(byte);
        Some(if big_endian { bytes.fold(0, append) } else { bytes.rfold(0, append) })
    };
    let mut at = 12;
    loop {
        // A kind, a name, a serial number and a value.
        let (kind, length) = (*table.get(at)?, number(at + 2, 2)? as usize);
        let value = at + 4 + length.next_multiple_of(4) + 4;
        at = match kind {
            0 if table.get(at + 4..at + 4 + length)? == wanted.as_bytes() => {
                return number(value, 4).filter(|&value| i32::try_from(value).is_ok());
            }
            0 => value + 4,
            1 => value + 4 + (number(value, 4)? as usize).min(table.len()).next_multiple_of(4),
            _ => value + 8,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_found_behind_text_and_colours_and_not_in_a_cut_table() {
        let table = [
            &b"\x01\0\0\0\0\0\0\x07\0\0\0\x03"[..],
            b"\x01\0\0\x05Theme\0\0\0\0\0\0\0\0\0\0\x05Green\0\0\0",
            b"\x02\0\0\x03Ink\0\0\0\0\0rrggbbaa",
            b"\0\0\0\x04Time\0\0\0\0\0\0\x01\x2c",
        ]
        .concat();
        assert_eq!(integer(&table, "Time"), Some(300));
        assert_eq!(integer(&table, "Theme"), None);
        assert!((0..table.len()).all(|end| integer(&table[..end], "Time").is_none()));
    }
}
