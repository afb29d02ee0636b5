# Completes the http gate at a place in the plan with its URL on $ORIGIN, and prints it as a target.
END {
  url = ENVIRON["ORIGIN"] plan(at ".path")
  printf "%s", url >plan_file(at ".url")
  # A query may hold a secret.
  sub(/\?.*/, "", url)
  print pair("at", at) pair("label", "GET " url) subtree(plan(".flat"), at)
}
