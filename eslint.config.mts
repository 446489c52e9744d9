import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

const workloadLibrary = {
  name: 'cdk8s-plus-28',
  allowTypeImports: true,
  message: 'It is slow to load, so only cdk8s-storage/workloads may.',
};
const cdk8s = ['cdk8s', 'constructs', 'cdk8s-plus-28'].map((name) => ({
  name,
  message: 'src/ works on plain objects.',
}));
const upwards = (folders: string): { regex: string; message: string } => ({
  regex: `^(\\.\\./)+(${folders})(/|$)`,
  message: 'Imports run one way: cli/ → constructs/ → src/.',
});

export default defineConfig(
  { ignores: ['lib', '.tools', 'coverage'] },
  js.configs.recommended,
  tseslint.configs.strict,
  { rules: { eqeqeq: 'error', '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }] } },
  {
    files: ['{src,constructs,cli,examples,bench,scripts}/**/*.ts'],
    rules: {
      '@typescript-eslint/consistent-type-imports': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  {
    files: ['src/**'],
    rules: {
      '@typescript-eslint/no-restricted-imports': ['error', { paths: cdk8s, patterns: [upwards('constructs|cli')] }],
    },
  },
  {
    files: ['constructs/**', 'cli/**'],
    rules: {
      '@typescript-eslint/no-restricted-imports': ['error', { paths: [workloadLibrary], patterns: [upwards('cli')] }],
    },
  },
  {
    files: ['constructs/workloads/**'],
    rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns: [upwards('cli')] }] },
  },
  { files: ['test/**'], rules: { '@typescript-eslint/no-non-null-assertion': 'off' } },
);
