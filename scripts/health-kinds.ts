/** `npm run health-kinds`: writes docs/health-kinds.md from the built-in health rules. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { HealthRule, HealthTest } from '../lib/contract/health-rule';
import { builtInRules } from '../lib/core/health-rules';

export const PAGE = join(__dirname, '..', 'docs', 'health-kinds.md');

/** Kinds of one group that are judged alike. */
export interface Entry {
  readonly rule: HealthRule;
  readonly kinds: string[];
}

export function builtInEntries(): Entry[] {
  const entries = new Map<string, Entry>();
  for (const rule of builtInRules()) {
    const key = JSON.stringify({ ...rule, kind: undefined });
    entries.set(key, { rule, kinds: [...(entries.get(key)?.kinds ?? []), rule.kind] });
  }
  return [...entries.values()];
}

/** The conditions and fields that the tests read. */
function subjects(tests: HealthTest[] = []): string {
  const names = (test: HealthTest): string[] => [
    test.condition ?? `\`${test.path!.replace(/^(status|metadata\.(annotations|labels))\./, '')}\``,
    ...(test.also ?? []).flatMap(names),
  ];
  return [...new Set(tests.flatMap(names))].join(', ');
}

function table(headings: string[], rows: string[][]): string {
  return [headings, headings.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export function page(): string {
  const entries = builtInEntries();
  const named = ({ rule, kinds }: Entry): string[] => [`\`${rule.group}\``, kinds.join(', ').replace('*', 'any other')];
  const judged = entries
    .filter(({ rule }) => !rule.statusless)
    .map((entry) => {
      const { healthy = [], progressing = [], failed = [], degraded = [], exempt } = entry.rule;
      const tests = [[...healthy, ...progressing], [...failed, ...degraded], exempt];
      return [...named(entry), ...tests.map(subjects)];
    });
  return `# Kinds with a built-in health rule

\`npm run health-kinds\` writes this page from the rules in [lib/contract/health](../lib/contract/health), which have the
exact values. A rule in the Cluster's \`healthRules\` overrides the one here. Kubernetes' own kinds, DeploymentConfig,
Route and OLM's kinds have rules in code, and any other kind is judged by convention: see [Gates](gates.md).

## Judged by their status

The cells name what a rule reads. A plain word is a condition. A word in \`code\` is a field of \`status\`, another path,
an annotation or a label.

${table(['Group', 'Kinds', 'Waits on', 'Fails before the timeout on', 'Exempt by'], judged)}

## With no status to wait for

These pass as soon as they exist.

${table(['Group', 'Kinds'], entries.filter(({ rule }) => rule.statusless).map(named))}
`;
}

export function main(): number {
  writeFileSync(PAGE, page());
  return 0;
}
