# Reads rows of live objects, then a table of workloads. Writes the two applies of strategy.sh for each that exists.
function apply(file, row, members) { print live_stub(row, "", members) >work("strategy." file) }

BEGIN {
  FS = "\t"
  printf "" >work("strategy.taken")
  printf "" >work("strategy.switched")
}

$1 == "object" { read_object_row() }

$1 ~ /^[0-9]+$/ && (row = live_row($6, $7, $8)) {
  if ($5 == "Deployment") {
    apply("taken", row, "\"spec\":{\"strategy\":{\"rollingUpdate\":{\"maxSurge\":\"25%\",\"maxUnavailable\":\"25%\"}}}")
    apply("switched", row, "\"spec\":{\"strategy\":{\"type\":\"Recreate\"}}")
  } else {
    apply("taken", row, "\"spec\":{\"updateStrategy\":{\"rollingUpdate\":{\"partition\":0}}}")
    apply("switched", row, "\"spec\":{\"updateStrategy\":{\"type\":\"OnDelete\"}}")
  }
}
