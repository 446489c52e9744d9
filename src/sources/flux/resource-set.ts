import { toYaml } from '../../formats/yaml/write';
import { fluxSays } from '../../kubernetes/gitops-annotations';
import {
  labelOf,
  listAt,
  textAt,
  valueAt,
  type FieldPath,
  type KubeObject,
  type Manifest,
} from '../../kubernetes/object';
import { placeIn, type Delivery, type DeployerContext, type Target } from '../deployment';
import { parseManifests } from '../parse';
import { fixedBuild } from '../render/plain';
import { fillTemplate, filledIn, TemplateTooRich } from '../template';
import { unfollowed } from '../unfollowed';
import { inlineInputsOf, isProvided, providersOf } from './inputs';

const DELIMITERS: [string, string] = ['<<', '>>'];

/** After controlplaneio-fluxcd/flux-operator `internal/builder/resourceset.go`: each template once for each input. */
export function resourceSetDelivery(manifest: Manifest, context: DeployerContext): Delivery[] {
  const { object } = manifest;
  let gaps = 0;
  const setAside = (field: FieldPath, reason: string): void => {
    const objects = [object, ...providersOf(object, context.repository)];
    const known = unfollowed(context.repository, objects, context.foldersAround(targetsOfTemplates(object)));
    context.setAside({ ...placeIn(manifest, field), reason, ...known });
    gaps++;
  };
  if (isProvided(object))
    setAside(['spec', 'inputsFrom'], 'inputs that only the cluster knows. What is made from them is not judged.');

  const inputs = inlineInputsOf(object);
  const groups: FieldPath[] = [
    ['spec'],
    ...listAt(object, 'spec', 'steps').map((_, index) => ['spec', 'steps', index]),
  ];
  const templates = groups.flatMap((at) => [
    ...listAt(valueAt(object, at), 'resources').map((_, index) => [...at, 'resources', index]),
    ...(textAt(valueAt(object, at), 'resourcesTemplate') ? [[...at, 'resourcesTemplate']] : []),
  ]);
  const made = new Map<string, Manifest>();
  for (const at of templates) {
    const unreadable = (): void => setAside(at, 'a template that gives no valid YAML. What it makes is not judged.');
    try {
      for (const input of inputs) {
        for (const each of parseManifests(fill(valueAt(object, at), input), '', [], { unreadable })) {
          if (made.has(labelOf(each.object)) || fluxSays(each.object, 'fluxcd.controlplane.io/reconcile', 'disabled'))
            continue;
          const source = {
            file: manifest.source.file,
            placeOf: (field: FieldPath) => placeIn(manifest, [...at, ...field]),
          };
          made.set(labelOf(each.object), { object: each.object, source });
        }
      }
    } catch (error) {
      if (!(error instanceof TemplateTooRich)) throw error;
      setAside(at, 'a template with more than inputs and simple functions of them. What it makes is not judged.');
    }
  }
  const sync = { tool: 'flux', owner: labelOf(object), prune: true, force: false } as const;
  return [{ id: `flux ${labelOf(object)}`, build: fixedBuild([...made.values()]), sync, cascades: true, gaps }];
}

// A template need not be YAML until it is filled in.
function targetsOfTemplates({ spec }: KubeObject): Target[] {
  const text = JSON.stringify(spec);
  const paths = text.includes('kustomize.toolkit.fluxcd.io/')
    ? text.matchAll(/\bpath[\\"]*: ?[\\"']*([^\s\\"',}]+)/g)
    : [];
  return [...paths].map(([, path = '']) => ({ source: '', path }));
}

// The operator fills in YAML text, in which a template stands bare, so its result decides the value's type.
function fill(template: unknown, inputs: unknown): string {
  if (typeof template === 'string') return fillTemplate(template, { inputs }, DELIMITERS);
  const bare: string[] = [];
  const marked = filledIn(template, (text) => (/^<<.*>>$/.test(text) ? `template-${bare.push(text) - 1}-` : text));
  const text = toYaml(marked).replace(/template-(\d+)-/g, (mark, index: string) => bare[Number(index)] ?? mark);
  return fillTemplate(text, { inputs }, DELIMITERS);
}
