# Reads verified objects. Prints the arguments that delete them, adds a gate for each, and lists it as removed: the
# inventory is updated only once those gates have passed.
BEGIN { FS = OFS = "\t" }

{
  print type_argument($3) "/" $5
  print pair("rule", "gone") pair("type", $3) pair("namespace", $4) pair("name", $5) pair("uid", $2) >>work("targets")
  print $3, $4, $5 >>work("removed")
  if (is_workload($3)) has_pods = 1
}

# A workload is gone when its pods are. Other kinds are spared this: the collector learns of a new CRD only slowly.
END { if (has_pods) print "--cascade=foreground" }
