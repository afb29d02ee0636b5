import { hasFailed, Results, StepResult } from './result-files';
import { counted } from './command';

/** Each gives the lines to print. A step's name and the cluster's words stay text in all of them. */
export const FORMATS: Record<string, (results: Results) => string[]> = {
  table,
  json: (results) => [JSON.stringify(results, null, 2)],
  junit,
  markdown,
};

function headline({ steps, passed }: Results): string {
  const outcomes = [...new Set(steps.map(({ outcome }) => outcome))];
  const counts = outcomes.map((outcome) => `${steps.filter((step) => step.outcome === outcome).length} ${outcome}`);
  return `${passed ? 'no step failed' : 'failed'}; of ${counted(steps.length, 'step')}, ${counts.join(', ')}`;
}

function failuresFirst({ steps }: Results): StepResult[] {
  return [...steps.filter(hasFailed), ...steps.filter((step) => !hasFailed(step))];
}

function cells({ path, outcome, unchecked, seconds, code }: StepResult): string[] {
  return [
    path,
    unchecked ? `${outcome}, ${unchecked} unchecked` : outcome,
    seconds === undefined ? '-' : `${seconds}s`,
    code ?? '',
  ];
}

function details(step: StepResult): string[] {
  return (['stage', 'cause', 'remedy'] as const).flatMap((part) =>
    step[part] ? [`${`${part}:`.padEnd(8)}${step[part]}`] : [],
  );
}

function table(results: Results): string[] {
  const headings = ['step', 'outcome', 'took', 'code'];
  const rows = [headings, ...results.steps.map(cells)];
  const widths = headings.map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const line = (row: string[]): string =>
    row
      .map((cell, column) => cell.padEnd(widths[column]))
      .join('  ')
      .trimEnd();
  return [
    line(headings),
    ...failuresFirst(results).flatMap((step) => [line(cells(step)), ...details(step).map((it) => `  ${it}`)]),
    '',
    `${results.stack}, applied at ${results.started}: ${headline(results)}`,
  ];
}

/** XML 1.0 cannot hold most control characters, even as references. */
function xml(text: string): string {
  return text.replace(/[^\P{Cc}\n]|[\uFFFE\uFFFF]/gu, ' ').replace(/[<>&"']/g, (it) => `&#${it.charCodeAt(0)};`);
}

function junit({ stack, started, steps }: Results): string[] {
  const isSkipped = (step: StepResult): boolean => ['blocked', 'not run', 'failed (optional)'].includes(step.outcome);
  const inside = (step: StepResult): string => {
    const [message, text] = [xml(step.cause ?? step.outcome), xml(details(step).join('\n'))];
    if (hasFailed(step)) return `<failure type="${xml(step.code ?? '')}" message="${message}">${text}</failure>`;
    return isSkipped(step) ? `<skipped message="${message}"/>` : text && `<system-out>${text}</system-out>`;
  };
  const counts = `tests="${steps.length}" failures="${steps.filter(hasFailed).length}" errors="0"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${counts}>`,
    `  <testsuite name="${xml(stack)}" ${counts} skipped="${steps.filter(isSkipped).length}" timestamp="${started.slice(0, 19)}">`,
    ...steps.map(
      (step) =>
        `    <testcase classname="${xml(stack)}" name="${xml(step.path)}" time="${step.seconds ?? 0}">${inside(step)}</testcase>`,
    ),
    '  </testsuite>',
    '</testsuites>',
  ];
}

/** More backticks than the text has in a row. Inside them nothing is a link, a mention or HTML. */
function fenceFor(text: string, least: number): string {
  return '`'.repeat(Math.max(least, ...(text.match(/`+/g) ?? []).map((run) => run.length + 1)));
}

function span(text: string): string {
  const fence = fenceFor(text, 1);
  return text.includes('`') ? `${fence} ${text} ${fence}` : `${fence}${text}${fence}`;
}

function markdown(results: Results): string[] {
  const steps = failuresFirst(results);
  const row = ([path, ...rest]: string[]): string => `| ${[span(path).replace(/\|/g, '\\|'), ...rest].join(' | ')} |`;
  const section = (step: StepResult): string[] => {
    const fence = fenceFor(details(step).join('\n'), 3);
    return ['', `#### ${span(step.path)}: ${step.code}`, '', `${fence}text`, ...details(step), fence];
  };
  return [
    `### ${span(results.stack)}: ${headline(results)}`,
    '',
    '| Step | Outcome | Took | Code |',
    '| --- | --- | --- | --- |',
    ...steps.map(cells).map(row),
    ...steps.filter(({ code }) => code).flatMap(section),
  ];
}
