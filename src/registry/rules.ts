import type { Driver } from '../model/driver';
import type { RuleInfo } from '../model/rules/rule';
import type { RuleLists } from '../model/rules/rule-lists';
import { CLOSING_RULES, COMMAND_RULES, GENERAL_RULES } from '../rules';
import { parameterRules } from '../rules/classes/driver-parameter-rules';
import { perObject } from '../text/memoize';
import { byText, groupBy } from '../text/order';
import { FEATURES, SCHEDULER_DOCTORS } from './features';
import { OPERATORS } from './operators';

/** The rules of every type, in the order in which they run. */
export const rulesFor = perObject((drivers: readonly Driver[]): Required<RuleLists> => {
  const systems = [...groupBy(drivers, ({ system }) => system)];
  const lists: RuleLists[] = [
    // A cause is reported before the findings that trace its effects.
    { doctorRules: SCHEDULER_DOCTORS.map(({ rule }) => rule) },
    GENERAL_RULES,
    ...FEATURES,
    { rules: systems.flatMap(([system, group]) => parameterRules(system, group)) },
    ...drivers,
    ...OPERATORS,
    CLOSING_RULES,
  ];
  // The drivers of one system may share a rule.
  const all = <R>(pick: (each: RuleLists) => readonly R[] | undefined): R[] => [
    ...new Set(lists.flatMap((each) => pick(each) ?? [])),
  ];
  return {
    rules: all((each) => each.rules),
    changeRules: all((each) => each.changeRules),
    fleetRules: all((each) => each.fleetRules),
    doctorRules: all((each) => each.doctorRules),
  };
});

/** Every rule that any command can report, by id. */
export const allRules = perObject((drivers: readonly Driver[]): readonly RuleInfo[] =>
  [...Object.values(rulesFor(drivers)).flat(), ...COMMAND_RULES].sort((a, b) => byText(a.id, b.id)),
);
