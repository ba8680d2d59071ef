"""One folder for each lab. Nothing outside this package knows one lab from another."""
