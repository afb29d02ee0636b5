# Reads the table of steps, then the files of results. Prints a line of a finding on the steps that this apply has
# passed, if there are any.
BEGIN { FS = "\t" }

NR == FNR {
  if ($3 != "cluster") NAME[ORDER[++steps] = $1] = $4
  next
}

FNR == 1 && $2 "" == ENVIRON["KUBE_INSTALL_APPLY"] && among($5, "ok warnings") {
  PASSED[substr(FILENAME, match(FILENAME, /[^\/]*$/))] = 1
}

END {
  for (i = 1; i <= steps; i++) if ((ORDER[i] in PASSED) && ++count <= 12) names = append(names, NAME[ORDER[i]])
  if (count) print "passed\t" count " of " steps " steps so far: " names (count > 12 ? ", ..." : "")
}
