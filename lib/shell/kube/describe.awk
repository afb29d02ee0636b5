# Names the objects of a table in a few words.
BEGIN { FS = "\t" }
NR <= 3 { names = append(names, describe_key($6, $7, $8)) }
END { print names (NR > 3 ? " and " (NR - 3) " more" : "") }
