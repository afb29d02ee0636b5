# CustomResourceDefinition: Established.
#
# Offers: judge_crd

function judge_crd(crd,    names, established) {
  names = condition_of(crd, "NamesAccepted")
  established = condition_of(crd, "Established")
  if (field(names, "status") == "False")
    hopeless("KI406", "its names are not accepted: " condition_text(names),
      "give it other names; deleting the CRD that has these would delete its resources")
  else if (field(established, "status") == "True") return ready("")
  else if (field(established, "status") == "False" && field(established, "reason") != "Installing")
    hopeless("KI406", "it is not established: " condition_text(established), "correct the CRD")
  else progress("it is not established yet")
  look_at(crd)
}

END { while (next_object("CustomResourceDefinition.apiextensions.k8s.io")) judge_crd(OBJECT) }
