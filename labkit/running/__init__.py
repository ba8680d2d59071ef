"""Finding a submission's code and running it, always in a child process."""
