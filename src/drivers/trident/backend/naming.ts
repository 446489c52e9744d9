import type { Backend } from './read';

const NAME_PREFIXES = new Map([
  ['ontap-nas-economy', 'ontapnaseco_'],
  ['ontap-nas-flexgroup', 'ontapnasfg_'],
  ['ontap-san-economy', 'ontapsaneco_'],
]);

/** The name that Trident gives a backend; for a JSON whose name only the array can tell, its address. */
export function knownAs(backend: Backend): string {
  return backend.name ?? derivedName(backend) ?? addressOf(backend);
}

/** How the name starts that Trident makes up for a JSON without `backendName`. */
function namePrefix({ driver }: Backend): string {
  return NAME_PREFIXES.get(driver) ?? `${driver.replaceAll('-', '')}_`;
}

/** What `import` writes where only the array can tell that name. Printed platform files hold it, so it cannot change. */
export function guessedName(backend: Backend): string {
  return `${namePrefix(backend)}UNKNOWN`;
}

/** The made-up name, where the JSON settles it. A SAN driver takes a LIF that it discovers. */
export function derivedName(backend: Backend): string | undefined {
  const { traits, config } = backend;
  if (traits?.family !== 'nas' || !config.dataLIF) return undefined;
  return namePrefix(backend) + config.dataLIF.replace(/[[\]]/g, '').replaceAll(':', '.');
}

function addressOf({ driver, config }: Backend): string {
  return [driver, config.managementLIF, config.svm].join(' ');
}

/** What `diff` pairs backends by. For a name that Trident may have made up it is the address, as for the JSON that had none. */
export function pairedAs(backend: Backend): string {
  const madeUp = backend.name?.startsWith(namePrefix(backend)) && derivedName(backend) === undefined;
  return madeUp ? addressOf(backend) : knownAs(backend);
}
