import type { Cluster } from '../../model/cluster/cluster';
import { CSI_PREFIX, OLD_SECRET_KEYS } from '../../kubernetes/csi-parameters';
import type { KubeObject, StringMap } from '../../kubernetes/object';
import { StorageClass, VolumeSnapshotClass } from '../../kubernetes/storage-kinds';
import { isMisplacedRetain } from './misplaced-retain';
import { dataHazard } from '../../model/rules/data-hazard';
import { CLASS_FIELDS } from '../objects/layouts';
import { isPatch } from '../../model/cluster/provenance';
import { unfilledValue } from '../../model/cluster/variables';
import { renameIn, type Edit } from '../../model/rules/edit';
import type { Problem, Rule } from '../../model/rules/rule';
import { perObject } from '../../text/memoize';
import { sortedUnique } from '../../text/order';
import { listed, quoted } from '../../text/phrases';
import { isSecretKey } from '../../text/secrets';
import { didYouMean, nearest, onlySpelling } from '../../text/spelling';
import type { Driver } from '../../model/driver';
import type { Outcome, Parameter, ParameterSchema } from '../../model/parameters/parameters';

type Fault = 'unknown' | 'invalid' | 'missing' | 'ignored';
type ParameterProblem = Problem & { readonly fault: Fault; readonly system: string };

const SWITCHED_OFF = /^(?:false|off|no|0|)$/i;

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
        .map(([key]) => (encryptedBy && resembles(key, encryptedBy) ? 'error' : 'warning')),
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
    return [...problemsIn(object, parameters, schema, driver, cluster)]
      .filter(({ fault }) => fault !== 'missing' || !isPatch(cluster, object))
      .map((each) => ({ since: driver.since ?? 1, ...each, system: driver.system }));
  };
  return [
    ...cluster.all(StorageClass).flatMap((each) => judge(each, each.provisioner, 'parameters')),
    ...cluster.all(VolumeSnapshotClass).flatMap((each) => judge(each, each.driver, 'snapshotParameters')),
  ];
}

export function* problemsIn(
  object: KubeObject,
  parameters: StringMap,
  schema: ParameterSchema,
  driver: Driver,
  cluster: Cluster,
): Generator<Problem & { fault: Fault }> {
  const { known, misplaced, needed, normalize } = lookupFor(schema);
  const failure: Outcome = {
    severity: 'error',
    consequence: `Every ${object.kind === VolumeSnapshotClass.name ? 'snapshot' : 'claim'} of this class fails.`,
  };
  const here = (usual: Outcome): Outcome => schema.soften?.(usual, object) ?? usual;
  const present = new Set(Object.keys(parameters).map(normalize));
  const { encryptedBy } = schema;
  const leavesPlain = (key: string, value: string): boolean =>
    !!encryptedBy && !present.has(normalize(encryptedBy)) && resembles(key, encryptedBy) && !SWITCHED_OFF.test(value);

  for (const [key, value] of Object.entries(parameters)) {
    const at = { object, field: ['parameters', key] };
    const parameter = known.get(normalize(key));
    if (!parameter) {
      if ((driver.csi || schema.variantOf) && (key.startsWith(CSI_PREFIX) || OLD_SECRET_KEYS.has(key))) continue;
      const { severity, consequence } = here(schema.unknown);
      const loss = isMisplacedRetain(object, key)
        ? ' The class deletes each volume with its claim.'
        : leavesPlain(key, value) && ` Without "${encryptedBy}", the class does not ask for encryption.`;
      const isElsewhere = misplaced.has(key.toLowerCase()) || CLASS_FIELDS.includes(key);
      const intended = isElsewhere ? undefined : onlySpelling(key, usefulKeys(schema));
      yield {
        ...at,
        edit: intended && present.has(normalize(intended)) ? undefined : renameIn(parameters, key, intended),
        fault: 'unknown',
        // A driver that refuses the key makes no volume to leak.
        ...(loss && (severity === 'warning' || isMisplacedRetain(object, key)) && { since: 1 }),
        severity: loss && severity === 'warning' ? dataHazard(cluster) : severity,
        message: `${quoted(key)} is not a class parameter${schema.appliesTo ? ` with ${schema.appliesTo}` : ''}. ${consequence}${loss || ''}`,
        fix: misplaced.get(key.toLowerCase()) ?? respell(key, schema, object),
      };
      continue;
    }
    const reason = typeof parameter.ignored === 'function' ? parameter.ignored(parameters) : parameter.ignored;
    if (reason) {
      yield {
        ...at,
        fault: 'ignored',
        ...(leavesPlain(key, value) && { since: 1 }),
        severity: leavesPlain(key, value) ? dataHazard(cluster) : 'warning',
        message: `${quoted(key)} has no effect. ${reason}`,
        fix: leavesPlain(key, value) ? `set "${encryptedBy}", or remove this parameter.` : 'remove it.',
      };
    } else if (parameter.replacedBy) {
      const message = `The driver ignores ${quoted(key)}. It works only while the provisioner sidecar reads this deprecated key.`;
      yield {
        ...at,
        fault: 'ignored',
        severity: 'warning',
        message,
        fix: `use "${parameter.replacedBy}" when the class is next recreated.`,
      };
    } else if (parameter.value && !parameter.value.accepts(value)) {
      const { severity, consequence } = here(parameter.otherwise ?? failure);
      const { expected, options = [] } = parameter.value;
      const message = `${quoted(key)} cannot be ${isSecretKey(key) ? 'this value' : quoted(value)}. ${consequence}`;
      const fix = `use ${expected}.${didYouMean(value, options)}`;
      yield { ...at, fault: 'invalid', severity, message, fix, edit: recased(value, options) };
    }
  }

  for (const [key, { required, requiredWhen, value, otherwise = failure }] of needed) {
    if (present.has(normalize(key)) || !(typeof required === 'function' ? required(parameters) : required)) continue;
    yield {
      object,
      field: ['parameters', key],
      fault: 'missing',
      severity: otherwise.severity,
      message: `${driver.title} needs the parameter "${key}"${requiredWhen ? ` ${requiredWhen}` : ''}. ${otherwise.consequence}`,
      fix: `add "${key}"${value?.options ? `, set to ${value.expected}` : ''}.`,
    };
  }
}

function resembles(key: string, encryptedBy: string): boolean {
  return /^encrypt/i.test(key) || nearest(key, [encryptedBy]) !== undefined;
}

// Values one letter apart, such as gp2 and gp3, are different choices. Only case is sure to be a slip.
function recased(value: string, options: readonly string[]): Edit | undefined {
  const [to, rival] = options.filter((each) => each.toLowerCase() === value.toLowerCase());
  return to === undefined || rival !== undefined ? undefined : { type: 'replace', to };
}

function usefulKeys({ keys }: ParameterSchema): string[] {
  return Object.keys(keys).filter((each) => !keys[each]?.hidden && typeof keys[each]?.ignored !== 'string');
}

function respell(key: string, schema: ParameterSchema, { kind }: KubeObject): string {
  if (kind === StorageClass.name && CLASS_FIELDS.includes(key)) return 'move it out of parameters, to the top level.';
  const useful = usefulKeys(schema);
  const match = nearest(key, useful);
  if (match) return `rename it to "${match}".`;
  return useful.length > 0 ? `remove it. The driver reads ${listed(useful, 'and', 16)}.` : 'remove it.';
}

interface Lookup {
  readonly known: ReadonlyMap<string, Parameter>;
  readonly misplaced: ReadonlyMap<string, string>;
  /** The parameters that some class must have. */
  readonly needed: readonly [string, Parameter][];
  readonly normalize: (key: string) => string;
}

const lookupFor = perObject((schema: ParameterSchema): Lookup => {
  const normalize = (key: string): string => schema.normalize?.(key) ?? key;
  return {
    known: new Map(Object.entries(schema.keys).map(([key, parameter]) => [normalize(key), parameter])),
    misplaced: new Map(Object.entries(schema.misplaced ?? {}).map(([key, fix]) => [key.toLowerCase(), fix])),
    needed: Object.entries(schema.keys).filter(([, { required }]) => required),
    normalize,
  };
});
