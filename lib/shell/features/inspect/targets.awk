# Reads entries, and prints a target for each object that is still declared.
BEGIN { FS = "\t" }

# A release's objects are listed from Helm, which also knows those of a record in format 1.
NF == 9 && $1 != "wanted" && $3 !~ /^@/ && $7 == "declared" && $9 == "-" { print status_target($1, $3, $4, $5) }
