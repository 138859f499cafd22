//! Tests with no window.
