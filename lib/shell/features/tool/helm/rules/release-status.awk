# For the command line's `status`: what Helm says of a release.

function judge_release_status(status) {
  if (status == "deployed") return ready(status)
  hopeless("KI514", "it is " status, "apply this step again")
}

END { while (next_target("release-status")) judge_release_status(field(TARGET, "status")) }
