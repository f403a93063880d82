# The planner.
