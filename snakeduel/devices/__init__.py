"""Where a View is shown and where keys come from: terminal, framebuffer, window and sound."""
