# Reads lines of type, namespace and name, then a listing whose namespace is `place` unless it names one. Prints the
# objects that the first file does not name.
BEGIN { FS = "\t" }
FILENAME !~ /\.listing$/ { NAMED[$1, $2, $3] = 1; next }

{
  type = make_type($1, $2)
  if (!((type, $3 == "" ? place : $3, $4) in NAMED) && !((type, "-", $4) in NAMED)) print
}
