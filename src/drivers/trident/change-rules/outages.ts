import ipaddr from 'ipaddr.js';
import type { ChangeRule } from '../../../model/rules/change-rule';
import { isCidr } from '../../../formats/props/network-fields';
import { listed, quoted } from '../../../text/phrases';
import { fieldIn } from '../backend/read';
import { ALL_ADDRESSES, editedBackends, markUnderstood } from './edited-backends';

// Edits that Trident accepts, although the volumes that exist cannot follow them.

const COMMON = 'NetApp/trident storage_drivers/ontap/ontap_common.go';

const svmChanged: ChangeRule = {
  id: 'trident/svm-changed',
  severity: 'error',
  symptom: 'Pods on existing volumes cannot start, and resizes and snapshots fail with "not found".',
  cause: 'Trident accepts another svm, and then looks there for volumes that are on the old one.',
  fix: 'Add a backend for the other SVM.',
  source: 'NetApp/trident storage_drivers/ontap/ontap_nas.go (GetUpdateType)',
  check(transition, report) {
    for (const { old, now } of editedBackends(transition)) {
      const [was, is] = [old.config.svm, now.config.svm];
      if (was === is) continue;
      markUnderstood(transition, now, 'svm');
      if (was === undefined || is === undefined) {
        report.problem({
          object: now.object,
          field: fieldIn(now, 'svm'),
          severity: 'warning',
          effect: 'unknown',
          message: `One side leaves svm to the management LIF, which may belong to ${quoted(was ?? is ?? '')} or to another SVM.`,
          existingVolumes: 'If it is another, they can no longer be attached, grown, snapshotted or deleted.',
          fix: 'check which SVM owns the management LIF.',
        });
        continue;
      }
      report.problem({
        object: now.object,
        field: fieldIn(now, 'svm'),
        effect: 'data-at-risk',
        message: `The SVM changes from ${quoted(was)} to ${quoted(is)}. Trident accepts that, and then cannot find the volumes that it has made.`,
        existingVolumes:
          'Their data stays on the old SVM, but they can no longer be attached, grown, snapshotted or deleted.',
        fix: 'undo this edit, and add a second backend for the new SVM.',
        steps: [
          'Undo this edit, and add a backend with a new name for the new SVM.',
          'Set userState: suspended on the old backend, and move its data to new claims.',
          'If the SVM was only renamed, or has failed over with its volumes, waive this rule instead.',
        ],
      });
    }
  },
};

const autoExportOff: ChangeRule = {
  id: 'trident/auto-export-turned-off',
  severity: 'error',
  symptom: 'Mounts fail with "access denied by server" once pods move to other nodes.',
  cause: 'Existing volumes keep the export policies that Trident made, and it no longer adds nodes to them.',
  fix: 'Keep autoExportPolicy on, or give every volume a policy of your own first.',
  source: COMMON,
  check(transition, report) {
    for (const { old, now } of editedBackends(transition)) {
      if (old.protocol !== 'nfs' || !old.config.autoExportPolicy || now.config.autoExportPolicy) continue;
      markUnderstood(transition, now, 'autoExportPolicy', 'autoExportCIDRs');
      report.problem({
        object: now.object,
        field: fieldIn(now, 'autoExportPolicy'),
        effect: 'data-at-risk',
        message: 'autoExportPolicy is turned off, so Trident stops adding nodes to the export policies that it made.',
        existingVolumes: 'They keep those policies, and cannot be mounted on any node that is not in them already.',
        fix: 'keep autoExportPolicy on, or first move every volume to an export policy of your own.',
        steps: [
          'Create an export policy on the SVM that admits every node, and name it in defaults.exportPolicy.',
          'Turn autoExportPolicy off, with a waiver, and at once set that policy on each existing volume in ONTAP.',
        ],
      });
    }
  },
};

const cidrsNarrowed: ChangeRule = {
  id: 'trident/export-cidrs-narrowed',
  severity: 'warning',
  symptom: 'Mounts hang or are denied on some nodes.',
  cause: 'Only node addresses inside autoExportCIDRs are put in export policies.',
  fix: "Check that every node's storage address is inside the new networks.",
  source: COMMON,
  check(transition, report) {
    for (const { old, now } of editedBackends(transition)) {
      if (!old.config.autoExportPolicy || !now.config.autoExportPolicy) continue;
      markUnderstood(transition, now, 'autoExportCIDRs');
      const [was = [], is = []] = [old, now].map(({ config }) =>
        (config.autoExportCIDRs?.length ? config.autoExportCIDRs : ALL_ADDRESSES).filter(isCidr),
      );
      const lost = was.filter((network) => !isCovered(network, is));
      if (lost.length === 0) continue;
      report.problem({
        object: now.object,
        field: fieldIn(now, 'autoExportCIDRs'),
        effect: 'data-at-risk',
        message: `autoExportCIDRs no longer covers all of ${listed(lost, 'and', 4)}. A node whose address falls outside loses access.`,
        existingVolumes: 'They cannot be mounted on such a node, and mounts that it has may hang.',
        fix: "check that each node's storage address is inside the new networks (kubectl get tridentnodes -A -o yaml).",
      });
    }
  },
};

/** Whether several networks together hold every address of one. */
function isCovered(network: string, networks: readonly string[]): boolean {
  const { bits, start, end } = rangeOf(network);
  const ranges = networks.map(rangeOf).filter((range) => range.bits === bits);
  let reached = start;
  for (const range of ranges.sort((a, b) => Number(a.start - b.start))) {
    if (range.start <= reached && range.end > reached) reached = range.end;
  }
  return reached >= end;
}

function rangeOf(network: string): { bits: number; start: bigint; end: bigint } {
  const [address, prefix] = ipaddr.parseCIDR(network);
  const bytes = address.toByteArray();
  const size = 1n << BigInt(bytes.length * 8 - prefix);
  const start = (bytes.reduce((sum, byte) => sum * 256n + BigInt(byte), 0n) / size) * size;
  return { bits: bytes.length * 8, start, end: start + size };
}

const pathChanged: ChangeRule = {
  id: 'trident/connection-changed',
  severity: 'warning',
  symptom: 'Mounts hang, or the backend goes offline, after an edit that Trident accepted.',
  cause:
    'A LIF, the protocol or CHAP changed. Mounted volumes keep the old path, and nothing checks that the new one leads to them.',
  fix: 'Keep the old path working until every pod has restarted.',
  source: 'NetApp/trident core/orchestrator_core.go (updateBackendByBackendUUID)',
  check(transition, report) {
    for (const { old, now } of editedBackends(transition)) {
      if (!old.traits || old.driver !== now.driver) continue;
      const nas = old.traits.family === 'nas';
      const moved = (field: string, message: string, existingVolumes: string, fix: string): void => {
        markUnderstood(transition, now, field);
        report.problem({
          object: now.object,
          field: fieldIn(now, field),
          effect: 'data-at-risk',
          message,
          existingVolumes,
          fix,
        });
      };
      const move = (key: 'managementLIF' | 'dataLIF'): string => {
        const [was, is] = [old, now].map(({ config }) =>
          config[key] ? quoted(config[key]) : 'one that Trident finds',
        );
        return `${key} changes from ${was} to ${is}.`;
      };

      if (old.config.managementLIF !== now.config.managementLIF) {
        moved(
          'managementLIF',
          move('managementLIF'),
          'They stay mounted, but cannot be attached anywhere else unless the new address leads to the same SVM.',
          'check that the new address is a management LIF of the same SVM, and that Trident can reach it.',
        );
      }
      if (nas && old.config.dataLIF !== now.config.dataLIF) {
        moved(
          'dataLIF',
          move('dataLIF'),
          'Those that are mounted keep using the old address, and hang if it goes away.',
          'keep the old LIF up until every pod on this backend has restarted.',
        );
      }
      if (old.protocol !== now.protocol && ![old.protocol, now.protocol].includes('nvme')) {
        moved(
          nas ? 'nasType' : 'sanType',
          `The protocol changes from ${old.protocol} to ${now.protocol}.`,
          'They were made for the old protocol, and may fail to attach.',
          'add a backend for the new protocol instead.',
        );
      }
      if (!nas && !old.config.useCHAP !== !now.config.useCHAP) {
        moved(
          'useCHAP',
          `CHAP is turned ${now.config.useCHAP ? 'on' : 'off'}.`,
          'Sessions that are logged in go on, but may fail to log in again.',
          'make the change in a maintenance window, and attach every volume again.',
        );
      }
    }
  },
};

export const outageChangeRules = [svmChanged, autoExportOff, cidrsNarrowed, pathChanged];
