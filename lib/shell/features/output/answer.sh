#!/bin/sh
# The program of an `external` data source. Terraform runs it at every plan and destroy, so it calls no cluster and
# never fails: it prints what that run of the step left, or nothing if it ran elsewhere. By then the state has the
# value.
#
#   sh answer.sh STEP_KEY RUN
cat "${TF_DATA_DIR:-.terraform}/kube-install/$1-$2.value" 2>/dev/null || echo '{}'
