import { cnisOf } from '../../../views/addons/cni';
import { installed } from '../../../views/addons/installed';
import { runsKubeProxy } from '../../../views/addons/kube-proxy';
import { type IRule, Severity } from '../../rule';

export const noCni: IRule = {
  id: 'no-cni',
  severity: Severity.WARNING,
  summary: 'A cluster needs a CNI before any of its nodes is ready.',
  check: (manifests) =>
    installed(manifests)
      .filter(({ cluster, hasUnknownAddon }) => cluster.infrastructure && !hasUnknownAddon)
      .filter(({ cluster }) => cnisOf(manifests, cluster).length === 0)
      .map((on) => ({
        object: on.cluster.object,
        message: `Nothing here installs a CNI on this cluster, and its nodes stay NotReady until something does.${
          runsKubeProxy(on) ? '' : ' It has no kube-proxy either, so the CNI must replace that.'
        }`,
        fix: "Add one with addAddon('cni', ...) or a ClusterResourceSet, or suppress no-cni if it comes another way.",
      })),
};
