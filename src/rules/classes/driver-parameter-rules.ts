import { StorageClass, VolumeSnapshotClass } from '../../kubernetes/storage-kinds';
import type { Cluster } from '../../model/cluster/cluster';
import { isPatch } from '../../model/cluster/provenance';
import type { Driver } from '../../model/driver';
import type { Outcome, Parameter } from '../../model/parameters/parameters';
import { dataHazard } from '../../model/rules/data-hazard';
import type { Rule } from '../../model/rules/rule';
import { perObject } from '../../text/memoize';
import { sortedUnique } from '../../text/order';
import {
  looksLikeEncryption,
  parameterProblems,
  reportParameter,
  schemaFor,
  type Fault,
  type ParameterProblem,
} from './parameter-problems';

type SystemProblem = ParameterProblem & { readonly system: string };

const TEXTS: Record<Fault, Pick<Rule, 'symptom' | 'cause' | 'fix'>> = {
  unknown: {
    symptom: 'The class applies cleanly, and then its claims fail or a setting has no effect.',
    cause:
      'The class has a parameter that its driver does not read: misspelt, or meant for another object. Where the driver only ignores it, it is a warning, but it stops a synth if it was meant to encrypt or to retain volumes.',
    fix: 'Correct the spelling, or move the setting to where the finding says.',
  },
  invalid: {
    symptom: 'The class applies cleanly, and then its claims fail or the driver falls back to a default.',
    cause: 'A parameter has a value that its driver does not accept.',
    fix: 'Use one of the values that the finding lists.',
  },
  missing: {
    symptom: 'The class applies cleanly, and then its claims or snapshots fail.',
    cause: 'The class lacks a parameter that its driver needs.',
    fix: 'Add the parameter.',
  },
  ignored: {
    symptom: 'Volumes are made, but without the setting that the class seems to promise.',
    cause:
      'The driver accepts the parameter and does nothing with it. It is a warning, but it stops a synth if it was meant to encrypt volumes.',
    fix: 'Remove the parameter when the class is next recreated.',
  },
};

/** The `<system>/…-parameter` rules that follow from the schemas of one system's drivers. */
export function parameterRules(system: string, drivers: readonly Driver[]): Rule[] {
  const schemas = drivers.flatMap(({ parameters = [], snapshotParameters = [] }) => [
    ...parameters,
    ...snapshotParameters,
  ]);
  const keys = schemas.flatMap((schema) => Object.values(schema.keys));
  const since = Math.min(...drivers.map((each) => each.since ?? 1));
  const worst = (each: Parameter): Outcome['severity'] => each.otherwise?.severity ?? 'error';
  const possible: Record<Fault, Outcome['severity'][]> = {
    unknown: schemas.map(() => 'error'),
    invalid: keys.filter(({ value }) => value).map(worst),
    missing: keys.filter(({ required }) => required).map(worst),
    ignored: schemas.flatMap(({ keys: own, encryptedBy }) =>
      Object.entries(own)
        .filter(([, { ignored }]) => ignored)
        .map(([key]) => (encryptedBy && looksLikeEncryption(key, encryptedBy) ? 'error' : 'warning')),
    ),
  };
  return (Object.keys(TEXTS) as Fault[])
    .filter((fault) => possible[fault].length > 0)
    .map((fault) => ({
      id: `${system}/${fault}-parameter`,
      severity: possible[fault].includes('error') ? 'error' : 'warning',
      ...(since > 1 && { since }),
      ...TEXTS[fault],
      source: sortedUnique(schemas.map(({ source }) => source)).join('; '),
      check(cluster, report) {
        for (const each of cluster.memo(allProblems))
          if (each.system === system && each.fault === fault) reportParameter(report, each);
      },
    }));
}

// The clusters of a fleet share classes.
const faultlessFor = perObject<Driver, WeakSet<object>>(() => new WeakSet());

function allProblems(cluster: Cluster): SystemProblem[] {
  const judge = (
    object: StorageClass | VolumeSnapshotClass,
    name: string,
    field: 'parameters' | 'snapshotParameters',
  ): SystemProblem[] => {
    const driver = cluster.driverNamed(name);
    const { parameters = {} } = object;
    const schema = schemaFor(driver?.[field], parameters);
    if (!driver || !schema || faultlessFor(driver).has(object)) return [];
    const problems = [...parameterProblems(object, parameters, schema, driver, dataHazard(cluster))];
    if (problems.length === 0) faultlessFor(driver).add(object);
    return problems
      .filter(({ fault }) => fault !== 'missing' || !isPatch(cluster, object))
      .map((each) => ({ since: driver.since ?? 1, ...each, system: driver.system }));
  };
  return [
    ...cluster.all(StorageClass).flatMap((each) => judge(each, each.provisioner, 'parameters')),
    ...cluster.all(VolumeSnapshotClass).flatMap((each) => judge(each, each.driver, 'snapshotParameters')),
  ];
}
