import { isSopsEncrypted } from '../../../inputs/encrypted-secret';
import { isBuiltInGroup } from '../../../kubernetes/kind-catalog';
import { groupOf } from '../../../kubernetes/kinds';
import type { Manifest } from '../../../manifests/manifest';
import { deliveryOf } from '../../../manifests/target';
import { type IRule, Severity } from '../../rule';

export const sopsUnderArgoCd: IRule = {
  id: 'sops-under-argo-cd',
  severity: Severity.ERROR,
  summary: 'A tree for Argo CD holds no SOPS-encrypted Secret, since nothing would decrypt it.',
  check: (manifests) =>
    manifests.objects.filter(staysEncrypted).map((object) => ({
      object,
      message:
        'Argo CD cannot decrypt SOPS files, and runs no plugin on a folder of plain manifests. It would apply the encrypted text.',
      fix: 'Use an ExternalSecret or a SealedSecret, create it by hand, or deliver to this cluster with Flux or kubectl.',
    })),
};

/** A custom resource, such as a SopsSecret, may be decrypted on the cluster by its operator. */
function staysEncrypted({ json, apiVersion, target, _source: { construct } }: Manifest): boolean {
  if (!construct || !isSopsEncrypted(json) || !isBuiltInGroup(groupOf(apiVersion))) return false;
  return deliveryOf(construct.node.root, target.name)?.tool === 'argocd';
}
