"""What an instructor can change: course.ini, point tables, the late rule, and their own files."""
