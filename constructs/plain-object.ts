import { ApiObject, Lazy, type ApiObjectProps } from 'cdk8s';
import type { Construct } from 'constructs';
import { isRecord } from '../src/kubernetes/object';

const KEY = 'constructor';
/** Sorts in the same place, and is no valid key of anything. */
const STAND_IN = `${KEY}\0`;

/** An ApiObject whose maps may have the key `constructor`, which cdk8s takes for a class that it cannot serialize. */
export class PlainObject extends ApiObject {
  constructor(scope: Construct, id: string, props: ApiObjectProps) {
    super(scope, id, renamed(props, KEY, STAND_IN) as ApiObjectProps);
  }

  override toJson(): unknown {
    return renamed(super.toJson(), STAND_IN, KEY);
  }
}

function renamed(value: unknown, from: string, to: string): unknown {
  if (Array.isArray(value)) return value.map((item) => renamed(item, from, to));
  if (!isRecord(value)) return value;
  if (value instanceof Lazy) return Lazy.any({ produce: () => renamed(value.produce(), from, to) });
  const copy: Record<string, unknown> = {};
  for (const key of Object.keys(value)) copy[key === from ? to : key] = renamed(value[key], from, to);
  return copy;
}
