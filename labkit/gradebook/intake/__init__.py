"""The parts of reading a download: names, folders, attempts and times."""
