# Reads the table of a release's objects, and prints a target for each.
BEGIN { FS = "\t" }
{ print status_target("helm", $6, $7, $8) }
