# Prints a target for each line of objects.
{ print pair("rule", "given") pair("line", NR) }
