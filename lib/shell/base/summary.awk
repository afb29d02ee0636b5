# Prints the steps of the stack with their outcomes. Reads the files of results, then steps.tsv.
BEGIN {
  FS = "\t"
  count = split(plan("actions.0.runs"), runs, " ")
}

FILENAME !~ /\.tsv$/ {
  if ($2 "" != ENVIRON["KUBE_INSTALL_APPLY"]) next
  OUTCOME[$1] = $5 ($6 ? ", " $6 " unchecked" : "")
  SECONDS[$1] = $4
  next
}

$3 != "cluster" {
  NAME[++steps] = $4
  if (length($4) > width) width = length($4)
}

END {
  format = "  %-" (width > 4 ? width : 4) "s  %-22s  %s\n"
  printf format, "step", "outcome", "took"
  for (i = 1; i <= steps; i++) {
    if (runs[i] in OUTCOME) printf format, NAME[i], OUTCOME[runs[i]], duration(SECONDS[runs[i]])
    else if (steps <= 30) printf format, NAME[i], "unchanged", "-"
    else unchanged++
  }
  if (unchanged) print "  and " unchanged " unchanged"
}
