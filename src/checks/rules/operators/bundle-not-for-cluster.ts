import { misfitsOf } from '../../../inputs/olm/bundle-fit';
import { sitedExtensionsIn } from '../../../views/operators/extensions';
import { bundleToInstall } from '../../../views/operators/lookups';
import { type IRule, Severity } from '../../rule';

export const bundleNotForCluster: IRule = {
  id: 'bundle-not-for-cluster',
  severity: Severity.WARNING,
  summary: "An extension's bundle is meant for its cluster's OpenShift release and Kubernetes version.",
  check: (manifests) =>
    sitedExtensionsIn(manifests).flatMap((extension) => {
      const { object, fieldOf, release } = extension;
      const bundle = bundleToInstall(extension);
      if (!bundle) return [];
      return misfitsOf(bundle, release, object.target.kubernetesVersion).map((misfit) => ({
        object,
        field: fieldOf('version'),
        message: `${bundle.name} ${misfit}.`,
        fix: 'Use a version of the operator that is meant for this cluster.',
      }));
    }),
};
