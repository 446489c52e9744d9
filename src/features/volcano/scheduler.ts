import type { Cluster } from '../../model/cluster/cluster';
import type { FieldPath, KubeObject } from '../../kubernetes/object';
import { Deployment, Pod, type Container, type PodSpec } from '../../kubernetes/workload-kinds';
import { sortedUnique } from '../../text/order';
import { isBelow, VERSION } from '../../text/version';
import { ignoreFlag, parseSchedulerArguments, type SchedulerArguments } from './flags';

/** The release that began to count volumes, and the first to have the flag. */
export const FIRST_WITH_FLAG = '1.8.2';

const IN_SHELL = 'a shell starts it';

export interface Scheduler extends SchedulerArguments {
  /** The Deployment, or for `runningSchedulers` the Pod. */
  readonly deployment: KubeObject;
  readonly container: Container;
  readonly containerField: FieldPath;
  /** From the image tag. Absent for `latest`, a digest, or a vendor's image with its own numbering. */
  readonly version?: string;
  /** `vc-agent-scheduler`, which neither counts volumes nor knows the flag. */
  readonly agent: boolean;
  /** Known by its label alone, so possibly a vendor's build, of which nothing is verified. */
  readonly vendor: boolean;
  /** Why the list cannot be read off the manifest, if it cannot. */
  readonly opaque?: string;
  /** The field that holds one of the parsed arguments. */
  fieldOf(index: number): FieldPath;
}

/** Volcano's scheduler Deployments, the agent scheduler included. */
export function schedulersOf(cluster: Cluster): readonly Scheduler[] {
  return cluster.memo(findSchedulers);
}

export function countsVolumes({ agent, version }: Scheduler): boolean {
  return !agent && !isBelow(version, FIRST_WITH_FLAG);
}

/** What runs now, which differs from the Deployment while a rollout is stuck. Without such pods, the Deployments. */
export function runningSchedulers(cluster: Cluster): readonly Scheduler[] {
  return cluster.memo(findRunning);
}

function findRunning(cluster: Cluster): readonly Scheduler[] {
  const running = cluster
    .all(Pod)
    .flatMap((pod) => (pod.status?.phase === 'Running' && schedulerIn(pod, ['spec'], pod.spec)) || []);
  return running.some(({ agent }) => !agent) ? running : schedulersOf(cluster);
}

function findSchedulers(cluster: Cluster): Scheduler[] {
  return cluster
    .all(Deployment)
    .flatMap((each) => schedulerIn(each, ['spec', 'template', 'spec'], each.spec?.template?.spec) ?? []);
}

function schedulerIn(object: KubeObject, field: FieldPath, { containers = [] }: PodSpec = {}): Scheduler | undefined {
  const images = containers.map(({ image = '' }) =>
    /(?:^|\/)(vc-(?:agent-)?scheduler)(?::([^@/]+))?(?:@.*)?$/.exec(image),
  );
  const labelled = object.metadata.labels?.app === 'volcano-scheduler' && containers[0]?.image !== undefined;
  const index = Math.max(images.findIndex(Boolean), labelled ? 0 : -1);
  const container = containers[index];
  if (!container) return undefined;

  const [, program, tag = ''] = images[index] ?? [];
  const containerField = [...field, 'containers', index];
  const [entrypoint = '', ...command] = container.command ?? [];
  const parsed = parseSchedulerArguments(
    [...command, ...(container.args ?? [])].map((each) => expand(each, container)),
  );
  return {
    ...parsed,
    deployment: object,
    container,
    containerField,
    version: VERSION.test(tag) ? tag.replace(/^v/, '') : undefined,
    agent: program === 'vc-agent-scheduler',
    vendor: program === undefined,
    opaque: /(?:^|\/)(?:ba|a|da)?sh$/.test(entrypoint)
      ? IN_SHELL
      : parsed.ignored.some((name) => name.includes('$('))
        ? 'its list comes from a variable that is set elsewhere'
        : undefined,
    fieldOf: (at) => [
      ...containerField,
      ...(at < command.length ? ['command', at + 1] : ['args', at - command.length]),
    ],
  };
}

// The kubelet replaces $(NAME) before the process sees the argument.
function expand(argument: string, { env = [] }: Container): string {
  return argument.replace(/\$\(([\w.-]+)\)/g, (reference, name) => {
    const value = env.findLast((each) => each.name === name)?.value;
    return typeof value === 'string' ? value : reference;
  });
}

/** The container's `args` with the names merged into one sorted flag; undefined if it has them all, or cannot take them. */
export function argsIgnoring(scheduler: Scheduler, names: readonly string[]): string[] | undefined {
  const { container, ignored, ignoreFlags, end, opaque } = scheduler;
  if (!countsVolumes(scheduler) || opaque === IN_SHELL || names.every((name) => ignored.includes(name)))
    return undefined;

  const args = container.args ?? [];
  const offset = Math.max(0, (container.command?.length ?? 0) - 1);
  // Repeated flags add up, so one in `command` or one that uses a variable can stay as it is.
  const merged = ignoreFlags.filter(
    ({ start, length }) =>
      start >= offset &&
      !args
        .slice(start - offset, start - offset + length)
        .join()
        .includes('$('),
  );
  const taken = new Set(merged.flatMap(({ start, length }) => [start - offset, start - offset + length - 1]));
  const present = parseSchedulerArguments(args.filter((_, index) => taken.has(index))).ignored;
  const flag = ignoreFlag(sortedUnique([...present, ...names].filter(Boolean)));
  return args
    .filter((_, index) => !taken.has(index))
    .toSpliced(Math.max(0, (merged[0]?.start ?? end) - offset), 0, flag);
}
