# Reads rows of live objects, then the table of workloads.awk. Prints for each a stub that ends its pods, and writes one
# that lets them start again to the file "stops.undone".
BEGIN { FS = "\t" }
$1 == "object" { read_object_row() }

$1 ~ /^[0-9]+$/ && (row = live_row($6, $7, $8)) && ($3 == live_uid(row) || ($3 == "-" && live_release(row) != "-")) {
  print live_stub(row, "", "\"spec\":" ($5 == "DaemonSet" ? \
    "{\"template\":{\"spec\":{\"nodeSelector\":{\"cdktf-kube-install/stopped\":\"true\"}}}}" : "{\"replicas\":0}"))
  print live_stub(row) >work("stops.undone")
}
