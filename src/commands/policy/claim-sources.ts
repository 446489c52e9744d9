import { z } from 'zod';
import { ACCESS_MODES } from '../../kubernetes/storage-kinds';
import type { Count, OperatorKind } from '../../model/operator';

const PATH = /^\.$|^(?:\.?(?:[\w-]+|\*)|\[[^\]]+\])(?:\.(?:[\w-]+|\*)|\[[^\]]+\])*$/;

const text = z.string().min(1);
const flag = z.boolean().optional();
const path = z.string().regex(PATH, 'must be a path such as spec.nodes.*.storage, or .size from the "at"');
const paths = z.union([path, z.array(path).min(1)]);
const scalars = z.array(z.union([z.string(), z.number(), z.boolean(), z.null()])).optional();
const when = z
  .array(z.strictObject({ path, is: scalars, not: scalars, without: z.array(text).optional(), falls: flag }))
  .optional();
const accessModes = z.array(z.enum(ACCESS_MODES)).min(1).optional();
const volumeMode = z.enum(['Filesystem', 'Block']).optional();
const whole = z.number().int().min(0);

const count: z.ZodType<Count> = z.union([
  whole,
  z.strictObject({ path: paths, default: whole.optional(), minus: whole.optional() }),
  z.strictObject({ times: z.array(z.lazy(() => count)) }),
]);

function choice<const T extends string>(
  ...values: [T, ...T[]]
): z.ZodOptional<z.ZodType<T | { when?: z.infer<typeof when>; then: T }[]>> {
  return z.union([z.enum(values), z.array(z.strictObject({ when, then: z.enum(values) }))]).optional();
}

function fields<const T extends string>(...names: T[]): z.ZodType<Partial<Record<T, z.infer<typeof paths>>>> {
  return z.strictObject(Object.fromEntries(names.map((name) => [name, paths.optional()]))) as z.ZodType<object>;
}

const part = { at: path, when, implicit: flag };
const embedded = { template: path.optional(), spec: path.optional(), count: count.optional() };
const edit = choice('applied', 'refused', 'stalls', 'ignored', 'replaces');

const demands = z
  .array(
    z.strictObject({
      when,
      accessModes,
      volumeMode,
      copy: z.enum(['snapshot', 'clone']).optional(),
      snapshotClass: paths.optional(),
      otherwise: text,
      severity: z.enum(['error', 'warning']).optional(),
    }),
  )
  .optional();

const references = z.array(z.strictObject({ ...part, readOnly: flag, demands })).optional();

const claim = z
  .strictObject({
    ...part,
    ...embedded,
    role: text,
    fields: fields('size', 'className', 'accessModes', 'volumeMode', 'selector', 'volumeName', 'dataSource').optional(),
    defaults: z.strictObject({ size: text.optional(), accessModes, volumeMode }).optional(),
    emptyClassIsDefault: flag,
    completes: flag,
    wholeDisk: flag,
    inheritsClass: flag,
    names: text.optional(),
    firstOrdinal: z.union([whole, z.literal('any')]).optional(),
    key: text.optional(),
    volume: text.optional(),
    onlyIfMounted: flag,
    preBound: flag,
    copied: flag,
    scratch: flag,
    onDelete: choice('deleted', 'kept', 'migrated'),
    onRemove: choice('deleted', 'kept', 'migrated', 'refused', 'stalls'),
    onScaleDown: choice('deleted', 'kept', 'migrated', 'refused', 'stalls'),
    onScaleUp: z.literal('refused').optional(),
    onAdd: z.enum(['refused', 'stalls']).optional(),
    keptIf: text.optional(),
    nodeSet: z.strictObject({ key: text, onRemove: z.enum(['deleted', 'kept', 'migrated']).optional() }).optional(),
    edits: z.strictObject({ grow: edit, shrink: edit, class: edit, other: edit }).optional(),
    howToGrow: text.optional(),
    demands,
  })
  .refine(
    (each) => each.template ?? each.spec ?? each.fields ?? each.defaults,
    'needs one of template, spec and fields',
  );

const scheduler = z.strictObject({
  when,
  flag: z
    .strictObject({
      image: text,
      name: text,
      is: z.array(text).optional(),
      since: text.optional(),
      namespaces: text.optional(),
    })
    .optional(),
  name: text.optional(),
  overrides: flag,
});

const pod = z.strictObject({
  ...part,
  ...embedded,
  fields: fields(
    'schedulerName',
    'nodeSelector',
    'affinity',
    'nodeAffinity',
    'tolerations',
    'topologySpreadConstraints',
    'securityContext',
    'volumes',
  ).optional(),
  suspended: when,
  preBound: flag,
  mounted: z.array(path).optional(),
  takeTurns: flag,
  mounts: z.array(text).optional(),
  references,
  schedulers: z.array(scheduler).optional(),
});

/** A team's own kinds, in the terms in which the built-in ones are described. */
export const claimSourcesField: z.ZodType<OperatorKind[]> = z.array(
  z
    .strictObject({
      group: z
        .string()
        .regex(/^[a-z0-9-]+(?:\.[a-z0-9-]+)+$/, 'must be an API group without a version, such as db.example.com'),
      kind: text,
      claims: z.array(claim).optional(),
      pods: z.array(pod).optional(),
      unfollowed: z.array(z.strictObject({ at: path, when, words: z.array(text).optional(), effect: text })).optional(),
      references,
    })
    .refine(
      ({ claims = [], pods = [] }) =>
        pods.every(({ mounts = [] }) => mounts.every((name) => claims.some(({ role }) => role === name))),
      'has a pod that mounts a role which none of its claims has',
    ),
);
