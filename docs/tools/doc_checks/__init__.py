"""The parts of check_docs.py: one module for each kind of drift, over a shared Markdown reader."""
