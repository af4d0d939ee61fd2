"""A View as pixels: one painter, for the framebuffer, the window and GIFs."""
