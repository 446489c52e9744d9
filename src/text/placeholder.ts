/** Whether Flux, Kustomize, envsubst or a template engine has yet to fill this value in. */
export function isPlaceholder(value: string): boolean {
  return /\$[{(]|\{\{/.test(value);
}
