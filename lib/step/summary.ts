import { Construct } from 'constructs';
import { Installation } from './installation';
import { Step } from './step';
import { InlinePlan } from '../contract/plan';
import { Run } from '../terraform/block';

const NAME_DROPPED_SCRIPTS: Run = {
  label: 'look for dropped destroy scripts',
  onDestroy: true,
  environment: {
    KUBE_INSTALL_PLAN: Buffer.from(
      JSON.stringify({
        name: 'the list of destroy scripts',
        failure: 'was not read',
        timeout: 60,
        optional: true,
        actions: [{ type: 'name_dropped_scripts' }],
      } satisfies InlinePlan),
    ).toString('base64'),
    KUBE_INSTALL_TEARDOWNS: '${lookup(self.triggers, "teardowns", "")}',
  },
};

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
    farewell: () => ({ triggers: teardownsOf(installation), run: NAME_DROPPED_SCRIPTS }),
  });
  summary.install.overrideLogicalId('kube_install_summary');
  return summary;
}

/** The steps with a destroy script, as base/dropped-scripts.awk reads them. The state keeps them for the next apply. */
function teardownsOf({ installs }: Installation): Record<string, string> {
  const items = installs
    .filter((step) => step.role === 'plain' && step.props.teardown)
    .map((step) => `${step.key} ${step.label.replace(/[^\w .:/@-]/g, '_')}`);
  return items.length > 0 ? { teardowns: items.join(',') } : {};
}
