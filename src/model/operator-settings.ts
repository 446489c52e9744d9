import type { Made } from './charts/chart';
import type { Value } from './charts/value';

/** A YAML file in a ConfigMap, from which an operator makes resources that have claims. */
export interface OperatorSettings {
  readonly namespace: string;
  readonly name: string;
  /** The file's key in `data`. */
  readonly key: string;
  objects(values: Value): Made[];
}
