# Prints the entries of this step's record from rows of objects. Fails on a format that it does not know.
BEGIN { FS = "\t" }

$1 == "record" {
  is_own = $4 == plan("cluster.installation") && $6 == plan("key")
  if (is_own && $5 != "1") exit 3
}

is_own && is_entry_line()
