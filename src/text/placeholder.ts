/** A shell's `$NAME`, and the `<name>` that a sample leaves for its reader. `(?P<name>` is a regular expression's. */
const BARE = /\$[A-Za-z_]\w|(?<!\?P?)<[\w][\w .-]*>/;

/**
 * Whether Flux, Kustomize, envsubst, Jinja or SOPS replaces part of this value before the apply. It is false for a
 * driver's own tokens, such as `${pvc.name}` and `{{.volume.Name}}`, which all have a dot and which rules do judge.
 */
export function hasVariable(value: string): boolean {
  return /\$[{(]\w+(?:[})]|:?[-=])|\{\{[\w |]+\}\}|^ENC\[/.test(value) || BARE.test(value);
}

/** Whether the value has a variable, or any other template. For a field in which no driver has tokens of its own. */
export function isPlaceholder(value: string): boolean {
  return hasVariable(value) || /\$[{(]|\{\{/.test(value);
}

/** Whether both are given, and are not the same however their variables are filled in. */
export function certainlyDiffer(a: string | undefined, b: string | undefined): boolean {
  return a !== undefined && b !== undefined && a !== b && !isPlaceholder(a) && !isPlaceholder(b);
}
