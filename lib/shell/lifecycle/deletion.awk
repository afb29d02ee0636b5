# Reads verified objects. Prints them as a table of apply.sh, adds a gate for each, and lists it as removed: the
# inventory is updated only once those gates have passed.
BEGIN { FS = OFS = "\t" }

{
  print NR, 1, "-", $8, kind_in($3), $3, $4, $5
  print pair("rule", "gone") pair("type", $3) pair("namespace", $4) pair("name", $5) pair("uid", $2) >>work("targets")
  print $3, $4, $5 >>work("removed")
  if (is_workload($3)) has_pods = 1
}

# A workload is gone when its pods are. Other kinds are spared this: the collector learns of a new CRD only slowly.
END { print (has_pods ? "foreground" : "background") >work("cascade") }
