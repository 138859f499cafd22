//! Real input methods, and real XInput 2 devices that need no hardware.
#![cfg(target_os = "linux")]

#[path = "../support/mod.rs"]
mod support;

mod devices;
mod input_methods;
mod xorg;
