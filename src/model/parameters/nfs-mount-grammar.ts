import { oneOf, type ValueCheck } from './parameters';
import { splitMountOptions } from '../../kubernetes/mount-options';
import { listed, quoted } from '../../text/phrases';
import { isPlaceholder } from '../../text/placeholder';
import { didYouMean } from '../../text/spelling';

/** Something wrong with a list of NFS mount options. */
export interface MountFault {
  readonly kind: 'invalid' | 'conflict' | 'unknown' | 'smb' | 'ineffective' | 'unsafe';
  readonly severity: 'error' | 'warning';
  /** The index of the entry that holds the option. */
  readonly entry: number;
  readonly message: string;
  readonly fix: string;
}

interface Option {
  readonly entry: number;
  readonly text: string;
  readonly name: string;
  readonly value?: string;
}

const FAILS = 'Every mount fails, so pods stay in ContainerCreating.';

// The kernel reads numbers in any C base.
function number(min = 0, max = 2 ** 32 - 1): ValueCheck {
  return {
    expected: max === 2 ** 32 - 1 ? `a whole number, at least ${min}, with no unit` : `a number from ${min} to ${max}`,
    accepts: (value) => /^(?:\+?\d+|0x[\da-f]+)$/i.test(value) && Number(value) >= min && Number(value) <= max,
  };
}

const anyText: ValueCheck = { expected: 'a value', accepts: () => true };
const version: ValueCheck = {
  ...oneOf('3', '4', '4.0', '4.1', '4.2'),
  accepts: (value) => /^(?:2|3|4(?:\.[0-2])?)$/.test(value),
};
const flavours: ValueCheck = {
  expected: '"none", "sys", "krb5", "krb5i" or "krb5p", or several joined by ":"',
  accepts: (value) => value.split(':').every((each) => /^(?:none|null|sys|(?:krb5|lkey|spkm3)[ip]?)$/.test(each)),
};

const allTaking = (names: string, check: ValueCheck): [string, ValueCheck][] =>
  names.split(' ').map((name) => [name, check]);

const WITH_VALUE = new Map<string, ValueCheck>([
  ...allTaking('vers nfsvers', version),
  ...allTaking(
    'retrans retry actimeo acregmin acregmax acdirmin acdirmax namlen rsize wsize bsize mountvers',
    number(),
  ),
  ...allTaking('port mountport', number(0, 65535)),
  ...allTaking('nconnect max_connect', number(1, 16)),
  ...allTaking('proto mountproto', oneOf('tcp', 'tcp6', 'udp', 'udp6', 'rdma', 'rdma6')),
  ...allTaking('addr clientaddr mountaddr mounthost fsc context fscontext defcontext rootcontext', anyText),
  ['minorversion', number(0, 2)],
  ['timeo', number(1)],
  ['sec', flavours],
  ['xprtsec', oneOf('none', 'tls', 'mtls')],
  ['lookupcache', oneOf('all', 'none', 'pos', 'positive')],
  ['local_lock', oneOf('all', 'flock', 'posix', 'none')],
  ['rdirplus', oneOf('none', 'force')],
  ['write', oneOf('lazy', 'eager', 'wait')],
  ['fatal_neterrors', oneOf('default', 'none', 'ENETDOWN:ENETUNREACH', 'ENETUNREACH:ENETDOWN')],
  ...allTaking('cert_serial privkey_serial', { ...number(), expected: 'the serial number of a key in a keyring' }),
]);

/** Options whose bad value is not known to stop the mount. */
const LENIENT = new Set(['retry', 'max_connect', 'rdirplus', 'cert_serial', 'privkey_serial']);

const NEGATABLE =
  'ac acl alignwrite cto fsc intr lock migration posix rdirplus resvport sharecache softreval trunkdiscovery';
const GENERIC = 'atime diratime relatime strictatime lazytime suid dev exec iversion mand';
const FLAGS = new Set([
  ...`${NEGATABLE} ${GENERIC}`.split(' ').flatMap((name) => [name, `no${name}`]),
  ...'v2 v3 v4 v4.0 v4.1 v4.2 hard soft softerr tcp udp rdma bg fg sloppy'.split(' '),
  ...'ro rw sync async dirsync _netdev defaults nofail nosymfollow'.split(' '),
  'keep-original-ownership', // An option of Huawei's SFS.
]);

const SMB_ONLY = new Set('dir_mode file_mode uid gid mfsymlinks nobrl nostrictsync noperm noserverino'.split(' '));

const OPPOSITES = [
  ['hard', 'soft', 'softerr'],
  ['ro', 'rw'],
  ...NEGATABLE.split(' ').map((name) => [name, `no${name}`]),
];

/** Judges options as `mount -t nfs` and the kernel do (nfs-utils `utils/mount/`; Linux `fs/nfs/fs_context.c`). */
export function nfsMountFaults(entries: readonly string[]): MountFault[] {
  if (entries.length === 0) return [];
  const options = entries.flatMap((written, entry) =>
    splitMountOptions([written])
      .filter((text) => !isPlaceholder(text))
      .map((text): Option => {
        const at = text.indexOf('=');
        return at < 0
          ? { entry, text, name: text }
          : { entry, text, name: text.slice(0, at), value: text.slice(at + 1) };
      }),
  );
  const sloppy = options.some(({ text }) => text === 'sloppy');
  const sound = options.filter((option) => !spellingFault(option, sloppy));
  return [
    ...options
      .flatMap((option) => spellingFault(option, sloppy) ?? [])
      .filter(({ kind }) => !sloppy || kind !== 'unknown'),
    ...versionFaults(sound),
    ...hazards(sound),
  ].sort((a, b) => a.entry - b.entry);
}

function fault(
  { entry }: Option,
  severity: MountFault['severity'],
  kind: MountFault['kind'],
  message: string,
  fix: string,
): MountFault {
  return { kind, severity, entry, message, fix };
}

function spellingFault(option: Option, sloppy: boolean): MountFault | undefined {
  const { text, name, value } = option;
  const check = WITH_VALUE.get(name);
  // mount(8) keeps options that start with "x-" to itself.
  if (FLAGS.has(text) || /^x-/i.test(name) || (value !== undefined && check?.accepts(value))) return undefined;
  if (check) {
    const [severity, consequence] = LENIENT.has(name)
      ? (['warning', 'The mount ignores it or fails.'] as const)
      : (['error', FAILS] as const);
    const message = `The NFS mount option "${name}" ${value ? `cannot be ${quoted(value)}` : 'needs a value'}. ${consequence}`;
    return fault(option, severity, 'invalid', message, `set it to ${check.expected}.`);
  }
  if (name === 'nolock' && !sloppy)
    return fault(option, 'error', 'invalid', `"nolock" takes no value. ${FAILS}`, 'write "nolock" or "lock".');
  if (SMB_ONLY.has(name) && !sloppy) {
    const fix = "remove it. On NFS, owners and modes come from the files, so set the pod's fsGroup instead.";
    return fault(option, 'error', 'smb', `"${name}" is an option of SMB mounts, which NFS refuses. ${FAILS}`, fix);
  }
  // Only the name is shown: the value of an option meant for another filesystem may be a password.
  const message = `${quoted(FLAGS.has(name) ? `${name}=` : name)} is not a known NFS mount option. A kernel that does not know it refuses the mount.`;
  const fix = /\s/.test(name)
    ? 'separate options by a comma alone, or give each an entry of its own.'
    : FLAGS.has(name)
      ? `write "${name}" with no value.`
      : `correct it or remove it.${didYouMean(name, [...WITH_VALUE.keys(), ...FLAGS])}`;
  return fault(option, 'warning', 'unknown', message, fix);
}

function versionIn({ name, value }: Option): string | undefined {
  return name === 'vers' || name === 'nfsvers' ? value : /^v(\d.*)/.exec(name)?.[1];
}

function* versionFaults(options: readonly Option[]): Generator<MountFault> {
  const [first, second] = options.filter(versionIn);
  const written = first && versionIn(first);
  // With no version, mount tries each in turn until one fits the other options.
  if (!written) return;
  if (second) {
    const message = `"${first.text}" and "${second.text}" both set the NFS version, which mount refuses even when they agree. ${FAILS}`;
    yield fault(second, 'error', 'conflict', message, 'keep one of them.');
    return;
  }
  if (written === '2')
    yield fault(
      first,
      'warning',
      'invalid',
      'NFS version 2 is obsolete, and most nodes cannot mount it.',
      'use version 3 or later.',
    );

  const isFour = written.startsWith('4');
  const minor = written.split('.')[1] ?? options.findLast(({ name }) => name === 'minorversion')?.value;
  const transport = options.findLast(({ name }) => /^(?:proto|tcp|udp|rdma)$/.test(name));
  for (const option of options) {
    const { text, name, value } = option;
    const fails =
      (isFour && option === transport && (value ?? name).startsWith('udp')) ||
      (!isFour && name === 'minorversion' && Number(value) !== 0) ||
      (text === 'migration' && (!isFour || Number(minor ?? 0) !== 0));
    const idle = isFour
      ? /^(?:nolock|noacl|local_lock=(?!none).*)$/.test(text) ||
        (name === 'minorversion' && value !== minor) ||
        (name === 'max_connect' && minor === '0')
      : /^(?:clientaddr|max_connect|trunkdiscovery)$/.test(name);
    const fix = 'remove it, or change the version.';
    if (fails)
      yield fault(option, 'error', 'conflict', `${quoted(text)} cannot go with "${first.text}". ${FAILS}`, fix);
    else if (idle)
      yield fault(option, 'warning', 'ineffective', `${quoted(text)} has no effect beside "${first.text}".`, fix);
  }
}

function* hazards(options: readonly Option[]): Generator<MountFault> {
  const lastOf = (names: readonly string[]): Option | undefined => options.findLast(({ text }) => names.includes(text));

  for (const names of OPPOSITES) {
    const present = names.filter((name) => lastOf([name]));
    const last = lastOf(present);
    if (!last || present.length < 2) continue;
    const message = `${listed(present.map(quoted))} contradict each other, and only one takes effect.`;
    yield fault(last, 'warning', 'conflict', message, 'keep one of them.');
  }

  const recovery = lastOf(['hard', 'soft', 'softerr']);
  if (recovery && recovery.text !== 'hard') {
    const message = `With "${recovery.text}", a write fails when the server is slow to answer, which can corrupt data silently.`;
    // Nothing is written through a read-only mount.
    if (lastOf(['ro', 'rw'])?.text !== 'ro') yield fault(recovery, 'warning', 'unsafe', message, 'use "hard".');
  }
  const background = lastOf(['bg', 'fg']);
  if (background?.text === 'bg') {
    const message =
      'With "bg", mount can report success before anything is mounted, and the pod then writes to the node\'s own disk.';
    yield fault(background, 'warning', 'unsafe', message, 'remove it. The kubelet retries a mount that fails.');
  }

  for (const option of options.filter(({ name }) => name === 'rsize' || name === 'wsize')) {
    const bytes = Number(option.value);
    if (bytes % 1024 === 0 && bytes <= 1048576) continue;
    const message = `The kernel replaces "${option.text}" with a size of its own choosing.`;
    yield fault(option, 'warning', 'ineffective', message, 'use a multiple of 1024, up to 1048576.');
  }
}
