import { spawnSync } from 'node:child_process';

/** The URLs that Git knows the repository around a folder by. */
export function remotesAt(cwd: string): string[] {
  const lines = outputOf(cwd, 'config', '--get-regexp', '^remote\\..*\\.url$').split('\n');
  return lines.flatMap((line) => line.split(' ')[1] ?? []);
}

/** The files below these folders that Git tracks, from `cwd`. */
export function trackedFiles(cwd: string, folders: readonly string[]): string[] {
  const output = outputOf(cwd, '--literal-pathspecs', 'ls-files', '-z', '--', ...folders);
  return output.split('\0').filter(Boolean);
}

// Empty outside a repository, or without Git.
function outputOf(cwd: string, ...args: readonly string[]): string {
  return spawnSync('git', args, { cwd, encoding: 'utf8', maxBuffer: Infinity }).stdout ?? '';
}
