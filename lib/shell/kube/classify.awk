# Prints the class, verdict, help and cause of a failed call, and leaves its other messages as evidence.
{ LINES[NR] = $0 }

END {
  classify_error(join(LINES, NR, "\n"), status)
  print ERROR_CLASS "\n" ERROR_VERDICT "\n" ERROR_HELP "\n" ERROR_CAUSE
  printf "%s", ERROR_OTHERS >work("evidence")
}
