# Reads doomed objects, and prints the arguments that get them: their names, or their types if they are many.
BEGIN { FS = "\t" }

{
  NAMES[NR] = type_argument($3) "/" $5
  if (!COUNT[$3]++) types = append(types, type_argument($3), ",")
  if (is_too_many_to_name($3, COUNT[$3])) many = 1
}

END { print (many ? types : join(NAMES, NR, "\n")) }
