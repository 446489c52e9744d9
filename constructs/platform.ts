import { Chart } from 'cdk8s';
import type { Construct } from 'constructs';
import { z } from 'zod';
import type { Driver } from '../src/model/driver';
import { driversWith } from '../src/registry/drivers';
import { outsideDriver } from '../src/registry/outside-driver';
import { platformProps, withSectionsOf } from '../src/registry/platform-props';
import { renderAttributeClass } from '../src/model/tiers/attribute-classes';
import { renderSnapshotClass } from '../src/model/tiers/snapshot-class';
import { formatFinding, formatFindings, formatUnchecked } from '../src/commands/reports/text';
import { FindingsError, hasErrors } from '../src/commands/reports/findings-error';
import { PropsError, validated } from '../src/formats/props/validate';
import { Inventory, pathOf } from './inventory';
import { safeguardPlainApp } from './plain-app';
import type { PlatformProps } from './props';
import { withSizesAsText } from './sizes';
import { Synthesis } from './synthesis';

export interface StoragePlatformProps extends PlatformProps {
  /** Descriptions of drivers that this package does not know. They stand equal to the built-in ones. */
  readonly drivers?: readonly Driver[];
}

const outsideDrivers = z.array(outsideDriver).optional();
const constructProps = platformProps.extend({ drivers: outsideDrivers });

/** The chart that holds a cluster's tiers. It judges everything in the app, and keeps Volcano's ignore list in step. */
export class StoragePlatform extends Chart {
  private readonly printed = new Set<string>();

  constructor(scope: Construct, id: string, props: StoragePlatformProps = {}) {
    const place = pathOf(scope, id);
    const schema = withSectionsOf(
      constructProps,
      outsideDrivers.safeParse(props?.drivers).success ? props?.drivers : [],
    );
    const { drivers, ...valid } = validated(schema, withSizesAsText(schema, props), place);
    const other = Synthesis.of(scope);
    if (other) {
      const message = `the app already has the platform ${other.platform.node.path}. An app is one cluster: give each cluster a StorageApp, and pass them to synthFleet`;
      throw new PropsError(place, message);
    }
    super(scope, id, { labels: valid.labels });

    // The originals, since parsing copies an object and would drop the methods of a class instance.
    const inventory = new Inventory(this, valid, driversWith(drivers && props.drivers));
    safeguardPlainApp(this, Synthesis.attach(inventory));
    for (const [name, each] of Object.entries(valid.snapshotClasses ?? {}))
      inventory.emit(this, renderSnapshotClass(name, each));
    for (const [name, each] of Object.entries(valid.attributeClasses ?? {}))
      inventory.emit(this, renderAttributeClass(name, each, valid.kubernetes?.version));
    this.node.addValidation({ validate: () => this.judgeUnderPlainApp() });
  }

  /** What Volcano's `--ignored-provisioners` must hold, for every StorageClass that is in the app so far. */
  get ignoredProvisioners(): string[] {
    return Synthesis.of(this)?.ignoreList() ?? [];
  }

  // cdk8s has no hook before synthesis, and runs validations once per chart and once more.
  private judgeUnderPlainApp(): string[] {
    const synthesis = Synthesis.of(this);
    if (!synthesis || synthesis.managed) return [];
    const { findings, unproved } = synthesis.run();
    if (hasErrors(findings)) return [new FindingsError(findings).message];
    const fresh = findings.filter((finding) => !this.printed.has(formatFinding(finding)));
    for (const finding of fresh) this.printed.add(formatFinding(finding));
    if (fresh.length > 0) process.stderr.write(`${formatFindings(fresh)}\n`);
    const doubts = formatUnchecked(unproved);
    if (doubts && !this.printed.has(doubts)) process.stderr.write(doubts);
    this.printed.add(doubts);
    return [];
  }
}
