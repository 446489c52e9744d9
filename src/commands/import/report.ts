import type { Cluster } from '../../model/cluster/cluster';
import type { Difference } from '../../model/rules/change-rule';
import { namesOf } from '../../kubernetes/field-differences';
import { belongsToDriver } from '../../model/changes/storage-objects';
import { latestVersionOf } from '../../model/changes/transition';
import { labelOf, type KubeObject } from '../../kubernetes/object';
import { formatFindings, printable, type Palette } from '../reports/text';
import { groupBy } from '../../text/order';
import { counted, listed } from '../../text/phrases';
import type { Proof } from './import';
import type { Account } from './ledger';
import { ownerOf } from '../../model/import/owners';

/** Beyond this many of a kind, unrelated objects are counted: a dump can hold thousands of claims. */
const MOST_NAMED = 10;

/** All that `import` has to say beside the platform itself. The verdict comes last, where a terminal shows it. */
export function formatImport(account: Account, proof: Proof, cluster: Cluster, paint: Palette): string {
  const { draft, findings, differences } = proof;
  const part = (title: string, lines: readonly string[]): string =>
    lines.length > 0 ? `${paint.bold(title)}\n${lines.map((line) => `  ${printable(line)}\n`).join('')}` : '';
  // The lines are those of a file that the user has yet to save, perhaps in another language.
  const faults = findings.map(({ file, line, construct, cluster: name, ...finding }) => finding);
  const kinds = [...groupBy(account.taken.keys(), ({ kind }) => kind)].map(([kind, all]) => `${all.length} ${kind}`);

  return [
    part('Left out. These stay with their present owner, so keep them in its source:', leftOut(account, cluster)),
    part('Notes:', account.notes),
    faults.length > 0 &&
      `${paint.bold(`Faults of the original, kept as they are.${draft.props.waivers ? ' Each error has a waiver.' : ''}`)}\n${formatFindings(faults, paint).trimEnd()}\n`,
    differences.length === 0 &&
      handOver(account)
        .map(([title, lines]) => part(title, lines))
        .join('\n'),
    differences.length === 0
      ? `Imported ${counted(account.taken.size, 'object')}${kinds.length > 0 ? ` (${kinds.join(', ')})` : ''}. Synthesizing the platform changes none of them, except as noted and to add prune protection.\n`
      : part(
          'import has failed to reproduce its input, which is a fault in cdk8s-storage. Do not apply the platform before you have mended:',
          differences.map(describe),
        ),
  ]
    .filter(Boolean)
    .join('\n');
}

export function leftOut(account: Account, cluster: Cluster): string[] {
  const usual = (object: KubeObject): string =>
    belongsToDriver(object, cluster)
      ? 'It belongs to a storage system. Tiers refer to such objects, and do not take them over.'
      : 'It is no class, snapshot class or backend, nor a static volume that a tier can give exactly.';
  const byReason = groupBy(account.leftOut(cluster.objects), ([object, reason]) => reason ?? usual(object));
  return [...byReason].flatMap(([reason, entries]) => {
    const most = entries[0]?.[1] === undefined ? MOST_NAMED : Infinity;
    const byKind = groupBy(
      entries.map(([object]) => object),
      ({ kind }) => kind,
    );
    return [...[...byKind.values()].map((objects) => listed(objects.map(labelOf), 'and', most)), `  ${reason}`];
  });
}

function handOver({ taken }: Account): [string, string[]][] {
  const owned = [...taken].map(([object, owner]) => ({ object, owner: owner ?? ownerOf(object) }));
  const parts = [...groupBy(owned, ({ owner }) => owner.title)].map(([title, all]): [string, string[]] => [
    `To take over from ${title}:`,
    [listed(all.map(({ object }) => labelOf(object))), ...numbered(all[0]?.owner.steps ?? [])],
  ]);
  const last = [
    'Synthesize the platform, and compare: cdk8s-storage diff ORIGINAL dist/CLUSTER. What is left out shows as removed.',
    'Apply the folder. Nothing is deleted or recreated.',
  ];
  return parts.length > 0 ? [...parts, ['Then:', numbered(last)]] : [];
}

function numbered(steps: readonly string[]): string[] {
  return steps.map((step, index) => `${index + 1}. ${step}`);
}

function describe(difference: Difference): string {
  const { before, after, fields } = difference;
  const what = !before ? 'would be new' : after ? `would differ in ${namesOf(fields)}` : 'would be missing';
  return `${labelOf(latestVersionOf(difference))} ${what}.`;
}
