"""The side of a run that shares a process with student code. It reports, and never judges.

These modules and a lab's driver are sent to a bare Python as compiled code, so they import nothing
else of the kit, and little of the standard library: every submission waits for them to start.
"""
