"""The parts of make_book.py. A page has the same place in the book as in the repository."""


class BookError(Exception):
    """Why the book cannot be made, in words for its author."""
