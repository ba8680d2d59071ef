"""A lab that a course states in its `lab/` folder, and all that the kit supplies for one."""
