import { z } from 'zod';
import { optional } from '../../formats/props/documented';
import { version } from '../../formats/props/fields';
import { defineSection } from '../../model/section';
import { isProvisionerName } from './flags';

const volcanoProps = z
  .strictObject({
    version: optional(
      version.refine((text) => !/^v?1\.8$/.test(text), 'must name its patch, because the flag arrived in 1.8.2'),
      "The release, as in the scheduler's image tag.",
      'taken to be 1.13.0 or later',
    ),
    install: optional(
      z.enum(['kustomize', 'helm', 'cdk8s', 'managed']),
      'How the list reaches the scheduler: the Kustomize Component, the Helm values, a Deployment in this cdk8s app, or not at all because a vendor manages it. A route that would drop it is an error.',
      'every route is written, and none is checked',
    ),
    agentScheduler: optional(
      z.boolean(),
      "Whether the chart's `custom.agent_scheduler_enable` is on, which rules out the Helm values.",
      'false',
    ),
    ignoredProvisioners: optional(
      z.array(z.string().refine(isProvisionerName, 'must be one provisioner name, such as "example.com/nfs"')),
      'More names to ignore, for classes that are defined elsewhere.',
    ),
  })
  .refine((props) => props.install !== 'helm' || props.version !== undefined, {
    path: ['version'],
    message: 'is required with install: helm, because charts before 1.13.0 drop the value without a word',
  });
export type VolcanoProps = Readonly<z.input<typeof volcanoProps>>;

export const volcanoSection = defineSection(
  'volcano',
  volcanoProps,
  "The cluster's Volcano scheduler. Give it, and the files that keep its ignore list in step are written.",
);
