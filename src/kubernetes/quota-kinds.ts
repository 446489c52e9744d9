import { z } from 'zod';
import { defineKind, quantityField, type ObjectOf } from './kind';

const amounts = z.record(z.string(), quantityField).optional();

/** Stands between a class's name and the resource, in a quota's key. */
export const OF_CLASS = '.storageclass.storage.k8s.io/';
export const SNAPSHOT_COUNT = 'count/volumesnapshots.snapshot.storage.k8s.io';

export const ResourceQuota = defineKind('', 'ResourceQuota', 'Namespaced', {
  spec: z
    .object({ hard: amounts, scopes: z.array(z.string()).optional(), scopeSelector: z.unknown().optional() })
    .optional(),
  status: z.object({ used: amounts }).optional(),
});
export type ResourceQuota = ObjectOf<typeof ResourceQuota>;

export const LimitRange = defineKind('', 'LimitRange', 'Namespaced', {
  spec: z
    .object({
      limits: z
        .array(
          z.object({
            type: z.string().optional(),
            min: amounts,
            max: amounts,
            default: amounts,
            defaultRequest: amounts,
          }),
        )
        .optional(),
    })
    .optional(),
});
export type LimitRange = ObjectOf<typeof LimitRange>;
