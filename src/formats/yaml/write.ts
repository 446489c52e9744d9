import { DEFAULT_SCALAR_STYLE_RULES, dump, SCALAR_STYLE, type DumpOptions, type ScalarLayout } from 'js-yaml';
import { memoize } from '../../text/memoize';
import { readsAsNumber } from './scalars';

// js-yaml quotes whatever YAML 1.1 or 1.2 would misread. Go's parser also takes `0X1F` and `0O7` for numbers.
function quoteGoNumbers(layout: ScalarLayout): void {
  const { tag, value } = layout.node;
  if (tag === 'tag:yaml.org,2002:str' && readsAsNumber(value)) layout.style = SCALAR_STYLE.DOUBLE_QUOTED;
}

const OPTIONS: DumpOptions = {
  lineWidth: -1,
  noRefs: true,
  quoteStyle: 'double',
  scalarStyleRules: [quoteGoNumbers, ...Object.values(DEFAULT_SCALAR_STYLE_RULES)],
};

// Without the memo, a fleet of 100 clusters takes about a third longer.
/** YAML in which every string stays a string for kubectl, Helm and Kustomize. Undefined fields are left out. */
export const toYaml = memoize((value: unknown): string => dump(value, OPTIONS), JSON.stringify);

/** A manifest file. Every document starts with `---`, so that files can be joined. */
export function toYamlStream(objects: readonly unknown[]): string {
  return objects.map((object) => `---\n${toYaml(object)}`).join('') || '---\n';
}
