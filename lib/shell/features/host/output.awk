# Takes whole lines of a script's output. Prints them if `show` is set, and keeps the last few in the file `last`.
BEGIN {
  last = ENVIRON["LAST"]
  while ((getline line <last) > 0) kept[++count] = line
  close(last)
}

{
  sub(/\r+$/, "")
  # A progress meter redraws its line: only the final state counts.
  sub(/.*\r/, "")
  gsub(/\033\[[0-9;?]*[A-Za-z]/, "")
  line = printable(redact($0))
  if (show) print "  | " line
  if (line ~ /[^ ]/) kept[++count] = line
  delete kept[count - 12]
}

END {
  for (i = count - 11; i <= count; i++) if (i in kept) print kept[i] >last
}
