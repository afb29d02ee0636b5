# Argo Workflows, from its CRD schemas and its cron controller. A model recalled a Workflow's phases, unchecked against
# the source.

- group: argoproj.io
  kinds: [Workflow]
  exempt: [&suspended { path: spec.suspend, oneOf: ['true'] }]
  failed: [{ path: status.phase, oneOf: [Failed, Error] }]
  healthy: [{ path: status.phase, oneOf: [Succeeded] }]
# It has no status until its first run. SubmissionError stands until the next run, so it would hold up its own remedy.
- group: argoproj.io
  kinds: [CronWorkflow]
  exempt: [*suspended]
  degraded: [{ condition: SpecError }]
  healthy: [{ condition: SpecError, negate: true }]
- group: argoproj.io
  kinds: [WorkflowTemplate, ClusterWorkflowTemplate, WorkflowEventBinding]
  statusless: true
