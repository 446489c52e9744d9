import { sortedUnique } from '../../text/order';
import { IGNORE_FLAG, parseSchedulerArguments } from './flags';
import { ignoreList } from './ignore-list';
import { schedulersOf } from './scheduler';
import type { Intended } from '../../model/rules/doctor-rule';

export const COMPONENT_FILE = 'volcano/Kustomization';

/** The list that a folder delivers. Its Component also knows the names that the user added, which no class shows. */
export function renderedList({ cluster, companionFile }: Intended): string[] {
  const component = companionFile(COMPONENT_FILE);
  const delivered = schedulersOf(cluster).flatMap(({ ignored }) => ignored);
  if (component === undefined) return sortedUnique([...delivered, ...ignoreList(cluster)]);
  const flags = component.split(/\s+/).filter((word) => word.startsWith(`${IGNORE_FLAG}=`));
  return sortedUnique([...delivered, ...parseSchedulerArguments(flags).ignored]);
}
