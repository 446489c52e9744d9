import type { Operator, OperatorKind, Path, PodField, PodSource, Unfollowed } from '../model/operator';

const INHERITED: readonly PodField[] = ['schedulerName', 'nodeSelector', 'affinity', 'tolerations', 'securityContext'];

/** The fields that make a template run a pod, and where each has its containers. */
const CONTAINERS: Readonly<Record<string, readonly Path[]>> = {
  container: ['.container'],
  script: ['.script'],
  containerSet: ['.containerSet', '.containerSet.containers.*'],
};

/** What a podSpecPatch may set that bears on storage. */
const PLACEMENT = ['schedulerName', 'nodeSelector', 'affinity', 'tolerations'];
const PATCHED = [...PLACEMENT, 'volumes', 'volumeMounts'];

function unfollowedIn(spec: string): Unfollowed[] {
  const patches = [`${spec}.podSpecPatch`, `${spec}.templates.*.podSpecPatch`];
  const references = [
    `${spec}.workflowTemplateRef`,
    `${spec}.templates.*.steps.*.*.templateRef`,
    `${spec}.templates.*.dag.tasks.*.templateRef`,
  ];
  const claims = [`${spec}.volumeClaimTemplates`, `${spec}.volumes.*.persistentVolumeClaim`];
  return [
    ...patches.map((at) => ({ at, words: PATCHED, effect: "may change its pods' volumes or placement" })),
    ...references.flatMap((at) =>
      claims.map((path) => ({ at, when: [{ path }], effect: 'runs pods that may mount its claims' })),
    ),
  ];
}

function workflow(kind: string, spec: string): OperatorKind {
  const pods = Object.entries(CONTAINERS).map(([type, containers]): PodSource => ({
    at: `${spec}.templates.*`,
    when: [
      { path: `.${type}` },
      ...['.podSpecPatch', `${spec}.podSpecPatch`].map((path) => ({ path, without: PLACEMENT })),
    ],
    fields: {
      ...Object.fromEntries(INHERITED.map((field) => [field, [`.${field}`, `${spec}.${field}`]])),
      volumes: ['.volumes', `${spec}.volumes`],
    },
    mounted: [...containers, '.initContainers.*', '.sidecars.*'].map((each) => `${each}.volumeMounts.*.name`),
    takeTurns: true,
  }));
  return {
    group: 'argoproj.io',
    kind,
    claims: [
      {
        role: 'workflow',
        at: `${spec}.volumeClaimTemplates.*`,
        template: '.',
        volume: '{.metadata.name}',
        onlyIfMounted: true,
        scratch: true,
      },
    ],
    pods,
    unfollowed: unfollowedIn(spec),
  };
}

export const argoWorkflows: Operator = {
  title: 'Argo Workflows',
  source: 'argoproj/argo-workflows workflow/controller/operator.go, workflow/controller/workflowpod.go',
  kinds: [
    workflow('Workflow', 'spec'),
    workflow('WorkflowTemplate', 'spec'),
    workflow('ClusterWorkflowTemplate', 'spec'),
    workflow('CronWorkflow', 'spec.workflowSpec'),
  ],
};
