# Tekton, from the API types of Triggers. A model recalled the kinds of Pipelines and of the operator, unchecked against
# the source.

# spec.status holds a run back or cancels it.
- group: tekton.dev
  kinds: [PipelineRun, TaskRun]
  exempt: [{ path: spec.status }]
  failed: [{ condition: Succeeded, status: 'False' }]
  healthy: [{ condition: Succeeded }]
- { group: tekton.dev, kinds: [Task, ClusterTask, Pipeline, StepAction], statusless: true }
- group: triggers.tekton.dev
  kinds: [EventListener]
  healthy:
    - { condition: Ready }
    # Older releases have only the conditions of its Deployment.
    - { condition: Available, also: [{ path: 'status.conditions[*].type', oneOf: [Ready], negate: true }] }
- group: triggers.tekton.dev
  kinds: [Trigger, TriggerBinding, ClusterTriggerBinding, TriggerTemplate]
  statusless: true
- group: operator.tekton.dev
  kinds: [TektonConfig, TektonPipeline, TektonTrigger, TektonDashboard, TektonChain]
  healthy: [{ condition: Ready }]
