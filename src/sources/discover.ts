import { posix } from 'node:path';
import type { Delivery, Deployment } from './deployment';
import { entriesAmong, folderDeliveries, type Entry } from './entries';
import { deploymentOf, deploysMore, follow } from './follow';
import { idleAmong } from './idle';
import { plainBuild } from './render/plain';
import type { Repository } from './repository';
import { DEPLOYERS, foldersNamedIn } from './targets';
import { foldersAbove, isWithin } from './trees/tree';
import { dormantStorage, looseValues, type Undeployed } from './undeployed';

/** Something that nothing else deploys, with all that it deploys in turn. */
export interface Root {
  /** From the folder that the user named. */
  readonly folder: string;
  readonly isFlux: boolean;
  readonly deployments: readonly Deployment[];
}

export interface Discovery {
  readonly roots: readonly Root[];
  readonly undeployed: readonly Undeployed[];
  /** The files by which the roots were found. */
  readonly entries: ReadonlySet<string>;
  /** The entries that are taken for applications which nothing deploys. */
  readonly idle: ReadonlySet<string>;
  /** What reads each of the other files. Paths are from the folder that the user named. */
  readonly users: ReadonlyMap<string, Deployment>;
}

/** Finds out what a repository's files deploy. `withdrawn` are entries that are known not to be applied by themselves. */
export async function discover(repository: Repository, withdrawn: ReadonlySet<string> = new Set()): Promise<Discovery> {
  const all = repository.memo(entriesAmong);
  const entries = all.filter(({ isComponent }) => !isComponent);
  const use = new Use(repository);
  const isWithdrawn = ({ file }: Entry): boolean => withdrawn.has(repository.local(file));
  const isAwake = (entry: Entry): boolean => {
    if (use.isDeployed(entry)) return false;
    if (entry.isUnlisted || isWithdrawn(entry) || use.isLeftOut(entry)) use.putToSleep(entry);
    return !use.dormant.has(entry);
  };
  const isStart = ({ file, delivery }: Entry): boolean =>
    delivery ? deploysMore(delivery) : DEPLOYERS.some(({ mark }) => mark.test(repository.text(file)));

  const followed = new Map<Entry, Deployment[]>();
  const starts = outermostFirst(repository, entries.filter(isStart));
  for (const entry of starts.filter((each) => each.isUnlisted || isWithdrawn(each))) use.putToSleep(entry);
  for (const entry of starts) {
    if (!isAwake(entry)) continue;
    const folder = posix.dirname(entry.file);
    const delivery = entry.delivery ?? {
      id: `file ${repository.local(entry.file)}`,
      build: plainBuild(repository, folder, [entry.file]),
    };
    const deployments = await follow(repository, delivery);
    use.add(deployments);
    followed.set(entry, deployments);
  }

  const roots: Root[] = [];
  const found = new Set<string>();
  for (const [entry, [start, ...rest]] of followed) {
    const user = use.userOf(entry);
    // One that a later root deploys is no root. One that deploys itself counts as it is rendered there.
    if (!start || (user && !rest.includes(user))) continue;
    const isFlux =
      rest.some(({ id, parent }) => parent === start && id.startsWith('flux Kustomization')) &&
      (!!user || !use.hasListedPeers(entry));
    const folder = (isFlux && user?.delivery.governs) || posix.dirname(entry.file);
    roots.push({ folder: repository.local(folder), isFlux, deployments: user ? rest : [start, ...rest] });
    found.add(entry.file);
  }

  const unclaimed = entries.filter((entry) => !followed.has(entry) && isAwake(entry));
  const idle = idleAmong(repository, unclaimed, [...followed.values()].flat());
  for (const entry of idle) use.putToSleep(entry);
  const rest = unclaimed.filter((entry) => !use.dormant.has(entry));
  const plain = rest.flatMap(({ file, delivery }) => (delivery ? [] : file));
  const alone = (delivery: Delivery, folder: string): Root => ({
    folder: repository.local(folder),
    isFlux: false,
    deployments: [deploymentOf(repository, delivery)],
  });
  roots.push(
    ...rest.flatMap(({ file, delivery }) => (delivery ? alone(delivery, posix.dirname(file)) : [])),
    ...folderDeliveries(repository, plain).map((each) => alone(each, each.build.path)),
  );

  const dormant = [...use.dormant, ...all.filter(({ isComponent }) => isComponent)];
  const undeployed = [
    ...dormant.flatMap((entry) => (!use.isDeployed(entry) && dormantStorage(repository, entry)) || []),
    ...plain.flatMap((file) => looseValues(repository, file) ?? []),
  ];
  const own = new Set([...found, ...rest.map(({ file }) => file)].map((file) => repository.local(file)));
  const users = roots
    .flatMap(({ deployments }) => deployments)
    .flatMap((each) => [...each.build.files].map((file) => [repository.local(file), each] as const));
  return {
    roots,
    undeployed,
    entries: own,
    idle: new Set(idle.map(({ file }) => repository.local(file))),
    users: new Map(users.filter(([file]) => !own.has(file))),
  };
}

function filesOf({ file, delivery }: Entry): string[] {
  return delivery ? [...delivery.build.files] : [file];
}

// Following the outer ones first spares rendering the inner ones twice.
function outermostFirst(repository: Repository, starts: readonly Entry[]): Entry[] {
  const namers = new Map<string, Set<Entry>>();
  for (const entry of starts) {
    for (const folder of filesOf(entry).flatMap((file) => foldersNamedIn(repository, file)))
      namers.set(folder, (namers.get(folder) ?? new Set<Entry>()).add(entry));
  }
  const rank = (entry: Entry): number => {
    const above = foldersAbove(entry.file);
    const isNamed = above.some((folder) => [...(namers.get(folder) ?? [])].some((each) => each !== entry));
    return (isNamed ? 1000 : 0) + above.length;
  };
  return starts
    .map((entry) => ({ entry, rank: rank(entry) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ entry }) => entry);
}

/** Such as `apps/media/?/ks.yaml` and `apps/?/?/ks.yaml`. */
function peerPatterns(file: string): string[] {
  const above = foldersAbove(file)
    .slice(1, 3)
    .filter((folder) => folder !== '.');
  return above.map((folder, index) => `${folder}/${'?/'.repeat(index + 1)}${posix.basename(file)}`);
}

/** What Flux and Argo CD have been found to deploy so far, and to leave out. */
class Use {
  readonly dormant = new Set<Entry>();
  private readonly users = new Map<string, Deployment>();
  private readonly listed = new Set<string>();
  private readonly governed = new Set<string>();

  constructor(private readonly repository: Repository) {}

  add(deployments: readonly Deployment[]): void {
    for (const deployment of deployments.filter(({ parent }) => parent)) {
      const { governs } = deployment.delivery;
      for (const file of deployment.build.files) {
        this.users.set(file, deployment);
        if (governs && !isWithin(file, governs)) for (const pattern of peerPatterns(file)) this.listed.add(pattern);
      }
      if (governs) this.governed.add(governs);
    }
  }

  userOf({ file, delivery }: Entry): Deployment | undefined {
    const own = delivery?.generated ? [...delivery.build.files] : [this.repository.tree.realPath(file), file];
    return own.map((each) => this.users.get(each)).find(Boolean);
  }

  isDeployed(entry: Entry): boolean {
    return this.userOf(entry) !== undefined;
  }

  isLeftOut({ file }: Entry): boolean {
    return foldersAbove(file).some(
      (folder) => folder !== '.' && folder !== this.repository.base && this.governed.has(folder),
    );
  }

  /** Whether a cluster's overlay lists files like this one from afar, so that it is an application left off, and no root. */
  hasListedPeers({ file }: Entry): boolean {
    return peerPatterns(file).some((pattern) => this.listed.has(pattern));
  }

  /** What only a dormant object would deploy is dormant too. */
  putToSleep(entry: Entry): void {
    this.dormant.add(entry);
    for (const folder of filesOf(entry).flatMap((file) => foldersNamedIn(this.repository, file)))
      this.governed.add(folder);
  }
}
