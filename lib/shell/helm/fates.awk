# Reads the inventory, then the listing of a release that is to be removed, and prints what stays and why. Fails if the
# whole release must stay. Else it sorts the objects into the files
#   release.spared   those that Helm must not delete
#   release.rest     the JSON of the others
#   release.awaited  the listing of those whose deletion is waited for

function reason_to_spare(type, namespace, name) {
  if (((type, namespace, name) in DECLARED) || ((type, "-", name) in DECLARED)) return "a construct declares it"
  if (type == "Namespace" && (name in OCCUPANT)) return "it holds " OCCUPANT[name]
  return is_crd(type) && policy != "destroy" ? "a CRD is removed only with removalPolicy DESTROY" : ""
}

BEGIN {
  FS = "\t"
  printf "" >work("release.spared")
  printf "" >work("release.rest")
  printf "" >work("release.awaited")
  while ((getline <work("release.held")) > 0) OCCUPANT[$1] = "PersistentVolumeClaim " $2 ", which this stack did not create"
}

FILENAME ~ /inventory$/ {
  if (is_entry_line() && $7 == "declared") DECLARED[$3, $4, $5] = 1
  if (is_entry_line() && among($7, "declared left") && !($3 == "@helm" && $4 == place "" && $5 == release ""))
    OCCUPANT[$4] = describe_key($3, $4, $5) ", which is declared or retained"
  next
}

{
  type = make_type($1, $2)
  title = describe_key(type, $3, $4)
  if (is_crd(type) || among(type, "Namespace PersistentVolumeClaim PersistentVolume")) held = append(held, title)
  if ($5 != "keep" && (reason = reason_to_spare(type, $3 == "" ? place : $3, $4)) != "") {
    notices = notices "left " title ": " reason "\n"
    print title >work("release.spared")
    next
  }
  print $6 >work("release.rest")
  if ($5 == "keep") notices = notices "left " title ": its chart marks it with helm.sh/resource-policy: keep\n"
  else if (is_built_in(type)) print >work("release.awaited")
  else CUSTOM[++customs] = $0
  if ($5 != "keep" && is_crd(type)) deletes_crds = 1
}

END {
  if (held != "" && mode == "sweep" && policy != "destroy") {
    print "left Helm release " place "/" release ": it holds " shorten(held, 200) ", so only a destroy or removalPolicy DESTROY removes it"
    exit 3
  }
  # A kind that is no longer served cannot be read. A CRD is gone only when its objects are, so they are waited for too.
  for (i = 1; !deletes_crds && i <= customs; i++) print CUSTOM[i] >work("release.awaited")
  printf "%s", notices
}
