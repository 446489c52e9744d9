import { fieldsThatDiffer, isUnder, namesOf } from '../../kubernetes/field-differences';
import { isRecord, labelOf, valueAt, type FieldPath, type Manifest, type Place } from '../../kubernetes/object';
import { syncPolicyOf, withSyncPolicy, type SyncPolicy } from '../../kubernetes/sync-policy';
import type { Chart, Made, Release } from '../../model/charts/chart';
import { withChartOrigin, type ChartOrigin } from '../../model/charts/origin';
import { Value } from '../../model/charts/value';
import { CHARTS, commonClaims } from '../../registry/charts';
import { isStorageField, POD_FILTER } from '../../rules/changes/unjudged';
import { compareVersions } from '../../text/version';
import { placeIn } from '../deployment';
import { REMOTE_CHART } from '../render/chart';
import type { Skipped } from '../skipped';
import { manifestOf } from './made';
import { merged, placeOfKey, placeOfValue, type FoundRelease, type RemoteRelease } from './release';

/** Charts that are not described, and whose names say that they may bring classes. */
const STORAGE_SYSTEM = /csi|provisioner|storage|openebs|ceph|topolvm|linstor|piraeus|portworx|trident/;
/** A storage word below these keys is a program's own setting, or a label. */
const PASSED_ON = /^(?:env|config|extraArgs|nodeSelector|dashboards|defaultRules|\w*[Ll]abels|\w*[Aa]nnotations)$/;
const GUESSED = 'a remote chart whose templates are not known. Only the claims that its values describe are judged.';
const CLASS_LIST = /^(?:storageClass(?:es|Configs)|volumeSnapshotClass(?:es)?)$/;

/** The object that stands for the release, what its chart would make, and what is not known of that. */
export function readRelease(
  { release: remote, holder, isInstalled }: FoundRelease,
  storageWords: RegExp,
): { manifests: Manifest[]; skipped: Skipped[] } {
  const chart = CHARTS.find(({ name }) => name === remote.chart);
  const version = /\d+\.\d+(?:\.\d+)?|\d+/.exec(remote.version)?.[0].replace(/^\d+$/, '$&.0');
  const written = merged(remote.values);
  const values = new Value(merged(withLists(remote), chart?.defaults?.(version)));
  const { name, patches = [] } = remote;
  const namespace = remote.namespace ?? holder.object.metadata.namespace;
  const release: Release = { name, namespace, chartName: remote.alias ?? remote.chart, version, values, patches };

  // The defaults say nothing of a release whose every value is out of sight.
  const isBlind = remote.isPartial && !new Value(written).isSet;
  const described = chart && !isBlind ? chart.objects(release) : [];
  const ignored = chart?.ignored?.(release) ?? [];
  const guessed = (chart ? (chart.subcharts ?? []).map((key) => values.at(key)) : [values]).flatMap((root) =>
    commonClaims(root, release),
  );

  const listsClasses = values.entries().some(([key, each]) => CLASS_LIST.test(key) && each.isSet);
  const mayDefineClasses = !chart && (listsClasses || STORAGE_SYSTEM.test(remote.chart));
  const origin: ChartOrigin = {
    release: labelOf(holder.object),
    chart: [remote.chart, remote.version].filter((each) => each && each !== 'unknown').join(' '),
    doubt: doubtOf(remote, chart),
    classSwitch: chart?.classSwitch,
    isUnpinned: chart && isUnpinned(remote) && !remote.isPartial && patches.length === 0,
  };
  const sync: SyncPolicy | undefined = chart?.recreatedBy
    ? { tool: 'flux', owner: chart.recreatedBy, prune: false, force: true }
    : isInstalled
      ? { tool: 'helm', owner: origin.release, prune: true, force: false }
      : syncPolicyOf(holder.object);
  const guess = {
    ...origin,
    isUnpinned: false,
    isNameGuessed: true,
    doubt: 'the templates that make it are not known',
  };
  const made = [
    ...described.flatMap((each) => chartManifest(each, remote, origin, sync)),
    ...guessed.flatMap((each) =>
      chartManifest(
        each,
        remote,
        { ...guess, shownAs: each.object.kind === 'Deployment' ? holder.object : undefined },
        sync,
      ),
    ),
  ];

  const unread = values.unusedOf(written) ?? {};
  const spec = {
    ...(isRecord(holder.object.spec) && holder.object.spec),
    ...((chart?.classSwitch || mayDefineClasses) && { chartVersion: origin.chart }),
    values: unread,
  };
  const placeOf = (field: FieldPath): Place =>
    isUnder(field, 'spec', 'values') ? placeOfValue(remote, field.slice(2)) : placeIn(holder, field);
  const switchedOn = fieldsThatDiffer(unread, written).filter(
    (field) => field.at(-1) === 'enabled' && valueAt(written, field) === true,
  );
  const standIn = withChartOrigin(
    { ...holder.object, spec },
    { ...origin, switchedOn, ignored: ignored.map(({ value, ...rest }) => ({ ...rest, field: value.path })) },
  );

  const live = withoutSwitchedOff(unread) ?? {};
  const open = fieldsThatDiffer({}, live).filter(
    (field) => isStorageField(beforePassedOn(field)) && !ignored.some(({ value }) => isUnder(field, ...value.path)),
  );
  const [first] = open;
  const skipped: Skipped[] = [];
  if (first) {
    const reason = `values of a remote chart that are not judged: ${namesOf(open)}.`;
    skipped.push({ ...placeOfKey(remote, first), reason, mayHoldStorage: true });
  }
  if (!chart) {
    const mayHoldStorage =
      mayDefineClasses ||
      (guessed.length === 0 && storageWords.test(JSON.stringify([remote.chart, live]).replace(POD_FILTER, '')));
    skipped.push({ ...remote.place, reason: guessed.length > 0 ? GUESSED : REMOTE_CHART, mayHoldStorage });
  }
  if (remote.isPartial && (chart || guessed.length > 0)) {
    const reason = 'values that are secret, or not in the input. The chart is judged without them.';
    skipped.push({ ...remote.place, reason, mayHoldStorage: !!isBlind || chart?.classSwitch !== undefined });
  }
  return { manifests: [{ object: standIn, source: { file: holder.source.file, placeOf } }, ...made], skipped };
}

/** A block that says only that it is off holds no storage, though `diff` must see it being switched. */
function withoutSwitchedOff(values: unknown): unknown {
  if (!isRecord(values)) return values;
  const rest = Object.entries(values)
    .map(([key, each]) => [key, key === 'enabled' && each === false ? undefined : withoutSwitchedOff(each)] as const)
    .filter(([, each]) => each !== undefined);
  return rest.length > 0 ? Object.fromEntries(rest) : undefined;
}

function beforePassedOn(field: FieldPath): FieldPath {
  const index = field.findIndex((step) => PASSED_ON.test(String(step)));
  return index < 0 ? field : field.slice(0, index);
}

// `--set` edits a list of the release's own values, but replaces one of the chart's.
function withLists({ values }: RemoteRelease): RemoteRelease['values'] {
  const last = values.findLast(({ isSet }) => isSet);
  return last ? [...values.filter(({ isSet }) => !isSet), { value: merged(values), locate: last.locate }] : values;
}

function isUnpinned({ version }: RemoteRelease): boolean {
  return version === '' || version === '*';
}

function doubtOf(release: RemoteRelease, chart: Chart | undefined): string | undefined {
  const { version } = release;
  if (!chart) return "the chart's templates are not known";
  if (isUnpinned(release) || !/^v?\d+\.\d+\.\d+$/.test(version))
    return `the input does not settle the version of ${chart.name}`;
  if (!chart.versions.some(([from, to]) => compareVersions(from, version) <= 0 && compareVersions(version, to) <= 0))
    return `the templates of ${chart.name} ${version} are not known`;
  if (release.isPartial) return "some of the release's values are secret, or not in the input";
  return release.patches?.length ? "the chart's output is patched" : release.doubt;
}

function chartManifest(made: Made, release: RemoteRelease, origin: ChartOrigin, sync?: SyncPolicy): Manifest[] {
  const manifest = manifestOf(made, (path) => placeOfValue(release, path));
  if (!manifest) return [];
  const isUnfilled = /\{\{[^}]*(?:\.Values|\.Release|\.Chart|include|template)/.test(JSON.stringify(manifest.object));
  const own = isUnfilled ? { ...origin, isUnpinned: false, doubt: 'its values hold a template' } : origin;
  const marked = withChartOrigin(manifest.object, own);
  return [{ ...manifest, object: sync ? withSyncPolicy(marked, sync) : marked }];
}
