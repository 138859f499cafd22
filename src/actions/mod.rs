//! Actions bound to keys, buttons and axes.
