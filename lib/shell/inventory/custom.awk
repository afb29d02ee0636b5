# Prints each apiVersion of a table's objects that is not built in, once.
BEGIN { FS = "\t" }
!is_built_in($6) && !SEEN[$4]++ { print $4 }
