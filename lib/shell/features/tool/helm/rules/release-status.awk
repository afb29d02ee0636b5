# For the command line's `status`: what Helm says of a release.

function judge_release_status(status) {
  if (status == "deployed") return ready(status)
  hopeless("it is " status, "apply again with reapply set on the Cluster, or with -replace for this step")
}

END { while (next_target("release-status")) judge_release_status(field(TARGET, "status")) }
