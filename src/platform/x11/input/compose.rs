//! Dead keys and compose sequences, by the user's compose table.

use std::ffi::CString;

use x11_dl::keysym::{XK_Escape, XK_space};
use xkbcommon_dl::{
    self as xkb, XkbCommon, XkbCommonCompose, xkb_compose_state, xkb_compose_status,
};

pub(super) struct Compose {
    lib: &'static XkbCommonCompose,
    state: *mut xkb_compose_state,
    /// The keys of the sequence so far, with their own text.
    pending: Vec<(u32, Option<char>)>,
    typed: Typed,
}

// SAFETY: the state is ours alone, and tied to no thread.
unsafe impl Send for Compose {}

#[derive(Default)]
pub(super) struct Typed {
    /// The signs of a sequence that this key could not go on with.
    pub abandoned: String,
    /// Nothing in the middle of a sequence, its result at the end, or else the key's own text.
    pub text: String,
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
            let (pending, typed) = Default::default();
            (!state.is_null()).then(|| Compose { lib, state, pending, typed })
        }
    }

    /// What a key types, given its symbol and its own text.
    pub fn feed(&mut self, symbol: u32, own: Option<char>) -> &Typed {
        let mut typed = std::mem::take(&mut self.typed);
        typed.abandoned.clear();
        typed.text.clear();
        let mut status = self.step(symbol, &mut typed.text);
        if status == xkb_compose_status::XKB_COMPOSE_CANCELLED {
            if symbol != XK_Escape {
                self.spell_out(&mut typed.abandoned);
            }
            self.reset();
            status = self.step(symbol, &mut typed.text);
        }
        match status {
            xkb_compose_status::XKB_COMPOSE_COMPOSING => self.pending.push((symbol, own)),
            xkb_compose_status::XKB_COMPOSE_COMPOSED => self.reset(),
            _ => typed.text.extend(own),
        }
        self.typed = typed;
        &self.typed
    }

    /// Writes the pending keys one by one. A dead key's sign is what it makes of a space.
    fn spell_out(&self, text: &mut String) {
        for &(symbol, own) in &self.pending {
            self.restart();
            match own {
                Some(own) => text.push(own),
                None => drop([symbol, XK_space].map(|symbol| self.step(symbol, text))),
            }
        }
    }

    /// Adds the result to `text`, if the symbol ends a sequence.
    fn step(&self, symbol: u32, text: &mut String) -> xkb_compose_status {
        let mut buffer = [0u8; 256];
        // SAFETY: the state is valid, and the library writes no more than the length given.
        let (length, status) = unsafe {
            (self.lib.xkb_compose_state_feed)(self.state, symbol);
            let to = buffer.as_mut_ptr().cast();
            let length = (self.lib.xkb_compose_state_get_utf8)(self.state, to, buffer.len());
            (length as usize, (self.lib.xkb_compose_state_get_status)(self.state))
        };
        text.extend(buffer.get(..length).and_then(|bytes| str::from_utf8(bytes).ok()));
        status
    }

    fn restart(&self) {
        // SAFETY: the state is valid.
        unsafe { (self.lib.xkb_compose_state_reset)(self.state) };
    }

    pub fn reset(&mut self) {
        self.pending.clear();
        self.restart();
    }
}

impl Drop for Compose {
    fn drop(&mut self) {
        // SAFETY: the state is valid, and is not used again.
        unsafe { (self.lib.xkb_compose_state_unref)(self.state) };
    }
}
