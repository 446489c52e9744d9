import type { Cluster } from '../cluster/cluster';
import { CSI_PREFIX, OLD_SECRET_KEYS } from '../kubernetes/csi-parameters';
import type { KubeObject, StringMap } from '../kubernetes/object';
import { StorageClass, VolumeSnapshotClass } from '../kubernetes/storage-kinds';
import { isPatch } from '../rules/objects/provenance';
import { unfilledValue } from '../rules/objects/variables';
import type { Problem, Rule } from '../rules/rule';
import { sortedUnique } from '../text/order';
import { listed, quoted } from '../text/phrases';
import { isSecretKey } from '../text/secrets';
import { didYouMean, nearest } from '../text/spelling';
import type { Driver } from './driver';
import type { Outcome, Parameter, ParameterSchema } from './parameters';

type Fault = 'unknown' | 'invalid' | 'missing' | 'ignored';
type ParameterProblem = Problem & { readonly fault: Fault; readonly system: string };

const TEXTS: Record<Fault, Pick<Rule, 'symptom' | 'cause' | 'fix'>> = {
  unknown: {
    symptom: 'The class applies cleanly, and then its claims fail or a setting has no effect.',
    cause: 'The class has a parameter that its driver does not read: misspelt, or meant for another object.',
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
    cause: 'The driver accepts the parameter and does nothing with it.',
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
  const worst = (each: Parameter): Outcome['severity'] => each.otherwise?.severity ?? 'error';
  const possible: Record<Fault, Outcome['severity'][]> = {
    unknown: schemas.map(({ unknown }) => unknown.severity),
    invalid: keys.filter(({ value }) => value).map(worst),
    missing: keys.filter(({ required }) => required).map(worst),
    ignored: keys.filter(({ ignored }) => ignored).map(() => 'warning'),
  };
  return (Object.keys(TEXTS) as Fault[])
    .filter((fault) => possible[fault].length > 0)
    .map((fault) => ({
      id: `${system}/${fault}-parameter`,
      severity: possible[fault].includes('error') ? 'error' : 'warning',
      ...TEXTS[fault],
      source: sortedUnique(schemas.map(({ source }) => source)).join('; '),
      check(cluster, report) {
        for (const each of cluster.memo(allProblems)) {
          if (each.system !== system || each.fault !== fault) continue;
          const doubt = fault === 'invalid' && unfilledValue(each);
          if (doubt) report.unchecked(each.object, doubt);
          else report.problem({ ...each, anyValue: true });
        }
      },
    }));
}

function allProblems(cluster: Cluster): ParameterProblem[] {
  const judge = (
    object: StorageClass | VolumeSnapshotClass,
    name: string,
    field: 'parameters' | 'snapshotParameters',
  ): ParameterProblem[] => {
    const driver = cluster.driverNamed(name);
    const { parameters = {} } = object;
    const schema = driver?.[field]?.find((each) => each.when?.(parameters) ?? true);
    if (!driver || !schema) return [];
    return [...problemsIn(object, parameters, schema, driver)]
      .filter(({ fault }) => fault !== 'missing' || !isPatch(cluster, object))
      .map((each) => ({ ...each, system: driver.system }));
  };
  return [
    ...cluster.all(StorageClass).flatMap((each) => judge(each, each.provisioner, 'parameters')),
    ...cluster.all(VolumeSnapshotClass).flatMap((each) => judge(each, each.driver, 'snapshotParameters')),
  ];
}

function* problemsIn(
  object: KubeObject,
  parameters: StringMap,
  schema: ParameterSchema,
  driver: Driver,
): Generator<Problem & { fault: Fault }> {
  const { known, misplaced, normalize } = lookupFor(schema);
  const failure: Outcome = {
    severity: 'error',
    consequence: `Every ${object.kind === StorageClass.name ? 'claim' : 'snapshot'} of this class fails.`,
  };
  const here = (usual: Outcome): Outcome => schema.soften?.(usual, object) ?? usual;

  for (const [key, value] of Object.entries(parameters)) {
    const at = { object, field: ['parameters', key] };
    const parameter = known.get(normalize(key));
    if (!parameter) {
      if (driver.csi && (key.startsWith(CSI_PREFIX) || OLD_SECRET_KEYS.has(key))) continue;
      const { severity, consequence } = here(schema.unknown);
      const message = `${quoted(key)} is not a class parameter. ${consequence}`;
      yield {
        ...at,
        fault: 'unknown',
        severity,
        message,
        fix: misplaced.get(key.toLowerCase()) ?? respell(key, schema),
      };
      continue;
    }
    const reason = typeof parameter.ignored === 'function' ? parameter.ignored(parameters) : parameter.ignored;
    if (reason) {
      yield {
        ...at,
        fault: 'ignored',
        severity: 'warning',
        message: `${quoted(key)} has no effect. ${reason}`,
        fix: 'remove it.',
      };
    } else if (parameter.value && !parameter.value.accepts(value)) {
      const { severity, consequence } = here(parameter.otherwise ?? failure);
      const { expected, options = [] } = parameter.value;
      const message = `${quoted(key)} cannot be ${isSecretKey(key) ? 'this value' : quoted(value)}. ${consequence}`;
      yield { ...at, fault: 'invalid', severity, message, fix: `use ${expected}.${didYouMean(value, options)}` };
    }
  }

  const present = new Set(Object.keys(parameters).map(normalize));
  for (const [key, { required, value, otherwise = failure }] of Object.entries(schema.keys)) {
    if (present.has(normalize(key)) || !(typeof required === 'function' ? required(parameters) : required)) continue;
    yield {
      object,
      field: ['parameters'],
      fault: 'missing',
      severity: otherwise.severity,
      message: `${driver.title} needs the parameter "${key}". ${otherwise.consequence}`,
      fix: `add "${key}"${value?.options ? `, set to ${value.expected}` : ''}.`,
    };
  }
}

function respell(key: string, { keys }: ParameterSchema): string {
  const useful = Object.keys(keys).filter((each) => !keys[each]?.hidden && typeof keys[each]?.ignored !== 'string');
  const match = nearest(key, useful);
  if (match) return `rename it to "${match}".`;
  return useful.length > 0 ? `remove it. The driver reads ${listed(useful, 'and', 16)}.` : 'remove it.';
}

interface Lookup {
  readonly known: ReadonlyMap<string, Parameter>;
  readonly misplaced: ReadonlyMap<string, string>;
  readonly normalize: (key: string) => string;
}

const lookups = new WeakMap<ParameterSchema, Lookup>();

function lookupFor(schema: ParameterSchema): Lookup {
  const normalize = (key: string): string => schema.normalize?.(key) ?? key;
  const lookup = lookups.get(schema) ?? {
    known: new Map(Object.entries(schema.keys).map(([key, parameter]) => [normalize(key), parameter])),
    misplaced: new Map(Object.entries(schema.misplaced ?? {}).map(([key, fix]) => [key.toLowerCase(), fix])),
    normalize,
  };
  lookups.set(schema, lookup);
  return lookup;
}
