//! Dead keys and compose sequences, by the user's compose table.

use std::ffi::CString;

use xkbcommon_dl::{
    self as xkb, XkbCommon, XkbCommonCompose, xkb_compose_state, xkb_compose_status,
};

pub(super) struct Compose {
    lib: &'static XkbCommonCompose,
    state: *mut xkb_compose_state,
}

impl Compose {
    pub fn new(xkb: &XkbCommon) -> Option<Compose> {
        let lib = xkb::xkbcommon_compose_option()?;
        let locale =
            ["LC_ALL", "LC_CTYPE", "LANG"].iter().filter_map(|name| std::env::var(name).ok());
        // Dead keys must work in a locale that X does not know, too.
        let locales = locale.filter(|name| !name.is_empty()).take(1).chain(["en_US.UTF-8".into()]);
        // SAFETY: each object is checked for null before use, and holds its own reference to the
        // one that it was made from.
        unsafe {
            let context =
                (xkb.xkb_context_new)(xkb::xkb_context_flags::XKB_CONTEXT_NO_DEFAULT_INCLUDES)
                    .as_mut()?;
            (xkb.xkb_context_set_log_level)(context, xkb::xkb_log_level::XKB_LOG_LEVEL_CRITICAL);
            let flags = xkb::xkb_compose_compile_flags::XKB_COMPOSE_COMPILE_NO_FLAGS;
            let table = locales.filter_map(|locale| CString::new(locale).ok()).find_map(|locale| {
                (lib.xkb_compose_table_new_from_locale)(context, locale.as_ptr(), flags).as_mut()
            });
            (xkb.xkb_context_unref)(context);
            let table = table?;
            let state = (lib.xkb_compose_state_new)(
                table,
                xkb::xkb_compose_state_flags::XKB_COMPOSE_STATE_NO_FLAGS,
            );
            (lib.xkb_compose_table_unref)(table);
            (!state.is_null()).then(|| Compose { lib, state })
        }
    }

    /// What the key types in place of its own text: nothing in the middle of a sequence, and the
    /// result at its end. A key that fits no sequence gives `None`, and types itself.
    pub fn feed<'a>(&mut self, symbol: u32, buffer: &'a mut [u8; 256]) -> Option<&'a str> {
        // SAFETY: the state is valid, and the library writes no more than the length given.
        unsafe {
            (self.lib.xkb_compose_state_feed)(self.state, symbol);
            match (self.lib.xkb_compose_state_get_status)(self.state) {
                xkb_compose_status::XKB_COMPOSE_COMPOSING => Some(""),
                xkb_compose_status::XKB_COMPOSE_COMPOSED => {
                    let length = (self.lib.xkb_compose_state_get_utf8)(
                        self.state,
                        buffer.as_mut_ptr().cast(),
                        buffer.len(),
                    );
                    self.reset();
                    std::str::from_utf8(buffer.get(..length as usize)?).ok()
                }
                _ => None,
            }
        }
    }

    pub fn reset(&mut self) {
        // SAFETY: the state is valid.
        unsafe { (self.lib.xkb_compose_state_reset)(self.state) };
    }
}

impl Drop for Compose {
    fn drop(&mut self) {
        // SAFETY: the state is valid, and is not used again.
        unsafe { (self.lib.xkb_compose_state_unref)(self.state) };
    }
}
