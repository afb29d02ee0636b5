# Reads the table of a new revision, then that of the one before. Prints the lines of the second that Helm might delete,
# or not be able to read. A chart may render otherwise when Helm runs it, so what holds data is always among them.
BEGIN { FS = "\t" }
FILENAME ~ /\/chart\.table$/ { COMING[$4, $6, $7, $8] = 1; next }
!(($4, $6, $7, $8) in COMING) || holds_data($6)
