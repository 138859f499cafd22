//! Recent presses.
