"""A fight as a document to keep, to post or to print."""
