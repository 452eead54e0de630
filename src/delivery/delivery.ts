import { Construct, type IConstruct } from 'constructs';
import { pruneAllowed } from '../core/notes';
import { isOurs } from '../core/one-copy';
import { shape } from '../core/prop-shape';
import type { IDelivery } from '../manifests/target';
import { UserError } from '../support/user-error';
import { argoCdLayout } from './argo-cd/layout';
import { type ArgoCdOptions, argoCdSettings } from './argo-cd/options';
import type { Layout } from './fleet';
import { fluxLayout } from './flux/layout';
import { type FluxOptions, fluxSettings } from './flux/options';
import { kubectlLayout } from './kubectl';

const layouts = new WeakMap<IDelivery, Layout>();

export const deliveryShape = shape('a Delivery, such as Delivery.kubectl()', (value) => isOurs(value, Delivery));

export function layoutOf(delivery: IDelivery): Layout {
  const layout = isOurs(delivery, Delivery) && layouts.get(delivery);
  if (!layout)
    throw new UserError('A delivery must come from Delivery.kubectl(), Delivery.flux() or Delivery.argoCd().');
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

  /**
   * A source, and a Flux Kustomization for each stage. A cluster that shares this delivery with its management cluster
   * is reached from there, through its kubeconfig. Any other runs Flux itself.
   */
  public static flux(options: FluxOptions): Delivery {
    return Delivery.of('flux', fluxLayout(fluxSettings(options)));
  }

  /**
   * A project, and an Argo CD Application for each folder, with sync waves for its stages. A cluster that shares this
   * delivery with its management cluster is reached from there, by name. Any other runs Argo CD itself.
   */
  public static argoCd(options: ArgoCdOptions): Delivery {
    return Delivery.of('argocd', argoCdLayout(argoCdSettings(options)));
  }

  /**
   * Lets Flux or Argo CD delete an object, or all that are in a chart or another scope, once they leave the tree. Push
   * this first, and remove them in a later commit. On a stack, a pool or an operator it means what their `allowPrune`
   * does. A Namespace or a CRD stays guarded while the program has a guarded object that would go with it.
   */
  public static allowPrune(scope: IConstruct): void {
    if (!Construct.isConstruct(scope)) {
      throw new UserError('Delivery.allowPrune: expected a construct, such as an ApiObject or a Chart.');
    }
    pruneAllowed.attach(scope, true);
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
