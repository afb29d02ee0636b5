# APIService: Available.

function judge_api_service(service) {
  if (condition_is(service, "Available", "True")) return ready("")
  pending("KI407", append("it is not available", condition_text(condition_of(service, "Available")), ": "),
    "check the Service that it names, and the pods behind it")
  look_at(service)
}

END { while (next_object("APIService.apiregistration.k8s.io")) judge_api_service(OBJECT) }
