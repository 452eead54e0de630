import type { ApiObject } from 'cdk8s';
import { nameByContent } from '../core/content-name';
import { KubeObject } from '../core/kube-object';
import { claimApp, isOurs } from '../core/one-copy';
import { UserError } from '../support/user-error';

/**
 * Names a template that is an L1 as a stack names its own, so that an edit replaces its machines.
 */
export class TemplateName {
  /**
   * Keeps a template's name until its spec changes, and from then on ends it in the spec's hash. Refer to the template
   * by its `name`, after its last patch.
   *
   * @param template an L1 of this library, such as a `KubeadmConfigTemplate`
   * @param specHash the hash of the spec that runs under the present name, as `adopt` writes it
   */
  public static pin(template: ApiObject, specHash: string): void {
    claimApp(template);
    if (!isOurs(template, KubeObject)) {
      throw new UserError(`${template.node.path}: only an L1 of this library can take its name from its spec.`);
    }
    nameByContent(template as KubeObject, { pin: { name: template.name, specHash } });
  }

  private constructor() {}
}
