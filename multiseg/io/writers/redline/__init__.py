"""Two versions as one Word file with tracked changes. It loads lxml, so import it when needed."""

from multiseg.io.writers.redline._write import redline_bytes as redline_bytes
