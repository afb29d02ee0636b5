# Prints the apiVersion and the kind of each of Kubernetes' own kinds that an error of kubectl or Helm misses.
{
  while (match($0, /no matches for kind "[A-Za-z0-9]+" in version "[a-z0-9.\/-]+"/)) {
    split(substr($0, RSTART, RLENGTH), parts, "\"")
    $0 = substr($0, RSTART + RLENGTH)
    if (is_built_in(make_type(parts[4], parts[2])) && !SEEN[parts[4], parts[2]]++) print parts[4], parts[2]
  }
}
