"""The screens and the moves between them. Keys go in and a View comes out; no I/O."""
