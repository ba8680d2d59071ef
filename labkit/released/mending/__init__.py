"""The first mender's trials, which had a tracer, a keyboard and a judge of their own."""
