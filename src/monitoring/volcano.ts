import type { Cluster } from '../cluster/cluster';
import { isBelow } from '../text/version';
import { schedulersOf } from '../volcano/scheduler';
import type { DriverMonitoring } from './alert';
import { serviceMonitor } from './service-monitor';

/** The release that added the queues' metrics for scalar resources (`pkg/scheduler/metrics/queue.go`). */
export const FIRST_WITH_METRICS = '1.12.0';

export function volcanoState(cluster: Cluster): 'absent' | 'too old' | 'watched' {
  const declared = cluster.platform?.props.volcano;
  const [scheduler] = schedulersOf(cluster);
  if (!declared && !scheduler) return 'absent';
  return isBelow(declared?.version ?? scheduler?.version, FIRST_WITH_METRICS) ? 'too old' : 'watched';
}

export function volcanoMonitoring(): DriverMonitoring {
  return {
    // The Service in `installer/helm/chart/volcano/templates/scheduler.yaml` has this label under any release name.
    monitors: [serviceMonitor('volcano-scheduler-storage', { app: 'volcano-scheduler' })],
    alerts: [
      {
        name: 'VolcanoWaitsForVolumeResource',
        // What a queue can get is "deserved" under the proportion plugin, and "real capacity" under the capacity plugin.
        expr: [
          'max by (queue_name, resource) (volcano_queue_request_scalar_resources{resource=~"attachable-volumes-csi-.*"}) > 0',
          'unless on (queue_name, resource) volcano_queue_deserved_scalar_resources > 0',
          'unless on (queue_name, resource) volcano_queue_real_capacity_scalar_resources > 0',
        ].join('\n'),
        for: '10m',
        severity: 'critical',
        summary:
          'Pods in the Volcano queue {{ $labels.queue_name }} wait for {{ $labels.resource }}, which no node offers.',
        action:
          "If that provisioner is not a CSI driver, add it to the scheduler's --ignored-provisioners. If it is one, start its node plugin, so that CSINode objects list it.",
      },
    ],
  };
}
