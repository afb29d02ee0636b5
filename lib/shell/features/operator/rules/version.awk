# Orders CSVs by the versions in their names.

function version_in(csv_name) { return excerpt(csv_name, "[.-]v?[0-9]+[.][0-9]+[.][0-9]+.*$", 1, 0) }

# "older", "same" or "newer"; "unknown" where the names do not tell. A suffix may mark a pre-release or a rebuild, so a
# version with one is not ordered against the same version without, nor against one whose suffix has other words.
function csv_order(one, other,    a, b, count, i, shape_a, shape_b) {
  if (one == other) return "same"
  shape_a = version_in(one)
  shape_b = version_in(other)
  if (shape_a == "" || shape_b == "") return "unknown"
  sub(/^v/, "", shape_a)
  sub(/^v/, "", shape_b)
  count = split(shape_a, a, /[^0-9]+/)
  split(shape_b, b, /[^0-9]+/)
  gsub(/[0-9]+/, "0", shape_a)
  gsub(/[0-9]+/, "0", shape_b)
  if (shape_a != shape_b) count = 3
  for (i = 1; i <= count; i++) if (a[i] + 0 != b[i] + 0) return a[i] + 0 < b[i] + 0 ? "older" : "newer"
  return "unknown"
}

function is_within_pin(csv_name, pin) { return pin != "" && among(csv_order(csv_name, pin), "older same") }

# Gives a verdict and returns 1 if a Subscription has gone past the pin.
function refuse_downgrade(subscription, pin,    installed) {
  installed = field(subscription, "status.installedCSV")
  if (pin == "" || csv_named(installed) == "" || csv_order(installed, pin) != "newer") return 0
  hopeless("KI610", installed " is installed, and OLM cannot downgrade it to " pin,
    "set pinnedCsv to " installed " or later; or, if the " \
    "older version can read the data, uninstall first: " uninstall_command(subscription))
  return 1
}

function uninstall_command(subscription) {
  return command_in(OLM_NAMESPACE) " delete subscriptions.operators.coreos.com/" name_of(subscription) \
    (field(subscription, "status.installedCSV") == "" ? "" : \
    " clusterserviceversion/" field(subscription, "status.installedCSV"))
}
