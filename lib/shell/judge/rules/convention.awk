# A kind with no rule of its own is judged by the conventions of the API: the Stalled, Ready and Reconciling conditions.

function judge_by_convention(object,    stalled, readiness, reconciling) {
  stalled = condition_of(object, "Stalled")
  readiness = condition_of(object, "Ready")
  reconciling = condition_of(object, "Reconciling")
  if (is_stale(object, stalled, "observedGeneration") || is_stale(object, readiness, "observedGeneration"))
    progress("its controller has not seen the change yet")
  else if (field(stalled, "status") == "True")
    hopeless("Stalled: " condition_text(stalled), "its controller has given up; correct what it names")
  else if (readiness != "" && field(readiness, "status") != "True")
    pending(append("Ready is " field(readiness, "status"), condition_text(readiness), ": "),
      "read the log of its controller")
  else if (field(reconciling, "status") == "True") progress("Reconciling: " condition_text(reconciling))
  else return ready(readiness == "" && !has_field(object, "status.observedGeneration") ? "applied, not checked" : "")
  look_at(object)
}
