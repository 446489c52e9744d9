const PART = '[a-z0-9](?:[-a-z0-9]*[a-z0-9])?';
const LABEL = new RegExp(`^${PART}$`);
const SUBDOMAIN = new RegExp(`^${PART}(?:\\.${PART})*$`);
const WORD = /^[A-Za-z0-9](?:[-\w.]*[A-Za-z0-9])?$/;

/** What a namespace may be called. */
export function isDnsLabel(name: string): boolean {
  return name.length <= 63 && LABEL.test(name);
}

/** What most objects may be called. */
export function isDnsSubdomain(name: string): boolean {
  return name.length <= 253 && SUBDOMAIN.test(name);
}

export function isLabelValue(value: string): boolean {
  return value === '' || (value.length <= 63 && WORD.test(value));
}

/** What a label key, an annotation key or a provisioner may be: `name` or `prefix/name`. */
export function isQualifiedName(key: string): boolean {
  const slash = key.indexOf('/');
  const name = key.slice(slash + 1);
  return name !== '' && isLabelValue(name) && (slash < 0 || isDnsSubdomain(key.slice(0, slash)));
}

/** False for a name that no CSI driver can register under, such as any with a slash. True proves nothing. */
export function couldBeCsiName(name: string): boolean {
  return name.length <= 63 && isDnsSubdomain(name.toLowerCase());
}

/** Among the kinds that bear on storage. Kustomize stamps a namespace on those that it does not know, and the API server drops it. */
export function isNamespaced(kind: string): boolean {
  return !/^(?:PersistentVolume|CSIDriver|CSINode|Namespace|VolumeSnapshotContent|\w+Class)$/.test(kind);
}
