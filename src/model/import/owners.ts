import { ARGO_OPTIONS, FLUX_PRUNE } from '../../kubernetes/gitops-annotations';
import { valueAt, type KubeObject } from '../../kubernetes/object';
import { syncPolicyOf } from '../../kubernetes/sync-policy';
import { quoted } from '../../text/phrases';
import { chartOriginOf } from '../charts/origin';
import type { Owner } from './draft';

const INSTANCE = 'app.kubernetes.io/instance';
const TRACKING_ID = 'argocd.argoproj.io/tracking-id';
const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

/** What applied an object, as far as its labels and annotations tell. */
export function ownerOf(object: KubeObject): Owner {
  return chartOwnerOf(object) ?? markedOwnerOf(object);
}

function chartOwnerOf(object: KubeObject): Owner | undefined {
  const origin = chartOriginOf(object);
  if (!origin) return undefined;
  const { release, chart, classSwitch, doubt } = origin;
  const { tool = 'helm' } = syncPolicyOf(object) ?? {};
  const mark = { helm: '"helm.sh/resource-policy: keep"', argocd: ARGO_PROTECTION, flux: FLUX_PROTECTION }[tool];
  return {
    title: `the chart ${chart} of ${release}`,
    steps: [
      ...(doubt ? [`Compare each with the cluster first. They are inferred from values, and ${doubt}.`] : []),
      `Annotate each in the cluster with ${mark}.`,
      `Turn them off in the values${classSwitch ? ` (${classSwitch})` : ''}, and upgrade the release. Do not uninstall it.`,
    ],
  };
}

function markedOwnerOf({ metadata: { labels = {}, annotations = {}, ownerReferences } }: KubeObject): Owner {
  // Argo CD renders a chart itself, so Helm's label beside its tracking id belongs to no release.
  const application = annotations[TRACKING_ID]?.toString().split(':')[0] ?? labels['argocd.argoproj.io/instance'];
  const release = annotations['meta.helm.sh/release-name'];
  const kustomization = labels['kustomize.toolkit.fluxcd.io/name'];
  const instance = labels[INSTANCE];
  const operator = valueAt(ownerReferences, [0, 'kind']);

  if (typeof operator === 'string') return controller(operator);
  if (application !== undefined) return argoCd(`the Argo CD application ${quoted(application)}`);
  if (release !== undefined) return helm(`the Helm release ${quoted(release)}`);
  if (kustomization !== undefined) return flux(kustomization);
  if (labels['app.kubernetes.io/managed-by'] === 'Helm') {
    const { title, steps } = helm('a Helm chart');
    return { title, steps: [...steps, `If Argo CD renders the chart, it needs ${ARGO_PROTECTION} instead.`] };
  }
  if (instance !== undefined) return argoCd(`what is probably the Argo CD application ${quoted(instance)}`);
  return annotations[LAST_APPLIED] === undefined ? UNKNOWN : KUBECTL;
}

const ARGO_PROTECTION = `"${ARGO_OPTIONS}: Prune=false,Delete=false"`;
const FLUX_PROTECTION = `"${FLUX_PRUNE}: disabled"`;

// An upgrade reads the policy from the live object, and an uninstall from the stored manifest (helm pkg/kube/client.go,
// pkg/action/resource_policy.go).
function helm(title: string): Owner {
  return {
    title,
    steps: [
      'Annotate each in the cluster: kubectl annotate KIND NAME helm.sh/resource-policy=keep',
      'Turn them off in the values, and upgrade the release. Do not uninstall it first: that ignores the annotation.',
    ],
  };
}

function argoCd(title: string): Owner {
  return {
    title,
    steps: [
      `Annotate each with ${ARGO_PROTECTION} in the application's source, and sync.`,
      'Remove them from that source, and sync.',
      `Remove the annotation ${TRACKING_ID} and the label ${INSTANCE} from each in the cluster, where it has them.`,
    ],
  };
}

function flux(name: string): Owner {
  return {
    title: `the Flux Kustomization ${quoted(name)}`,
    steps: [
      `Annotate each with ${FLUX_PROTECTION} in the Kustomization's source, and let it reconcile.`,
      'Remove them from that source, and let it reconcile again.',
    ],
  };
}

function controller(kind: string): Owner {
  return {
    title: `the operator behind a ${quoted(kind)}`,
    steps: [
      'Tell the operator to stop managing them, or it will undo your changes. If it cannot, remove them from the platform.',
      'Remove metadata.ownerReferences from each in the cluster, or Kubernetes deletes them with their owner.',
    ],
  };
}

export const KUBECTL: Owner = {
  title: 'kubectl apply',
  steps: [
    'Delete the old files, and never run "kubectl delete -f" on them.',
    'If a script runs "kubectl apply --prune", take the objects out of its selector first.',
  ],
};

export const UNKNOWN: Owner = {
  title: 'an owner that the input does not show',
  steps: [
    `If a tool applies them, first annotate each in its source, and let it apply that: ${ARGO_PROTECTION} for Argo CD, ${FLUX_PROTECTION} for Flux, "helm.sh/resource-policy: keep" for Helm.`,
    'Remove them from that source, and never run "kubectl delete -f" on it.',
  ],
};
