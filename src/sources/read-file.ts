import type { Driver } from '../model/driver';
import { isRecord, type Manifest } from '../kubernetes/object';
import { parseManifests } from './parse';
import { mayHoldStorage, type Skipped } from './skipped';

interface Origin {
  readonly file: string;
  readonly named?: boolean;
  readonly piped?: boolean;
  /** It is the whole input. */
  readonly alone: boolean;
}

export const NO_OBJECT = 'not a Kubernetes object';

/** How kubectl, Helm, Kustomize, Git and the API server say that they failed, as JSON of what YAML makes of it. */
const ERROR_TEXT = /^\{?"(?:error|fatal)[": ]|"status":"Failure"/i;

/** One file's objects, and all else in it that may have been meant as one. */
export function readFile(
  text: string,
  { file, named, piped, alone }: Origin,
  drivers: readonly Driver[],
): { manifests: Manifest[]; skipped: Skipped[] } {
  // A folder also holds files in other tools' dialects, such as tsconfig.json with its comments.
  if (!named && /\.json$/i.test(file) && !/apiVersion|"kind"|driver|backend|\0/i.test(text))
    return { manifests: [], skipped: [] };

  const skipped: Skipped[] = [];
  const strays: Skipped[] = [];
  const manifests = parseManifests(text, file, drivers, {
    unreadable(fault, document) {
      // Whoever names a file means all of it to be read.
      if (named) throw fault;
      const { line, reason, template } = fault;
      const storage = mayHoldStorage(document, drivers);
      skipped.push({
        file,
        line,
        reason,
        mayHoldStorage: storage,
        failsRun: storage && !template,
        unreadable: !template,
        ...(storage && template && { subject: document }),
      });
    },
    notAnObject(value, line) {
      const json = JSON.stringify(value);
      const lack = lackOf(value);
      if (named && ERROR_TEXT.test(json)) {
        const reason = 'an error message, not manifests. Mend the command that wrote it.';
        skipped.push({ file, line: line(), reason, mayHoldStorage: true, failsRun: true });
      } else if (lack) {
        const reason = `${NO_OBJECT}: ${lack}`;
        const storage = mayHoldStorage(json, drivers);
        skipped.push({ file, line: line(), reason, mayHoldStorage: storage, failsRun: storage });
      } else if (named && strays.length === 0) {
        const reason = 'no Kubernetes objects here. Render a chart, a kustomization or a platform file first.';
        strays.push({ file, line: line(), reason, mayHoldStorage: false });
      }
    },
  });
  // Such text stands where the manifests should be, and must not pass for an empty cluster.
  const instead = manifests.length === 0 && (piped === true || alone);
  if (piped && text.trim() === '')
    skipped.push({ file, reason: 'empty, which counts as no objects. Did its command fail?', mayHoldStorage: false });
  return {
    manifests,
    skipped: [...skipped, ...strays.map((each) => ({ ...each, mayHoldStorage: instead, failsRun: instead }))],
  };
}

/** Why a value that resembles an object is none. Undefined for one that is plainly something else, such as Helm values. */
function lackOf(value: unknown): string | undefined {
  if (!isRecord(value)) return undefined;
  const has = (name: string): boolean => Object.keys(value).some((key) => key.trim().toLowerCase() === name);
  const hasBody = ['metadata', 'spec', 'items', 'provisioner'].some(has);
  if (value.kind === 'List') return 'the list has no "items". Check the spelling of that key.';
  if (typeof value.kind === 'string')
    return hasBody || has('apiversion') ? 'it has neither "apiVersion" nor "metadata". Add them.' : undefined;
  const resembles = has('apiversion')
    ? hasBody || has('kind')
    : has('metadata') && (has('kind') || has('spec') || has('provisioner'));
  return resembles ? 'it has no "kind". Check the spelling and indentation, and that the file is whole.' : undefined;
}
