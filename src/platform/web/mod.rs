//! The browser backend.
