"""The verbs of the command line. Each imports its heavy libraries late."""
