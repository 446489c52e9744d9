import type { Operator } from '../model/operator';
import type { OperatorSettings } from '../model/operator-settings';
import { cloudNativePg } from '../operators/cloudnative-pg';
import { crunchyPostgres } from '../operators/crunchy-postgres';
import { zalandoPostgres } from '../operators/zalando-postgres';
import { strimzi } from '../operators/strimzi';
import { elastic } from '../operators/elastic';
import { prometheus } from '../operators/prometheus';
import { grafana } from '../operators/grafana';
import { rabbitMq } from '../operators/rabbitmq';
import { mariaDb } from '../operators/mariadb';
import { opstreeRedis } from '../operators/opstree-redis';
import { minio } from '../operators/minio';
import { argoWorkflows } from '../operators/argo-workflows';
import { jobSet } from '../operators/jobset';
import { kubeflow } from '../operators/kubeflow';
import { kubeVirt } from '../operators/kubevirt';
import { leaderWorkerSet } from '../operators/leader-worker-set';
import { openShiftMonitoring } from '../operators/openshift-monitoring';
import { ray } from '../operators/ray';
import { rook } from '../operators/rook';
import { spark } from '../operators/spark';
import { tekton } from '../operators/tekton';
import { volSync } from '../operators/volsync';

export const OPERATOR_SETTINGS: readonly OperatorSettings[] = openShiftMonitoring;

/** The operators whose kinds are described. */
export const OPERATORS: readonly Operator[] = [
  cloudNativePg,
  crunchyPostgres,
  zalandoPostgres,
  strimzi,
  elastic,
  prometheus,
  grafana,
  rabbitMq,
  mariaDb,
  opstreeRedis,
  minio,
  argoWorkflows,
  jobSet,
  kubeflow,
  kubeVirt,
  leaderWorkerSet,
  ray,
  rook,
  spark,
  tekton,
  volSync,
];
