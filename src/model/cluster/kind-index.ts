import type { Kind } from '../../kubernetes/kind';
import { nameOf, textOf, type KubeObject } from '../../kubernetes/object';

/** The objects of one kind in a cluster. */
export class KindIndex {
  readonly valid: readonly KubeObject[];
  private byName?: ReadonlyMap<string, KubeObject | undefined>;

  /** `conformed` has undefined in the place of an object of the wrong shape: it exists, but cannot be read. */
  constructor(
    private readonly scope: Kind['scope'],
    private readonly written: readonly KubeObject[],
    private readonly conformed: readonly (KubeObject | undefined)[],
  ) {
    this.valid = conformed.filter((object) => object !== undefined);
  }

  get(name: string, namespace?: string): KubeObject | undefined {
    return this.names().get(this.keyFor(name, namespace));
  }

  has(name: string, namespace?: string): boolean {
    return this.names().has(this.keyFor(name, namespace));
  }

  // An object written without a namespace lands in whichever one it is applied to.
  private keyFor(name: string, namespace = ''): string {
    if (this.scope === 'Cluster') return name;
    const exact = `${namespace}/${name}`;
    return this.names().has(exact) ? exact : `${namespace === '' ? 'default' : ''}/${name}`;
  }

  private names(): ReadonlyMap<string, KubeObject | undefined> {
    return (this.byName ??= new Map(
      this.written.map((object, at) => [
        this.scope === 'Cluster' ? nameOf(object) : `${textOf(object.metadata.namespace)}/${nameOf(object)}`,
        this.conformed[at],
      ]),
    ));
  }
}
