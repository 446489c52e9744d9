import type { Construct } from 'constructs';
import type { z } from 'zod';
import type { Driver } from '../../src/model/driver';
import { driversWith } from '../../src/registry/drivers';
import { isRecord, valueAt, type FieldPath } from '../../src/kubernetes/object';
import { clusterBody, type ClusterProblem, type PlatformFile } from '../../src/registry/platform-file';
import type { ClusterEntry } from '../../src/registry/platform-layers';
import { describeChoice } from '../../src/formats/props/issues';
import { problemsWith, PropsError, retyped, type PropProblem } from '../../src/formats/props/validate';
import { memoize } from '../../src/text/memoize';
import { StorageApp } from '../app';
import { CommonWork, propsForTiers } from '../common-work';
import { Inventory } from '../inventory';
import { setOrigin } from '../origins';
import { StoragePlatform } from '../platform';
import { backendTypes, tierTypes, type EntryType } from './entry-types';
import { withSectionsOf } from '../../src/registry/platform-props';

export interface LoadOptions {
  readonly outdir: string;
  readonly drivers?: readonly Driver[];
}

/** One app per cluster, built as it is asked for. Throws at the end, with the problems of all clusters at once. */
export function* appsIn(file: PlatformFile, options: LoadOptions): Generator<StorageApp> {
  const drivers = driversWith(options.drivers);
  const sections = { backends: backendTypes(drivers), tiers: tierTypes(drivers) };
  const problems: ClusterProblem[] = [];
  const fleet: Fleet = { problems, valid: new WeakMap(), commonWork: memoize(() => new CommonWork(), JSON.stringify) };
  for (const cluster of file.clusters) {
    const app = new ClusterLoader(file, cluster, fleet).load(options, sections);
    if (problems.length === 0) yield app;
  }
  if (problems.length > 0) throw file.errorIn(problems);
}

/** What the clusters of a file share while they are loaded. */
interface Fleet {
  readonly problems: ClusterProblem[];
  /** The props of each entry that has passed its schema. An entry that no overlay touches is one object in all clusters. */
  readonly valid: WeakMap<object, unknown>;
  readonly commonWork: (platformProps: object) => CommonWork;
}

class ClusterLoader {
  constructor(
    private readonly file: PlatformFile,
    private readonly cluster: ClusterEntry,
    private readonly fleet: Fleet,
  ) {}

  load({ outdir, drivers }: LoadOptions, sections: Record<string, ReadonlyMap<string, EntryType>>): StorageApp {
    const app = new StorageApp({ cluster: this.cluster.name, outdir });
    const body = this.checked(withSectionsOf(clusterBody, drivers), this.cluster.body, []);
    const { backends, tiers, ...props } = body ?? {};
    const platform = new StoragePlatform(app, 'storage', { ...props, drivers });
    Inventory.of(platform).common = this.fleet.commonWork(propsForTiers(props, drivers));
    this.setOrigin(platform, []);

    // Once something that tiers rest on has failed, only their own props are checked: the rest would be noise.
    let sound = body !== undefined;
    for (const [section, types] of Object.entries(sections)) {
      const built = this.idsIn(section).map((id) => this.add(sound ? platform : undefined, [section, id], types));
      sound &&= built.every(Boolean);
    }
    return app;
  }

  private add(platform: Construct | undefined, at: [string, string], types: ReadonlyMap<string, EntryType>): boolean {
    const entry = this.cluster.entryAt(at, (name) => types.get(name)?.props);
    if (!isRecord(entry)) return this.report(at, [{ field: [], message: 'must be a map with a "type"' }]);
    const { type: name, ...written } = entry;
    const type = types.get(String(name));
    if (!type) return this.report(at, [{ field: ['type'], message: describeChoice([], name, [...types.keys()]) }]);
    const props = this.fleet.valid.get(entry) ?? this.checked(type.props, written, at);
    this.fleet.valid.set(entry, props);
    if (props === undefined || !platform) return false;
    try {
      this.setOrigin(type.create(platform, at[1], props as never), at);
      return true;
    } catch (error) {
      if (!(error instanceof PropsError)) throw error;
      return this.report(
        at,
        error.problems.map(({ field, message }) => ({
          field,
          message: field.length > 0 ? message : `is refused: ${message}`,
        })),
      );
    }
  }

  private checked<T>(schema: z.ZodType<T>, written: unknown, at: FieldPath): T | undefined {
    if (problemsWith(schema, written).length === 0) return written as T;
    const value = retyped(schema, written);
    const problems = problemsWith(schema, value);
    this.report(at, problems);
    return problems.length === 0 ? (value as T) : undefined;
  }

  // JavaScript lists keys such as "100" first, but a backend is promised its tiers in the order written.
  private idsIn(section: string): string[] {
    const map = valueAt(this.cluster.body, [section]);
    const ids = isRecord(map) ? Object.keys(map) : [];
    if (!/^\d+$/.test(ids[0] ?? '')) return ids;
    return this.cluster.layers
      .flatMap(({ at, patch }) =>
        ids
          .filter((id) => valueAt(patch, [section, id]) !== undefined)
          .sort((a, b) => this.file.lineOf([...at, section, a]) - this.file.lineOf([...at, section, b])),
      )
      .filter((id, index, all) => all.indexOf(id) === index);
  }

  /** A finding's field belongs to the object, not the props, so it gets the line of the deepest key that both have. */
  private setOrigin(construct: Construct, at: FieldPath): void {
    const { file, cluster } = this;
    setOrigin(construct, {
      file: file.path,
      lineOf: (field) => file.lineOf(cluster.locate([...at, ...(field[0] === 'spec' ? field.slice(1) : field)])),
    });
  }

  private report(at: FieldPath, problems: readonly PropProblem[]): false {
    const { cluster } = this;
    for (const { field, message } of problems) {
      const whole = [...at, ...field];
      const place = cluster.locate(whole);
      const last = cluster.placesOf(whole.slice(0, at.length || 1)).at(-1);
      const isElsewhere = last?.some((step, index) => step !== place[index]);
      this.fleet.problems.push({
        field: place,
        message,
        cluster: cluster.name,
        changedAt: isElsewhere ? last : undefined,
      });
    }
    return false;
  }
}
