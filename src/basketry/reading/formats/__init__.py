"""A reader for each kind of data. Each returns a `Source`."""
