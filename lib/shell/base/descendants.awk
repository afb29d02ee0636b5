# Reads /proc/PID/stat lines, or "pid state ppid" from ps. Prints the live processes at or under $ROOTS, except $SELF.
BEGIN {
  count = split(ENVIRON["ROOTS"], roots, /[^0-9]+/)
  for (i = 1; i <= count; i++) chosen[roots[i]] = 1
}

{
  sub(/\(.*\)/, "")
  if ($1 ~ /^[0-9]+$/ && $2 !~ /^Z/) parent[$1] = $3
}

END {
  do {
    grew = 0
    for (pid in parent) if (!(pid in chosen) && (parent[pid] in chosen)) chosen[pid] = grew = 1
  } while (grew)
  for (pid in chosen) if ((pid in parent) && pid + 0 > 1 && pid != ENVIRON["SELF"]) printf "%s ", pid
}
