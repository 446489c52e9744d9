import { isAbsolute, relative, sep } from 'node:path';
import { formatRef } from '../../kubernetes/object';
import type { Finding } from '../../model/rules/rule';
import { gitRootOf } from '../../sources/trees/work-tree';
import { clustersOf, formatClusters } from './text';

/** Code hosts have no field for the object or its clusters, so this starts the message. */
export function objectLabelOf(finding: Finding): string {
  const clusters = formatClusters(clustersOf(finding));
  return formatRef(finding.object) + (clusters ? ` in ${clusters}` : '');
}

/** Code hosts match paths from the repository's root, with forward slashes. Undefined for a file outside it. */
export function repositoryPath(file: string): string | undefined {
  const path = relative(gitRootOf(process.cwd()) ?? '.', file);
  return path.startsWith(`..${sep}`) || isAbsolute(path) ? undefined : path.split(sep).join('/');
}
