import { compareVersions, VERSION } from '../../../text/version';

/** The minor versions of Kubernetes that CCE has offered. */
const MINORS = [15, 17, 19, 21, 23, 25, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36];

/** The vendor's release history, newest first: the oldest and newest minor that some releases run on. */
const HISTORY: readonly (readonly [number, number, string])[] = [
  [30, 36, '2.5.94'],
  [29, 36, '2.5.66 2.5.51'],
  [29, 35, '2.5.41 2.5.28'],
  [28, 34, '2.5.16 2.5.6 2.4.209'],
  [27, 33, '2.4.197 2.4.196 2.4.183'],
  [27, 32, '2.4.169'],
  [25, 32, '2.4.161'],
  [25, 31, '2.4.134 2.4.111 2.4.105'],
  [23, 30, '2.4.75 2.4.72'],
  [23, 29, '2.4.44 2.4.28 2.4.21'],
  [21, 29, '2.4.8'],
  [21, 28, '2.3.23 2.3.21 2.3.14'],
  [19, 27, '2.1.55 2.1.54 2.1.53 2.1.51 2.1.50 2.1.46'],
  [19, 25, '2.1.38 2.1.30 2.1.13 2.1.9'],
  [19, 23, '2.0.9 1.3.28 1.3.22 1.3.20 1.3.17'],
  [23, 23, '1.3.8 1.3.6'],
  [15, 21, '1.2.78 1.2.70 1.2.67 1.2.61 1.2.55 1.2.53 1.2.51 1.2.44 1.2.42 1.2.30 1.2.28 1.2.27'],
  [15, 19, '1.2.13 1.2.9 1.2.5'],
  [15, 17, '1.1.12 1.1.11 1.1.8 1.1.7'],
];

export interface Release {
  readonly version: string;
  /** Such as `1.31`, oldest first. */
  readonly clusters: readonly string[];
}

/** Newest first. The history is not complete: the manual names a few releases that it lacks. */
export function releases(): Release[] {
  return HISTORY.flatMap(([oldest, newest, versions]) => {
    const clusters = MINORS.filter((minor) => minor >= oldest && minor <= newest).map((minor) => `1.${minor}`);
    return versions.split(' ').map((version) => ({ version, clusters }));
  });
}

/** `1.31` for `v1.31.6-r0`. */
export function minorOf(clusterVersion: string): string {
  return clusterVersion.replace(VERSION, '$1.$2');
}

/** The floor of this cluster's own minor, if the cluster is known to be below it. CCE counts patches as `-r<n>`. */
export function unmetFloor(clusterVersion: string, floors: readonly string[]): string | undefined {
  const floor = floors.find((each) => minorOf(each) === minorOf(clusterVersion));
  if (floor === undefined || VERSION.exec(clusterVersion)?.[3] === undefined) return undefined;
  const revision = (version: string): number => Number(/-r(\d+)/.exec(version)?.[1]);
  return (compareVersions(clusterVersion, floor) || revision(clusterVersion) - revision(floor)) < 0 ? floor : undefined;
}
