"""The way back: marks and feedback as the course site takes them, in upload/."""
