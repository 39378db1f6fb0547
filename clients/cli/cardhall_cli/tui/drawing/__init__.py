"""Text and cards as lines of styled cells, with no widgets and no server."""
