import { posix } from 'node:path';
import { isPruneProtected } from '../kubernetes/gitops-annotations';
import { nameOf, type Manifest } from '../kubernetes/object';
import { groupBy } from '../text/order';
import { quoted } from '../text/phrases';
import { Deployment, placeIn, type Delivery, type DeployerContext } from './deployment';
import { generatedAmong } from './generated';
import type { Repository } from './repository';
import type { Skipped } from './skipped';
import { DEPLOYERS, foldersAround, rootOf } from './targets';

export function deploysMore({ build }: Pick<Delivery, 'build'>): boolean {
  return DEPLOYERS.some(({ mark }) => build.mentions(mark));
}

/**
 * A delivery, and all that its Flux and Argo CD objects deploy in turn. Only what may hold such objects, or the variables
 * that they use, is rendered on the way.
 */
export async function follow(repository: Repository, start: Delivery): Promise<Deployment[]> {
  const all = new Map<string, Deployment>();
  const notes = new Map<Deployment, Skipped[]>();
  const settings = new Map<string, Manifest>();
  const add = (delivery: Delivery, parent?: Deployment): Deployment[] => {
    const key = `${delivery.destination ?? parent?.destination ?? ''} ${delivery.id}`;
    if (all.has(key)) return [];
    const skipped: Skipped[] = [];
    const deployment = deploymentOf(repository, delivery, parent, skipped);
    notes.set(deployment, skipped);
    all.set(key, deployment);
    return [deployment];
  };
  const keep = async (deployment: Deployment): Promise<readonly Manifest[]> => {
    const { manifests } = await deployment.render();
    for (const each of manifests.filter(isSettings)) {
      const { kind, metadata } = each.object;
      settings.set(`${deployment.destination}/${kind}/${metadata.namespace}/${metadata.name}`, each);
    }
    return manifests;
  };
  const contextOf = (manifest: Manifest, parent: Deployment): DeployerContext => {
    const setAside = (skipped: Skipped): void => void notes.get(parent)?.push(skipped);
    return {
      repository,
      setAside,
      rootOf: (source) => rootOf(repository, source),
      foldersAround: (targets) => foldersAround(repository, targets),
      find({ source, path }) {
        const root = rootOf(repository, source, path);
        const found = root === undefined ? undefined : repository.resolve(root, `./${path}`);
        if (found && !found.obstacle) return found.path;
        const reason = !found
          ? 'it deploys from another repository. Nothing is downloaded, so that is not judged.'
          : `its path ${quoted(path)} ${{ missing: 'does not exist here', excluded: 'is excluded' }[found.obstacle as string] ?? 'is not in the repository'}.`;
        setAside({ ...placeIn(manifest), reason, mayHoldStorage: false, subject: `${source} ${path}` });
        return undefined;
      },
      settings: (kind, name, namespace) =>
        settings.get(`${parent.destination}/${kind}/${namespace}/${name}`) ??
        nearest(repository.memo(settingsByName).get(`${kind}/${name}`) ?? [], repository.tree.label(start.build.path)),
    };
  };

  const childrenOf = (manifest: Manifest, parent: Deployment): Deployment[] => {
    const deployer = DEPLOYERS.find(({ owns }) => owns(manifest.object));
    if (!deployer) return [];
    const setAside = notes.get(parent)?.length;
    const deliveries = deployer.deliveriesOf(manifest, contextOf(manifest, parent));
    if (deliveries.length > 0 && notes.get(parent)?.length === setAside) parent.followed.add(manifest.object);
    return deliveries.flatMap((each) =>
      add(isPruneProtected(manifest.object) ? { ...each, cascades: false } : each, parent),
    );
  };

  const variableSources = repository.memo(variableSourceNames);
  for (let wave = add(start); wave.length > 0;) {
    const parents = wave.filter(deploysMore);
    const providers = wave.filter(
      (each) => variableSources && !parents.includes(each) && each.build.mentions(variableSources),
    );
    await Promise.all(providers.map(keep));
    const rendered = await Promise.all(parents.map(keep));
    wave = parents.flatMap((parent, index) =>
      (rendered[index] ?? []).flatMap((manifest) => childrenOf(manifest, parent)),
    );
  }
  return [...all.values()];
}

/** `skipped` may still grow, as the deployment's own objects are followed. */
export function deploymentOf(
  repository: Repository,
  delivery: Delivery,
  parent?: Deployment,
  skipped: Skipped[] = [],
): Deployment {
  const generated = delivery.generated ?? generatedAmong(repository, delivery.build.files);
  return new Deployment({ ...delivery, skipped, generated }, parent);
}

function isSettings({ object }: Manifest): boolean {
  return object.apiVersion === 'v1' && (object.kind === 'ConfigMap' || object.kind === 'Secret');
}

// For those that are encrypted, or applied by hand when a cluster is set up.
function settingsByName(repository: Repository): Map<string, Manifest[]> {
  return groupBy(
    repository.written(/kind\W+(?:ConfigMap|Secret)\b/).filter(isSettings),
    ({ object }) => `${object.kind}/${nameOf(object)}`,
  );
}

/** The one whose file shares the most folders with `file`. A tie between clusters settles nothing. */
function nearest(candidates: readonly Manifest[], file: string): Manifest | undefined {
  const climb = ({ source }: Manifest): number => posix.relative(file, source.file ?? '').match(/\.\.\//g)?.length ?? 0;
  const [first, second] = candidates.toSorted((a, b) => climb(a) - climb(b));
  return first && second && climb(first) === climb(second) ? undefined : first;
}

// From the text, since a parent may add them to its children by a patch.
function variableSourceNames(repository: Repository): RegExp | undefined {
  const lists = repository.files.flatMap((file) => repository.text(file).match(/substituteFrom[^]{0,300}/g) ?? []);
  const pairs =
    /kind: *(?:ConfigMap|Secret)[\s,]+name: *["']?([\w.-]+)|name: *["']?([\w.-]+)["']?[\s,]+kind: *(?:ConfigMap|Secret)/g;
  const names = new Set(lists.flatMap((list) => [...list.matchAll(pairs)].map(([, first, second]) => first ?? second)));
  return names.size > 0 ? new RegExp(`name["']?: ?["']?(?:${[...names].join('|')})\\b`) : undefined;
}
