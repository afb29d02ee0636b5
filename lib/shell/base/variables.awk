# Prints the values of the environment variables that the arguments name, joined.
BEGIN {
  for (i = 1; i < ARGC; i++) printf "%s", ENVIRON[ARGV[i]]
  print ""
  exit
}
