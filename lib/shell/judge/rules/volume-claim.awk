# PersistentVolumeClaim: Bound, or waiting for a first consumer that has not come.

function claim_event(claim) {
  return last_event(namespace_of(claim), uid_of(claim),
    "^(WaitForFirstConsumer|ProvisioningFailed|FailedBinding|ExternalProvisioning|VolumeMismatch)$")
}

function judge_volume_claim(claim,    phase, event, class) {
  if ((phase = field(claim, "status.phase")) == "Bound") return ready("")
  event = claim_event(claim)
  if (has_field(claim, "spec.storageClassName"))
    class = peek("StorageClass.storage.k8s.io", "", field(claim, "spec.storageClassName"))
  if (phase == "Lost") hopeless("its volume is lost", "restore the PersistentVolume, or replace the claim")
  else if (!has_field(claim, "metadata.annotations.volume.kubernetes.io/selected-node") &&
    (field(event, "reason") == "WaitForFirstConsumer" || field(class, "volumeBindingMode") == "WaitForFirstConsumer"))
    return ready("it binds when a pod first uses it")
  else if (field(event, "message") ~ /storageclass.* not found/)
    suspect("class", field(event, "message"), "create the StorageClass, or correct storageClassName")
  else if (event != "")
    pending(field(event, "message"), "check storageClassName and its provisioner, or add a volume that fits")
  else progress("it is not bound yet")
  look_at(claim)
}

END { while (next_object("PersistentVolumeClaim")) judge_volume_claim(OBJECT) }
