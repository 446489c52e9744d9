import type { IConstruct } from 'constructs';
import type { Source } from '../src/kubernetes/object';

const origins = new WeakMap<IConstruct, Omit<Source, 'construct'>>();

/** Records the place in a platform file that a construct was made from. */
export function setOrigin(construct: IConstruct, source: Omit<Source, 'construct'>): void {
  origins.set(construct, source);
}

/** The construct's path, and the file and line of the nearest construct above it that has them. */
export function originOf(construct: IConstruct): Source {
  for (let each: IConstruct | undefined = construct; each; each = each.node.scope) {
    const origin = origins.get(each);
    if (origin) return { construct: construct.node.path, ...origin };
  }
  return { construct: construct.node.path };
}
