import type { IConstruct } from 'constructs';
import { claimApp } from '../core/one-copy';
import { type Target, targetOf } from '../manifests/target';
import { UserError } from '../support/user-error';
import { AddonChart } from './addons/addon-chart';

/**
 * Tells a construct which cluster it is on.
 */
export class Targets {
  /**
   * The cluster that a construct's objects are applied to, as far as the app has declared it by now. Under a stack's
   * `workload` that is the stack's cluster. For the stack itself it is the management cluster.
   */
  public static of(construct: IConstruct): Target {
    if (!construct?.node) throw new UserError('Targets.of() takes a construct.');
    if (construct.node.scopes.some((scope) => scope instanceof AddonChart)) {
      throw new UserError(
        `${construct.node.path}: an AddonChart can serve any number of clusters, so it has no target. Ask the stack's workload.`,
      );
    }
    claimApp(construct);
    const { name, kubernetesVersion, olm } = targetOf(construct);
    return {
      name,
      ...(kubernetesVersion && { kubernetesVersion: kubernetesVersion.replace(/^v/, '') }),
      ...(olm && { olm }),
    };
  }

  private constructor() {}
}
