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
   *
   * Each stage waits until the one before it is healthy. A Cluster is healthy when it is `Available` and not
   * `RollingOut`, or `Ready` before Cluster API 1.11. Where another cluster depends on it, its control plane and pools
   * must also have all their replicas ready and up to date. An operator must be `Installed` for its current spec, and a
   * catalog `Serving`. A workload does not wait for its cluster if it may bring the network: it holds a `hostNetwork`
   * Pod, a HelmRelease or a custom resource of an addon.
   *
   * An object that holds `${` gets `kustomize.toolkit.fluxcd.io/substitute: disabled`, unless it sets that annotation
   * itself. One that names no namespace goes to `default`.
   */
  public static flux(options: FluxOptions): Delivery {
    return Delivery.of('flux', fluxLayout(fluxSettings(options)));
  }

  /**
   * A project, and an Argo CD Application for each folder, with sync waves for its stages. A cluster that shares this
   * delivery with its management cluster is reached from there, by name. Any other runs Argo CD itself.
   *
   * The last wave is 0. Argo CD waits for ever on an unhealthy wave, so what may need a later stage is applied later. A
   * LoadBalancer Service, an Ingress, a claim or an autoscaler goes with the first object that needs it, or else last.
   * A workload goes last too, unless something depends on a workload of its namespace, or it is a DaemonSet or has
   * `hostNetwork` or a ClusterRoleBinding. An object's own `sync-wave` is kept, and lowered where needed to stay ahead
   * of later stages. A Helm hook's wave is its weight.
   */
  public static argoCd(options: ArgoCdOptions): Delivery {
    return Delivery.of('argocd', argoCdLayout(argoCdSettings(options)));
  }

  /**
   * Lets Flux or Argo CD delete an object, or all that are in a chart or another scope, once they leave the tree. Push
   * this first, and remove them in a later commit. On a stack, a pool or an operator it means what their `allowPrune`
   * does. A Namespace or a CRD stays guarded while the program has a guarded object that would go with it.
   *
   * It does not free the stacks below a scope. Giving an object the annotation `kustomize.toolkit.fluxcd.io/prune:
   * enabled` frees it too.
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
