import { declarationsOf } from '../../../manifests/target';
import { appOf, standInFor } from '../../app-settings';
import { type IRule, Severity } from '../../rule';

export const duplicateClusterName: IRule = {
  id: 'duplicate-cluster-name',
  severity: Severity.ERROR,
  summary: 'Each cluster of an app has its own name, which is also its folder.',
  check: (manifests) => {
    const root = appOf(manifests);
    return [...(root ? declarationsOf(root) : [])].flatMap(([name, [first, ...others]]) =>
      others.map(({ construct }) => ({
        object: standInFor(construct),
        message: `${first.construct.node.path} is also named ${name}. Their objects would overwrite each other.`,
        fix: 'Give one of them another id or clusterName.',
      })),
    );
  },
};
