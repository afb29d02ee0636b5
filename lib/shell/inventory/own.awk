# Reads rows of objects, and prints the entries of this step's record. Leaves the number of its parts, 0 if there is no
# record, in the file "parts". Fails if a record of the installation has a format that it does not know.
BEGIN { FS = "\t" }
{ read_inventory_line() }

END {
  if (UNKNOWN_FORMAT) exit 3
  for (r = 1; r <= RECORD_COUNT; r++) {
    IS_OWN[r] = RECORD_IS_OURS[r] && RECORD_STEP[r] "" == plan("key")
    if (IS_OWN[r] && RECORD_NAME[r] == own_record_name()) parts = RECORD_PARTS[r] == "-" ? 1 : RECORD_PARTS[r]
  }
  for (n = 1; n <= ENTRY_COUNT; n++) if (IS_OWN[ENTRY_RECORD[n]]) print entry_line(n)
  print parts + 0 >work("parts")
}
