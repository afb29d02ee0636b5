/** Text that a layer between the program and the cluster could take for its own syntax, or change. */
import fc from 'fast-check';

export const AWKWARD = [
  '${FRUIT:-pear}',
  '%{status}',
  '$${twice}',
  '$$${x}',
  '%%{x}',
  '${unclosed',
  '$',
  '%',
  '`date`',
  '$(date)',
  '\nEOF\n',
  '\n---\n',
  '"',
  "'",
  '\\',
  '\\\\',
  '\\n',
  '\\"',
  '\\u0041',
  '\r\n',
  '\r',
  '\t',
  ' ',
  '\n',
  '%41',
  '%s',
  '+',
  '&',
  '\\&',
  '<>',
  '# ',
  ': ',
  '{"a":[1]}',
  'e\u0301',
  '\n\u0303',
  '\u212b',
  '梨',
  '🍐',
  '\u2028',
  '\ufeff',
  '\u00a0',
  '\x01',
  '\x01t0\x01',
  '\x03',
  '\x04',
  '\x1b',
  '\x1e',
  '\x1f',
  'null',
  'true',
  '010',
  '1e3',
];

/** Seeded texts, made of awkward pieces and any characters that `allowed` lets through. */
export function awkwardTexts(
  seed: number,
  count: number,
  allowed: (character: string) => boolean = () => true,
): string[] {
  const piece = fc.oneof(
    { weight: 3, arbitrary: fc.constantFrom(...AWKWARD) },
    fc.fullUnicode().filter(allowed),
    fc.char().filter(allowed),
  );
  return [
    ...AWKWARD,
    ...fc.sample(fc.array(piece, { maxLength: 8 }), { seed, numRuns: count }).map((pieces) => pieces.join('')),
  ];
}
