import { CSI_PREFIX, OLD_SECRET_KEYS } from '../../kubernetes/csi-parameters';
import type { KubeObject, StringMap } from '../../kubernetes/object';
import { StorageClass, VolumeSnapshotClass } from '../../kubernetes/storage-kinds';
import { unfilledValue } from '../../model/cluster/variables';
import type { Driver } from '../../model/driver';
import type { Outcome, Parameter, ParameterSchema } from '../../model/parameters/parameters';
import { renameIn, type Edit } from '../../model/rules/edit';
import type { Problem, Report, Severity } from '../../model/rules/rule';
import { perObject } from '../../text/memoize';
import { listed, quoted } from '../../text/phrases';
import { isSecretKey } from '../../text/secrets';
import { didYouMean, nearest, onlySpelling } from '../../text/spelling';
import { CLASS_FIELDS } from '../objects/layouts';
import { alreadySetFix } from '../objects/stray-key';
import { isMisplacedRetain, topLevelFix } from './misplaced-field';

export type Fault = 'unknown' | 'invalid' | 'missing' | 'ignored';
export type ParameterProblem = Problem & { readonly fault: Fault };

export const CLAIMS_FAIL: Outcome = { severity: 'error', consequence: 'Every claim of this class fails.' };
const SNAPSHOTS_FAIL: Outcome = { severity: 'error', consequence: 'Every snapshot of this class fails.' };
const SWITCHED_OFF = /^(?:false|off|no|0|)$/i;

export function schemaFor(
  schemas: readonly ParameterSchema[] | undefined,
  parameters: StringMap,
): ParameterSchema | undefined {
  return schemas?.find((each) => each.when?.(parameters) ?? true);
}

/** A variable leaves only an invalid value in doubt. The other faults are in the key. */
export function reportParameter(report: Report, problem: ParameterProblem): void {
  const doubt = problem.fault === 'invalid' && unfilledValue(problem);
  if (doubt) report.unchecked(problem.object, doubt);
  else report.problem({ ...problem, anyValue: true });
}

const conflictsUnder = perObject((schema: ParameterSchema) =>
  perObject((parameters: StringMap) => [...(schema.conflicts?.(parameters) ?? [])]),
);

export function reportConflicts(
  report: Report,
  object: KubeObject,
  parameters: StringMap,
  schema: ParameterSchema,
): void {
  for (const { key, reason, fix, outcome = CLAIMS_FAIL } of conflictsUnder(schema)(parameters)) {
    const message = `"${key}" ${reason}. ${outcome.consequence}`;
    report.problem({ object, field: ['parameters', key], severity: outcome.severity, message, fix });
  }
}

/** `hazard` is the severity of a fault that would lose or expose data. */
export function* parameterProblems(
  object: KubeObject,
  parameters: StringMap,
  schema: ParameterSchema,
  driver: Driver,
  hazard: Severity,
): Generator<ParameterProblem> {
  const { known, misplaced, needed, normalize } = lookupFor(schema);
  const failure = object.kind === VolumeSnapshotClass.name ? SNAPSHOTS_FAIL : CLAIMS_FAIL;
  const softened = (usual: Outcome): Outcome => schema.soften?.(usual, object) ?? usual;
  const present = new Set(Object.keys(parameters).map(normalize));
  const { encryptedBy } = schema;
  const leavesPlain = (key: string, value: string): boolean =>
    !!encryptedBy &&
    !present.has(normalize(encryptedBy)) &&
    looksLikeEncryption(key, encryptedBy) &&
    !SWITCHED_OFF.test(value);

  for (const [key, value] of Object.entries(parameters)) {
    const at = { object, field: ['parameters', key] };
    const parameter = known.get(normalize(key));
    if (!parameter) {
      if ((driver.csi || schema.variantOf) && (key.startsWith(CSI_PREFIX) || OLD_SECRET_KEYS.has(key))) continue;
      const { severity, consequence } = softened(schema.unknown);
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
        severity: loss && severity === 'warning' ? hazard : severity,
        message: `${quoted(key)} is not a class parameter${schema.appliesTo ? ` with ${schema.appliesTo}` : ''}. ${consequence}${loss || ''}`,
        fix: unknownKeyFix(object, parameters, key, schema),
      };
      continue;
    }
    const reason = typeof parameter.ignored === 'function' ? parameter.ignored(parameters) : parameter.ignored;
    if (reason) {
      yield {
        ...at,
        fault: 'ignored',
        ...(leavesPlain(key, value) && { since: 1 }),
        severity: leavesPlain(key, value) ? hazard : 'warning',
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
      const { severity, consequence } = softened(parameter.otherwise ?? failure);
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

export function looksLikeEncryption(key: string, encryptedBy: string): boolean {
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

function unknownKeyFix(object: KubeObject, parameters: StringMap, key: string, schema: ParameterSchema): string {
  const { misplaced, normalize } = lookupFor(schema);
  const stated = misplaced.get(key.toLowerCase());
  if (!stated && object.kind === StorageClass.name && CLASS_FIELDS.includes(key)) return topLevelFix(object, key);
  const useful = usefulKeys(schema);
  const intended = stated ? /^rename it to "(.+?)"/.exec(stated)?.[1] : nearest(key, useful);
  const taken = intended && Object.keys(parameters).find((each) => normalize(each) === normalize(intended));
  if (taken) return alreadySetFix(quoted(taken));
  if (stated) return stated;
  if (intended) return `rename it to "${intended}".`;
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
