"""The settings: what each may be, their file, and those that are in force for this run."""
