import { toJson } from '../../formats/json';
import type { Verdict } from '../../model/rules/rule';

/** `more` holds the fields that one command adds, such as `changes`. */
export function formatJson({ findings, unchecked }: Verdict, more: object = {}): string {
  return toJson({ findings, unchecked, ...more });
}
