"""The core's actions. These modules load at every start, so each imports its machinery late."""
