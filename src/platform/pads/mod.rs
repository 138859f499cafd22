//! The system's gamepads, through gilrs. Without its feature there are only injected ones.

#[cfg(not(feature = "gamepad"))]
mod absent;
#[cfg(feature = "gamepad")]
mod driver;
#[cfg(feature = "gamepad")]
mod motors;
#[cfg(feature = "gamepad")]
mod numbers;
#[cfg(feature = "gamepad")]
mod translate;

#[cfg(not(feature = "gamepad"))]
pub(crate) use absent::Gamepads;
#[cfg(feature = "gamepad")]
pub(crate) use driver::Gamepads;
