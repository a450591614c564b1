"""The one importer: a file becomes rows of cells, then checked lines, then a plan."""
