import { GENERATED } from '../../../model/companion';
import type { EverestAddonProps } from '../section';
import { toHcl } from './hcl';
import { flavorOf } from '../addon/sizing';
import { statedValues } from '../addon/values';

/** A module of its own. It states only what the props do, and takes the rest from the template of that version. */
export function terraformModule(addon: EverestAddonProps): string {
  const { clusterId, ...others } = addon;
  const version = toHcl(addon.version);
  return `# ${GENERATED}

terraform {
  required_providers {
    huaweicloud = {
      source = "huaweicloud/huaweicloud"
    }
  }
}

variable "cluster_id" {
  description = "The ID of the CCE cluster."
  type        = string${clusterId === undefined ? '' : `\n  default     = ${toHcl(clusterId)}`}
}

data "huaweicloud_cce_addon_template" "everest" {
  cluster_id = var.cluster_id
  name       = "everest"
  version    = ${version}
}

locals {
  template = jsondecode(data.huaweicloud_cce_addon_template.everest.spec)

  custom = ${toHcl(statedValues(others), '  ')}

  flavor = ${toHcl(flavorOf(addon), '  ')}
}

# An update resets every value that it omits, so each set is merged over the template's defaults.
resource "huaweicloud_cce_addon" "everest" {
  cluster_id    = var.cluster_id
  template_name = "everest"
  version       = ${version}

  values {
    basic_json  = jsonencode(local.template.basic)
    custom_json = jsonencode(merge(local.template.parameters.custom, { cluster_id = var.cluster_id }, local.custom))
    flavor_json = jsonencode(merge(local.template.parameters.flavor1, local.flavor))
  }

  # Without the add-on, no volume of the cluster can be made or mounted.
  lifecycle {
    prevent_destroy = true
  }
}
`;
}
