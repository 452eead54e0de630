import type { IDelivery } from '../manifests/target';
import type { Layout } from './fleet';
import { kubectlLayout } from './kubectl';

const layouts = new WeakMap<IDelivery, Layout>();

export function layoutOf(delivery: IDelivery): Layout {
  const layout = layouts.get(delivery);
  if (!layout) throw new Error('A delivery must come from Delivery.kubectl(), Delivery.flux() or Delivery.argoCd().');
  return layout;
}

/**
 * How a fleet's files reach its clusters. It decides what is written beside the objects.
 */
export class Delivery implements IDelivery {
  /**
   * Staged folders, and for each cluster an `apply.sh` that applies them in order. Nothing is ever deleted.
   */
  public static kubectl(): Delivery {
    return Delivery.of('kubectl', kubectlLayout);
  }

  private static of(tool: string, layout: Layout): Delivery {
    const delivery = new Delivery(tool);
    layouts.set(delivery, layout);
    return delivery;
  }

  /**
   * The tool that applies the files: `kubectl`, `flux` or `argocd`.
   */
  public readonly tool: string;

  private constructor(tool: string) {
    this.tool = tool;
  }
}
