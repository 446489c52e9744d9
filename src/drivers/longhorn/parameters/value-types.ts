import { z } from 'zod';
import { documented, optional } from '../../../formats/props/documented';
import { labels, labelValue, qualifiedName, refuseSecrets, text } from '../../../formats/props/fields';
import { INLINE_SECRET } from '../../../formats/props/validate';
import { matching, oneOf, type Outcome } from '../../../model/parameters/parameters';
import { asText, structured, toggle } from '../../../model/parameters/value-types';
import type { DerivedParameters } from '../../../model/tiers/tier-type';
import { sortedEntries } from '../../../text/order';
import { redact } from '../../../text/secrets';
import { GROUP_NAME } from '../names';
import { jobSelectorsIn } from '../recurring-jobs';

export const IGNORED: Outcome = { severity: 'warning', consequence: 'Longhorn ignores it.' };

/** "ignored" leaves it to Longhorn's setting, as leaving it out does. */
export const overridesSetting = toggle('enabled', 'disabled', oneOf('ignored', 'enabled', 'disabled'));

export const tags = z.array(z.string().regex(/^[^\s,]+$/, 'must be one Longhorn tag, without commas or spaces')).min(1);
export const tagList = matching(/^[^\s,]+(?:,[^\s,]+)*$/, 'Longhorn tags, with commas and no spaces');

const noPassword = text.refine((value) => redact(value) === value, INLINE_SECRET);
export const backupUrl = asText(noPassword);

export const jobSelectors = structured(
  z.array(
    z.strictObject({
      name: documented(
        z.string().regex(GROUP_NAME, 'must be two or more letters, digits, "-", "_" and "."'),
        'The name of a RecurringJob, or of a group.',
      ),
      isGroup: optional(z.boolean(), 'Whether it is a group.', 'false'),
    }),
  ),
  {
    check: {
      expected: 'a JSON list such as [{"name":"nightly","isGroup":false}], with isGroup unquoted',
      accepts: (value) => jobSelectorsIn(value) !== undefined,
    },
    write: (selectors) =>
      selectors.length > 0
        ? JSON.stringify(selectors.map(({ name, isGroup = false }) => ({ name, isGroup })))
        : undefined,
    read: jobSelectorsIn,
  },
);

export const nodeLabels = structured(labels, {
  write: (map) =>
    sortedEntries(map)
      .map(([key, value]) => `${key}:${value}`)
      .join(';') || undefined,
});

export const tolerations = structured(
  z
    .array(
      z.strictObject({
        key: documented(qualifiedName, "The taint's key."),
        value: optional(labelValue, "The taint's value.", 'any'),
        effect: documented(z.enum(['NoSchedule', 'PreferNoSchedule', 'NoExecute']), "The taint's effect."),
      }),
    )
    .min(1),
  {
    write: (list) => list.map(({ key, value, effect }) => `${key}${value ? `=${value}` : ''}:${effect}`).join(';'),
  },
);

export const backingImage = structured(
  z.strictObject({
    name: documented(text, "The BackingImage's name."),
    checksum: optional(text, 'Its SHA-512 checksum.'),
    dataSourceType: optional(
      z.enum(['download', 'export-from-volume']),
      'Where Longhorn gets it, if it does not exist yet.',
    ),
    dataSourceParameters: optional(
      z.record(text, noPassword).superRefine(refuseSecrets),
      'The settings of that source, such as `url` for a download.',
    ),
    minNumberOfCopies: optional(z.number().int().min(1), 'How many copies of it Longhorn keeps.'),
    nodeSelector: optional(tags, 'Tags of the nodes that may hold it.'),
    diskSelector: optional(tags, 'Tags of the disks that may hold it.'),
  }),
  { write: ({ name }) => name, read: (name) => ({ name }) },
);

/** The parameters that go with the image's name. */
export function backingImageParameters(image: z.input<typeof backingImage.schema> | undefined): DerivedParameters {
  if (!image) return {};
  return {
    backingImageChecksum: image.checksum,
    backingImageDataSourceType: image.dataSourceType,
    backingImageDataSourceParameters:
      image.dataSourceParameters && JSON.stringify(Object.fromEntries(sortedEntries(image.dataSourceParameters))),
    backingImageMinNumberOfCopies: image.minNumberOfCopies,
    backingImageNodeSelector: image.nodeSelector?.join(','),
    backingImageDiskSelector: image.diskSelector?.join(','),
  };
}
