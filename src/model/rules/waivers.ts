import { z } from 'zod';
import { documented } from '../../formats/props/documented';
import { labelOf, nameOf, textOf, type KubeObject } from '../../kubernetes/object';
import { didYouMean } from '../../text/spelling';
import type { Finding, RuleInfo } from './rule';

/** An annotation `waive.cdk8s-storage/<rule id, with "." for "/">` waives that rule for its object. Its value is the reason. */
const ANNOTATION = 'waive.cdk8s-storage/';

export const waiverProps = z.strictObject({
  rule: documented(
    z.string().regex(/^[\w-]+\/[\w-]+$/, 'must be a rule id, such as "volcano/provisioner-not-ignored"'),
    "The rule's id, such as `trident/open-export`.",
  ),
  object: documented(
    z.string().regex(/^[A-Z]\w*\/(?:[^/]+\/)?[^/]+$/, 'must be Kind/name or Kind/namespace/name'),
    '`Kind/name`, or `Kind/namespace/name` to pick one namespace.',
  ),
  reason: documented(
    z.string().regex(/\S/, 'must say why the finding is acceptable'),
    'Why the finding is acceptable.',
  ),
});
export type Waiver = Readonly<z.input<typeof waiverProps>>;

/** Where a waiver was written. */
export type WaiverPlace = Pick<Finding, 'file' | 'line' | 'construct' | 'cluster'>;

export const unusedWaiver: RuleInfo = {
  id: 'waiver/unused',
  severity: 'warning',
  symptom: 'A waiver excuses nothing, and would hide the fault if it came back.',
  cause: 'The fault was mended, or the waiver misspells its rule or object, or gives no reason.',
  fix: 'Remove the waiver, or correct it.',
  source: 'cdk8s-storage',
};

/** The waivers of one run, and which of them have excused something. */
export class Waivers {
  private readonly declared = new Map<string, { waiver: Waiver; place: () => WaiverPlace }>();
  private readonly used = new Set<string>();

  /** `shared` holds waivers that serve every cluster of a fleet. */
  constructor(private readonly shared?: Waivers) {}

  /** Without a `place`, the waiver applies but is never reported as unused. */
  add(waiver: Waiver, place?: () => WaiverPlace): void {
    const key = `${waiver.rule} ${waiver.object}`;
    this.declared.set(key, { waiver, place: place ?? (() => ({})) });
    if (!place) this.used.add(key);
  }

  /** Takes in the waivers that an object carries as annotations. */
  addFrom(object: KubeObject, place?: (annotation: string) => WaiverPlace): void {
    for (const key in object.metadata.annotations) {
      if (!key.startsWith(ANNOTATION)) continue;
      const rule = key.slice(ANNOTATION.length).replace('.', '/');
      this.add(
        { rule, object: labelOf(object), reason: textOf(object.metadata.annotations[key]) },
        place && (() => place(key)),
      );
    }
  }

  excuse(rule: string, object: KubeObject): boolean {
    const excused = this.shared?.excuse(rule, object) ?? false;
    if (this.declared.size === 0) return excused;
    const keys = this.keysFor(rule, object);
    for (const key of keys) this.used.add(key);
    return excused || keys.length > 0;
  }

  /** The waivers that `excuse` would use. */
  matching(rule: string, object: KubeObject): Waiver[] {
    const own = this.keysFor(rule, object).flatMap((key) => this.declared.get(key)?.waiver ?? []);
    return [...(this.shared?.matching(rule, object) ?? []), ...own];
  }

  all(): { waiver: Waiver; place: () => WaiverPlace }[] {
    return [...(this.shared?.all() ?? []), ...this.declared.values()];
  }

  private keysFor(rule: string, object: KubeObject): string[] {
    return [`${rule} ${labelOf(object)}`, `${rule} ${object.kind}/${nameOf(object)}`].filter((key) =>
      this.declared.get(key)?.waiver.reason.trim(),
    );
  }

  /** A finding for each waiver that excused nothing. One for a rule that exists but did not run is left alone. */
  unused(ran: readonly RuleInfo[], known: readonly RuleInfo[]): Finding[] {
    return [...this.declared].flatMap(([key, { waiver, place }]): Finding[] => {
      if (this.used.has(key)) return [];
      const ids = known.map(({ id }) => id);
      const exists = ids.includes(waiver.rule);
      if (exists && !ran.some(({ id }) => id === waiver.rule)) return [];
      const [message, fix] = !exists
        ? [
            `A waiver names the rule "${waiver.rule}", which does not exist.`,
            `correct the rule id.${didYouMean(waiver.rule, ids)}`,
          ]
        : waiver.reason.trim()
          ? [`The waiver for ${waiver.rule} excuses nothing.`, 'remove it, or correct its object.']
          : [
              `The waiver for ${waiver.rule} gives no reason, so it does not count.`,
              'say why the finding is acceptable.',
            ];
      return [findingOn(waiver, place(), { rule: unusedWaiver.id, severity: unusedWaiver.severity, message, fix })];
    });
  }
}

/** A finding about a waiver itself, on the object that it names. */
export function findingOn(
  waiver: Waiver,
  place: WaiverPlace,
  finding: Pick<Finding, 'rule' | 'severity' | 'message' | 'fix'>,
): Finding {
  const [kind = '', ...rest] = waiver.object.split('/');
  return { ...finding, object: { kind, name: rest.pop() ?? '', ...(rest[0] && { namespace: rest[0] }) }, ...place };
}
