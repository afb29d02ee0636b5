# Prints the first line of a table of objects that the file "out", from `apply -o name`, does not list.
BEGIN {
  FS = "\t"
  while ((getline line <output_file()) > 0) PASSED[line]++
}

PASSED[tolower($6) "/" $8]-- <= 0 {
  print
  exit
}
