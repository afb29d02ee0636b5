# OpenShift's DeploymentConfig: as a Deployment. The pods of its latest version carry the label deployment=NAME-VERSION.

function judge_deployment_config(config,    version, gap, count, near, i, pods, found) {
  if (!(version = number(config, "status.latestVersion"))) {
    pending("KI361", "it has never been rolled out", "check that the images of its triggers exist, or start a rollout")
    return look_at(config)
  }
  stage_with_gap(config, gap = rollout_gap(config))
  if (gap != "" && condition_is(config, "ReplicaFailure", "True")) {
    cannot_create(title_of(config), namespace_of(config), field(condition_of(config, "ReplicaFailure"), "message"))
    look_at(config)
  }
  count = lookup_all("Pod", namespace_of(config), "deployment=" name_of(config) "-" version, near, 2)
  for (i = 1; i <= count; i++) if (is_live_pod(near[i])) pods[++found] = near[i]
  judge_with_pods(config, gap == "", wanted_replicas(config), pods, found)
  # Until its deployer has run, the counters are those of the version before.
  if (condition_is(config, "Progressing", "Unknown")) progress(condition_text(condition_of(config, "Progressing")))
  # A failed rollout goes back to the version before, whose counters look good.
  check_progress_deadline(config)
}

END { while (next_object("DeploymentConfig.apps.openshift.io")) judge_deployment_config(OBJECT) }
