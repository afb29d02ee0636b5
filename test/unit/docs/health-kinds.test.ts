import { readFileSync } from 'node:fs';
import { page, PAGE } from '../../../scripts/health-kinds';

test('docs/health-kinds.md is what `npm run health-kinds` writes', () => {
  expect(readFileSync(PAGE, 'utf8')).toBe(page());
});
