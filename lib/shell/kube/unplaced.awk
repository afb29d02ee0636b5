# Reads a table. For each kind whose scope only the cluster knows, prints the apiVersion, kind and name of its first
# object that has no namespace.
BEGIN { FS = "\t" }
$7 == "-" && scope_of_kind($6) == "-" && !SEEN[$6]++ { print $4, $5, $8 }
