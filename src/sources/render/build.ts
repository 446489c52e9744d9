import { groupOf, type FieldPath, type KubeObject, type Manifest, type Place } from '../../kubernetes/object';
import type { Driver } from '../../model/driver';
import { redact } from '../../text/secrets';
import type { RemoteRelease } from '../releases/release';
import type { Skipped } from '../skipped';
import type { Operator, OperatorKind } from '../../model/operator';
import { OPERATORS } from '../../registry/operators';

/** A folder, a kustomization or a chart with its settings: all that is known of it unrendered, and a way to render it. */
export interface Build {
  /** The file or folder that findings about the build itself point to. */
  readonly path: string;
  /** What findings call that. */
  readonly label: string;
  readonly needsProgram: boolean;
  /** Files that no kustomization or chart gives a meaning. */
  readonly isLoose?: boolean;
  /** Files that the user named, or standard input. Nothing in them is followed. */
  readonly isNamed?: boolean;
  /** The remote charts that it would render. */
  readonly releases?: readonly RemoteRelease[];
  /** The files that it reads. */
  readonly files: ReadonlySet<string>;
  /** The objects as they are written in its files. Empty for a chart. */
  readonly written: readonly Manifest[];
  readonly skipped: readonly Skipped[];
  /** Whether the text that it renders from has this anywhere. */
  mentions(pattern: RegExp): boolean;
  /** Equal for builds that give the same objects. */
  digest(): string;
  /** The files that are not simply its objects, by a name that is the same at every revision. */
  inputs(): ReadonlyMap<string, Input>;
  render(variables?: Variables): Promise<Rendered>;
}

export interface Input {
  readonly file: string;
  readonly text: string;
}

export interface Rendered {
  readonly manifests: readonly Manifest[];
  /** Set if the build would fail, or could not be run. */
  readonly failure?: Failure;
}

export interface Failure {
  /** In sentences. */
  readonly reason: string;
  /** False where the fault is this machine's, or the build only lacks what was set aside. */
  readonly isFault: boolean;
  /** Nothing was rendered, as opposed to all but a part. */
  readonly isTotal: boolean;
  /** The objects that only a render would make whole. They are not among the manifests. */
  readonly unrendered: readonly KubeObject[];
}

/** Text that is replaced in each rendered object, before it is parsed. */
export interface Variables {
  substitute(text: string): string;
  /** Where the variable in this value is given. */
  placeOf(value: string): Place | undefined;
}

/** Where a value inside a Flux or Argo CD object is written. */
export type Locate = (field: FieldPath) => Place;

/** Whether the file is a chart's or a kustomization's own. */
export function isBuildFile(path: string): boolean {
  return /(?:^|\/)(?:Chart\.yaml|[Kk]ustomization(?:\.ya?ml)?)$/.test(path);
}

/** Kinds that no rule reads. Leaving them out of a render makes large overlays several times faster. */
const INERT_GROUP =
  /^(?:rbac\.authorization|networking|gateway\.networking|apiextensions|admissionregistration|apiregistration)\.k8s\.io$|^(?:user|route|console|security|machineconfiguration)\.openshift\.io$|^(?:cert-manager\.io|operators\.coreos\.com|external-secrets\.io|nmstate\.io)$/;

export function isInert(object: Pick<KubeObject, 'apiVersion' | 'kind'>): boolean {
  const group = groupOf({ ...object, metadata: {} });
  return INERT_GROUP.test(group) || (group === '' && ['Service', 'ServiceAccount'].includes(object.kind));
}

/** Matches any text from which an object that a rule reads could be rendered. */
export function storageWords(drivers: readonly Driver[], operators: readonly Operator[] = OPERATORS): RegExp {
  const groups = new Set([
    ...drivers.flatMap(({ dataKinds = {} }) => Object.keys(dataKinds)),
    ...operators.flatMap(({ kinds }) => kinds.flatMap((kind) => wordFor(kind) ?? [])),
  ]);
  const words = ['storage', 'persisten', 'claim', 'pvc', 'csi', 'snapshot', 'provisioner', 'quota', 'limitrange'];
  return new RegExp([...words, 'volcano', 'schedulerName', ...groups].join('|'), 'i');
}

/** What marks a kind that can have claims although its text has no storage word. */
function wordFor({ group, claims = [] }: OperatorKind): string | undefined {
  const isUnmarked = claims.some(({ at, implicit }) => implicit || !/storage|persisten|claim|pvc/i.test(at));
  return isUnmarked ? group : undefined;
}

/** The end of a program's complaint, which names the cause. What it quotes of the input may be secret, and is left out. */
export function complaint(stderr: string): string {
  const lines = stderr
    .split('\n')
    .filter((line) => /\S/.test(line) && !/^(?:# )?Warning|^level=(?:INFO|WARN)/i.test(line));
  const cause = (lines[0] ?? '')
    .replace(/^error: /i, '')
    .replace(/^.*(?:recursed (?:accumulation|merging) (?:of|from) path '[^']*'|must resolve to a file'): /, '')
    .replace(/(?:\[patch: |with config: |[`{]|\\n).*/, '')
    .replace(/[\s.:]+$/, '');
  return redact(cause.length > 240 ? `${cause.slice(0, 237)}...` : cause);
}
