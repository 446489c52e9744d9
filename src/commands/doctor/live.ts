import { z } from 'zod';
import { InputError } from '../../text/input-error';
import type { Kind } from '../../kubernetes/kind';
import type { Manifest } from '../../kubernetes/object';
import { toObject } from '../../sources/parse';
import type { Unchecked } from '../../model/rules/rule';
import type { Listing } from '../../model/rules/doctor-rule';
import { ESSENTIAL_KINDS, Event, pluralOf, resourceNameOf } from '../../rules/live/kinds';
import { connect, RequestError, type Connection, type Get } from './kubectl';

const PAGE = 500;
const AT_ONCE = 4;

const groupList = z.object({
  groups: z.array(
    z.object({
      name: z.string(),
      preferredVersion: z.object({ groupVersion: z.string() }),
      versions: z.array(z.object({ groupVersion: z.string() })),
    }),
  ),
});
const page = z.object({
  metadata: z.object({ continue: z.string().optional() }).optional(),
  items: z.array(z.looseObject({})).nullable(),
});

export interface LiveReading {
  readonly manifests: readonly Manifest[];
  /** By resource name. */
  readonly listings: ReadonlyMap<string, Listing>;
  /** The kinds that could not be read. */
  readonly unchecked: readonly Unchecked[];
}

/** Lists each kind in every namespace. One that is forbidden, missing or too slow does not stop the rest. */
export async function readLive(kinds: readonly Kind[], connection: Connection): Promise<LiveReading> {
  const { get, versions } = await discover(connection);
  const results = new Map<Kind, Manifest[] | RequestError | undefined>();
  const queue = [...kinds];
  const work = async (): Promise<void> => {
    for (let kind = queue.shift(); kind; kind = queue.shift())
      results.set(kind, await list(kind, versions.get(kind.group) ?? [], get));
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));

  const listings = new Map<string, Listing>();
  const unchecked: Unchecked[] = [];
  const manifests = kinds.flatMap((kind) => {
    // Every cluster has classes and claims, so "not found" comes from a proxy in front of it.
    const result =
      results.get(kind) ?? (ESSENTIAL_KINDS.includes(kind) ? new RequestError('it was not found') : undefined);
    listings.set(resourceNameOf(kind), Array.isArray(result) ? 'read' : result ? 'unknown' : 'not installed');
    if (Array.isArray(result)) return result;
    unchecked.push({ object: { kind: kind.name, name: '*' }, reason: whyUnread(result) });
    return [];
  });
  if (![...listings.values()].includes('read')) {
    throw new InputError(`Nothing in the cluster could be read. ${unchecked[0]?.reason}`);
  }
  return { manifests, listings, unchecked };
}

function whyUnread(error: RequestError | undefined): string {
  if (!error) return 'The kind is not installed.';
  return /\(Forbidden\)/.test(error.message)
    ? 'Listing the kind is forbidden. "cdk8s-storage doctor --print-role" prints the ClusterRole that allows it.'
    : `Listing the kind failed: ${error.message}.`;
}

// Preferred version first. Not every kind of a group is served at that one.
async function discover(connection: Connection): Promise<{ get: Get; versions: Map<string, string[]> }> {
  try {
    const get = await connect(connection);
    const { groups } = groupList.parse(await get('/apis'));
    const served = groups.map(({ name, preferredVersion, versions }): [string, string[]] => [
      name,
      [...new Set([preferredVersion, ...versions].map(({ groupVersion }) => groupVersion))],
    ]);
    return { get, versions: new Map([['', ['v1']], ...served]) };
  } catch (error) {
    if (error instanceof InputError) throw error;
    const cause =
      error instanceof RequestError
        ? error.message.replace(/[.?]$/, '')
        : 'it does not answer as a Kubernetes API server';
    throw new InputError(
      `Cannot read the cluster: ${cause}. Check the kubeconfig and --context, raise --timeout, or pass a dump with --from.`,
    );
  }
}

async function list(
  kind: Kind,
  apiVersions: readonly string[],
  get: Get,
): Promise<Manifest[] | RequestError | undefined> {
  for (const apiVersion of apiVersions) {
    try {
      return await pages(kind, apiVersion, get);
    } catch (error) {
      if (error instanceof z.ZodError) return new RequestError('the answer was not a list');
      if (!(error instanceof RequestError)) throw error;
      if (!/\(NotFound\)/.test(error.message)) return error;
    }
  }
  return undefined;
}

async function pages(kind: Kind, apiVersion: string, get: Get): Promise<Manifest[]> {
  const manifests: Manifest[] = [];
  const query = new URLSearchParams({ limit: String(PAGE), ...(kind === Event && { fieldSelector: 'type=Warning' }) });
  for (;;) {
    const { metadata, items } = page.parse(
      await get(`/${kind.group ? 'apis' : 'api'}/${apiVersion}/${pluralOf(kind)}?${query}`),
    );
    for (const item of items ?? []) {
      const object = toObject({
        apiVersion,
        kind: kind.name,
        ...item,
        metadata: { ...(item.metadata as object), managedFields: undefined },
      });
      if (object) manifests.push({ object, source: {} });
    }
    if (!metadata?.continue) return manifests;
    query.set('continue', metadata.continue);
  }
}
