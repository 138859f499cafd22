//! Allegro's event loop for macroquad.
