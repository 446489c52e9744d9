import { StorageClass } from '../../kubernetes/storage-kinds';
import type { ParameterSchema } from '../../model/parameters/parameters';
import type { Rule, RuleInfo } from '../../model/rules/rule';
import { reportConflicts, schemaFor } from './parameter-problems';

/**
 * Reports the `conflicts` of these schemas, in the StorageClasses that they apply to. A `check` beside the rule's texts
 * adds the conflicts that the parameters alone do not show.
 */
export function conflictRule(rule: RuleInfo & Partial<Rule>, ...schemas: readonly ParameterSchema[]): Rule {
  return {
    ...rule,
    check(cluster, report) {
      for (const object of cluster.all(StorageClass)) {
        const { provisioner, parameters = {} } = object;
        const schema = schemaFor(cluster.driverNamed(provisioner)?.parameters, parameters);
        if (schema && schemas.includes(schema.variantOf ?? schema)) reportConflicts(report, object, parameters, schema);
      }
      rule.check?.(cluster, report);
    },
  };
}
