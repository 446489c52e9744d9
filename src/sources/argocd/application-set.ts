import { mergePatch } from '../../kubernetes/merge-patch';
import {
  isRecord,
  labelOf,
  listAt,
  textAt,
  valueAt,
  type FieldPath,
  type Manifest,
  type Place,
} from '../../kubernetes/object';
import { placeIn, type Delivery, type DeployerContext } from '../deployment';
import { toObject } from '../parse';
import { fixedBuild } from '../render/plain';
import { filledIn, TemplateTooRich } from '../template';
import { unfollowed } from '../unfollowed';
import { applicationTargets, FINALIZER } from './application';
import { filler, generate, gitParametersIn, globbedBy } from './generators';

export function applicationSetDelivery(manifest: Manifest, context: DeployerContext): Delivery[] {
  const { object } = manifest;
  const isGo = valueAt(object, ['spec', 'goTemplate']) === true;
  const preserves = valueAt(object, ['spec', 'syncPolicy', 'preserveResourcesOnDeletion']) === true;
  const placeOf = (field: FieldPath): Place => placeIn(manifest, ['spec', 'template', ...field]);
  const source = { file: manifest.source.file, placeOf };

  let gaps = 0;
  const applications = listAt(object, 'spec', 'generators').flatMap((generator, index): Manifest[] => {
    const own = Object.values(isRecord(generator) ? generator : {}).find((each) => valueAt(each, ['template']));
    const template = mergePatch(valueAt(object, ['spec', 'template']), valueAt(own, ['template']) ?? {});
    const setAside = (what: string): [] => {
      const reason = `${what}. Its Applications are not known, so their folders are judged as they stand.`;
      const targets = applicationTargets({ ...object, spec: valueAt(template, ['spec']) });
      const globs = globbedBy(generator);
      // A path that is all template is taken from the Git generator, if there is one.
      const paths = globs.length > 0 ? targets.flatMap((each) => (each.path.startsWith('{{') ? globs : each)) : targets;
      const inputs = gitParametersIn(generator, isGo, context).map((each) => JSON.stringify(each));
      const known = unfollowed(context.repository, [object], context.foldersAround(paths), inputs);
      context.setAside({ ...placeIn(manifest, ['spec', 'generators', index]), reason, ...known });
      gaps++;
      return [];
    };
    if (/\b(?:sources?|destination):/.test(textAt(object, 'spec', 'templatePatch')))
      return setAside('an ApplicationSet whose templatePatch sets sources or destinations');
    try {
      const all = generate(generator, isGo, context);
      if (!all) return setAside('a generator that needs a cluster, a code host or another repository');
      return all.flatMap((parameters) => {
        const filled = filledIn(template, filler(parameters, isGo));
        const finalizers = listAt(filled, 'metadata', 'finalizers');
        const metadata = { finalizers: finalizers.length > 0 || preserves ? finalizers : [FINALIZER] };
        const application = toObject(
          mergePatch(filled, { apiVersion: object.apiVersion, kind: 'Application', metadata }),
        );
        return application ? [{ object: application, source }] : [];
      });
    } catch (error) {
      if (!(error instanceof TemplateTooRich)) throw error;
      return setAside('an ApplicationSet whose template has more than parameters and simple functions of them');
    }
  });
  const prune = !['create-only', 'create-update'].includes(textAt(object, 'spec', 'syncPolicy', 'applicationsSync'));
  const sync = { tool: 'argocd', owner: labelOf(object), prune, force: false } as const;
  return [{ id: `argocd ${labelOf(object)}`, build: fixedBuild(applications), sync, cascades: true, gaps }];
}
