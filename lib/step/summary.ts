import { Construct } from 'constructs';
import { Installation } from './installation';
import { Step } from './step';

/** Gives the stack, once, the step that ends an apply with a table of steps, outcomes and durations. */
export function ensureSummary(scope: Construct): Step {
  const installation = Installation.of(scope);
  const existing = installation.node.tryFindChild('Summary');
  if (existing) return installation.steps.find((step) => step.scope === existing)!;
  const summary = new Step(new Construct(installation, 'Summary'), {
    role: 'closing',
    verb: 'print',
    name: 'the summary',
    plan: { actions: [{ type: 'summary', runs: installation.runs }] },
    settings: { timeout: 60, optional: true, failure: 'was not printed' },
  });
  summary.install.overrideLogicalId('kube_install_summary');
  return summary;
}
