import { isRecord } from '../src/kubernetes/object';
import { code, paragraphs, table } from '../src/text/markdown';
import { groupBy } from '../src/text/order';
import { branchesOf, valuesOf, type PropSchemas, type Schema } from './prop-schemas';

interface Row {
  readonly path: string;
  readonly cells: readonly [type: string, byDefault: string, meaning: string];
}

export function propReference({ file, everyTier, tiers, backends }: PropSchemas): string {
  const common = new Set(rowsOf(everyTier).map(keyOf));
  return `${paragraphs(
    '# Props',
    'Generated from the schemas by `npm run generate`. A construct and its entry in a [platform file](platform-file.md) take the same props.',
    '## The platform',
    '`StoragePlatform` takes these too, apart from `version`, `cluster`, `clusters`, `profiles`, `backends` and `tiers`.',
    tableOf(file, new Set()),
    '## Every tier',
    'A tier below repeats one of these only where it differs.',
    tableOf(everyTier, new Set()),
    ...[...tiers].flatMap(([type, schema]) => [`## Tier: ${type}`, tableOf(schema, common)]),
    ...[...backends].flatMap(([type, schema]) => [`## Backend: ${type}`, tableOf(schema, new Set())]),
  )}\n`;
}

function keyOf({ path, cells }: Row): string {
  return [path, ...cells].join('\n');
}

// Where one prop picks among variants, such as Everest's `storage`, each row says to which of them it applies.
function tableOf(schema: Schema, omitted: ReadonlySet<string>): string {
  const variants = branchesOf(schema);
  const choicesOf = ({ properties }: Schema, name: string): unknown[] => valuesOf(properties?.[name] ?? {}) ?? [];
  const selector = Object.keys(variants[0]?.properties ?? {}).find((name) =>
    variants.every((each) => each.required?.includes(name) && choicesOf(each, name)[0] !== undefined),
  );
  const all = variants.flatMap((variant) => rowsOf(variant).map((row) => ({ ...row, variant })));
  const rows = [
    ...groupBy(
      all.filter((row) => !omitted.has(keyOf(row))),
      keyOf,
    ).values(),
  ].flatMap((alike) => {
    const [first] = alike;
    if (!first) return [];
    const [type, byDefault, meaning] = first.cells;
    const some = selector && first.path !== selector && alike.length < variants.length;
    const scope = some
      ? [...new Set(alike.flatMap(({ variant }) => choicesOf(variant, selector)))].map((each) => code(String(each)))
      : [];
    return [[code(first.path), type, byDefault, (scope.length > 0 ? `For ${scope.join(', ')}. ` : '') + meaning]];
  });
  return table(['Prop', 'Type', 'Default', 'Meaning'], rows);
}

function rowsOf(schema: Schema, prefix = ''): Row[] {
  return branchesOf(schema).flatMap(({ properties = {}, required = [], items, additionalProperties }) => [
    ...Object.entries(properties).flatMap(([name, prop]): Row[] => {
      const path = prefix ? `${prefix}.${name}` : name;
      const byDefault = required.includes(name) ? 'required' : (prop.byDefault ?? '');
      return [{ path, cells: [typeOf(prop), byDefault, prop.description ?? ''] }, ...rowsOf(prop, path)];
    }),
    ...(items ? rowsOf(items, `${prefix}[]`) : []),
    ...(isRecord(additionalProperties) ? rowsOf(additionalProperties, `${prefix}.*`) : []),
  ]);
}

function typeOf(schema: Schema): string {
  const names = branchesOf(schema).flatMap((each): string[] => {
    const values = valuesOf(each);
    if (values) return values.map((value) => code(String(value)));
    if (each.not) return ['not allowed'];
    if (each.type === 'array') return ['list'];
    return [each.type === 'object' ? 'map' : String(each.type ?? 'any')];
  });
  return [...new Set(names)].join(', ');
}
