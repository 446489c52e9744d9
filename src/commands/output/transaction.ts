import {
  chmodSync,
  chownSync,
  copyFileSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  unlinkSync,
  writeFileSync,
  type Stats,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { fileError } from '../../text/input-error';
import type { FileChange } from './plan';

const STAGING = '.cdk8s-storage-staging-';

/** Changes that are written in full beside the output, and have not touched it yet. */
export interface Transaction {
  /** Renames them into place. If a step fails, those before it are undone. */
  commit(): void;
  discard(): void;
}

/** Does all that can run out of space or time, so that `commit` is only renames. */
export function stage(changes: readonly FileChange[]): Transaction {
  const stagingFor = ({ folder }: FileChange): string => join(dirname(folder), `${STAGING}${process.pid}`);
  const stagings = new Set(changes.map(stagingFor));
  const steps = changes.map((change, index) => {
    const stem = join(stagingFor(change), String(index));
    return { fresh: `${stem}.new`, backup: `${stem}.old`, ...change };
  });
  const discard = (): void => stagings.forEach((staging) => rmSync(staging, { recursive: true, force: true }));
  const attempt = (path: string, action: () => void, undo?: () => void): void => {
    try {
      action();
    } catch (error) {
      undo?.();
      quietly(discard);
      throw fileError('write', path, error);
    }
  };

  for (const staging of stagings) {
    attempt(dirname(staging), () => {
      mkdirSync(staging, { recursive: true });
      removeAbandoned(dirname(staging));
    });
  }
  for (const { path, content, exists, fresh, backup } of steps) {
    attempt(path, () => {
      if (content !== undefined) writeFileSync(fresh, content);
      if (exists) copyFileSync(path, backup);
    });
  }

  const commit = (): void => {
    const undo = (count: number): void => {
      for (const step of steps.slice(0, count))
        quietly(() => (step.exists ? renameSync(step.backup, step.path) : unlinkSync(step.path)));
      steps.slice(0, count + 1).forEach(removeEmptyParents);
    };
    const made = new Set<string>();
    steps.forEach(({ path, content, exists, fresh }, index) => {
      const apply = (): void => {
        if (content === undefined) return unlinkSync(path);
        const parent = dirname(path);
        if (!exists && !made.has(parent)) mkdirSync(parent, { recursive: true });
        made.add(parent);
        renameSync(fresh, path);
      };
      attempt(path, apply, () => undo(index));
    });
    steps.filter(({ content }) => content === undefined).forEach(removeEmptyParents);
    discard();
  };
  return { commit, discard };
}

function removeEmptyParents({ folder, path }: FileChange): void {
  quietly(() => {
    for (let parent = dirname(path); parent.length >= folder.length; parent = dirname(parent)) rmdirSync(parent);
  });
}

// What a run that was killed left behind.
function removeAbandoned(outdir: string): void {
  for (const name of readdirSync(outdir).filter((each) => each.startsWith(STAGING))) {
    try {
      process.kill(Number(name.slice(STAGING.length)), 0); // Signal 0 only asks whether the process exists.
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ESRCH')
        rmSync(join(outdir, name), { recursive: true, force: true });
    }
  }
}

// For tidying up, where a failure must not hide the result.
function quietly(action: () => void): void {
  try {
    action();
  } catch {
    return;
  }
}

/** Writes one file so that it is either whole and new, or as it was. It takes the mode and owner of `like`. */
export function replaceFile(path: string, content: string | Buffer, like?: Stats): void {
  const fresh = `${path}.${process.pid}.new`;
  try {
    writeFileSync(fresh, content, { mode: like?.mode, flush: true });
    if (like) {
      quietly(() => chownSync(fresh, like.uid, like.gid)); // Only root may give a file away.
      chmodSync(fresh, like.mode);
    }
    renameSync(fresh, path);
  } catch (error) {
    quietly(() => unlinkSync(fresh));
    throw fileError('write', path, error);
  }
}
