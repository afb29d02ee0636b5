# Prints one target from the arguments: its rule, then names and values.
BEGIN {
  target = pair("rule", ARGV[1])
  for (i = 2; i < ARGC; i += 2) target = target pair(ARGV[i], ARGV[i + 1])
  print target
}
