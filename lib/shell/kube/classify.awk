# Prints the class, verdict and code, help and cause of a failed call, and leaves its other messages as evidence.
{ LINES[NR] = $0 }

END {
  classify_error(join(LINES, NR, "\n"), status, error)
  print error["class"] "\n" error["verdict"] " " error["code"] "\n" error["help"] "\n" error["cause"]
  set_evidence(error["others"])
}
