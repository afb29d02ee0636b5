/** `npm run codes`: writes docs/codes.md from lib/contract/codes.yaml. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { explanations } from '../lib/contract/codes';

export const PAGE = join(__dirname, '..', 'docs', 'codes.md');

const GROUPS = [
  'The runner',
  'Reaching the cluster',
  'Applying and removing',
  'Pods, workloads and claims',
  'Other objects, and gates',
  'Sources and Helm',
  'Operators',
  'Hosts',
];

export function page(): string {
  const sections = GROUPS.map((group, digit) => {
    const rows = explanations()
      .filter(({ code }) => code.startsWith(`KI${digit}`))
      .map(({ code, title, meaning, remedy }) => `| ${code} | **${title}.** ${meaning} | ${remedy} |\n`);
    return `## ${group}\n\n| Code | What it means | What to do |\n|---|---|---|\n${rows.join('')}`;
  });
  return `# Codes of failures

Every report of an apply or a destroy has a code, and \`npx cdktf-kube-install explain CODE\` prints its entry here. A
code keeps its meaning from release to release, while the wording of a report may change. \`npm run codes\` writes this
page from [lib/contract/codes.yaml](../lib/contract/codes.yaml).

${sections.join('\n')}`;
}

export function main(): number {
  writeFileSync(PAGE, page());
  return 0;
}
