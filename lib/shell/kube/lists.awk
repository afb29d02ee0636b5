# Reads a table. Writes to the file "lists" each namespace and built-in kind of which it has many, and prints the other
# lines.
BEGIN {
  FS = "\t"
  printf "" >work("lists")
}

{
  LINE[NR] = $0
  GROUP[NR] = $7 "\t" type_argument($6)
  if (is_built_in($6) && $7 != "-" && ++COUNT[GROUP[NR]] == 30) print GROUP[NR] >work("lists")
}

END { for (i = 1; i <= NR; i++) if (COUNT[GROUP[i]] < 30) print LINE[i] }
