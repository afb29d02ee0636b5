# For the command line's `status`: the CSV that a Subscription has installed now, which upgrades may have changed.

function judge_operator_status(    csv) {
  stage("Subscription " field(TARGET, "name"))
  if (!read_olm(1)) return
  SUBSCRIPTION = find_named(SUBSCRIPTIONS, SUBSCRIPTION_COUNT, field(TARGET, "name"))
  if ((csv = csv_named(field(SUBSCRIPTION, "status.installedCSV"))) != "") {
    stage(title_of(csv))
    ready("Succeeded")
    judge_csv(csv)
  } else if (SUBSCRIPTION == "" || !explain_resolution())
    pending("KI611", "its operator is not installed", "apply again")
}

END { while (next_target("operator-status")) judge_operator_status() }
