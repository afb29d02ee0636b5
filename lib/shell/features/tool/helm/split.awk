# Sorts what `helm template` printed into the files "crds.yaml", for the crds folders, and "chart.yaml".
BEGIN {
  file = work("chart.yaml")
  printf "" >file
  printf "" >work("crds.yaml")
}

previous == "---" && /^# Source: / {
  file = work(skip != "true" && is_crds_folder($0) ? "crds.yaml" : is_crds_folder($0) ? "skipped.yaml" : "chart.yaml")
  print "---" >file
}

function is_crds_folder(line) { return line ~ /^# Source: [^\/]+\/(charts\/[^\/]+\/)*crds\// }

{
  print >file
  previous = $0
}
