# Prints each gate of a list in the plan as a target: its flat form, and under "at" its place in the plan.
END { for (i = 0; i < plan(list ".#") + 0; i++) print pair("at", list "." i) subtree(plan(".flat"), list "." i) }
