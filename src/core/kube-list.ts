import type { Construct } from 'constructs';
import type { JsonObject } from '../support/json';
import { type KindShape, KubeObject, type KubeObjectProps, manifestOf } from './kube-object';
import { resolved } from './resolved';
import { toWire } from './wire-json';

/** The props of any List L1. */
export interface KubeListProps {
  readonly metadata?: object;
  readonly items: readonly KubeObjectProps[];
}

/**
 * The base of every List L1. A List has no name of its own; its items take the chart's namespace and labels.
 *
 * @internal
 */
export class KubeList extends KubeObject {
  private readonly itemShape: KindShape;
  private readonly list: KubeListProps;

  constructor(scope: Construct, id: string, itemShape: KindShape, props: KubeListProps) {
    super(scope, id, { apiVersion: itemShape.apiVersion, kind: `${itemShape.kind}List`, namespaced: false }, {});
    this.itemShape = itemShape;
    this.list = props;
  }

  /** @internal */
  protected override _unpatched(): JsonObject {
    const list = resolved(this, this.list);
    const items = list.items.map(({ metadata, ...body }) => {
      const labels = { ...this.chart.labels, ...metadata?.labels };
      const namespace = metadata?.namespace ?? (this.itemShape.namespaced ? this.chart.namespace : undefined);
      return manifestOf(this.itemShape, {
        ...body,
        metadata: { ...metadata, namespace, labels: Object.keys(labels).length > 0 ? labels : undefined },
      });
    });
    return { apiVersion: this.apiVersion, kind: this.kind, metadata: toWire(list.metadata ?? {}), items };
  }
}
