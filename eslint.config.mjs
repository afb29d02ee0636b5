import js from '@eslint/js';
import ts from 'typescript-eslint';

export default ts.config(
  { ignores: ['.cache', 'dist', 'dist-packages', '**/cdktf.out'] },
  js.configs.recommended,
  ts.configs.recommended,
  { rules: { 'eqeqeq': 'error', 'no-undef': 'off' } },
  {
    files: ['lib/**/*.ts'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  { files: ['test/**/*.ts'], rules: { '@typescript-eslint/no-explicit-any': 'off' } },
  { files: ['**/*.js'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
);
