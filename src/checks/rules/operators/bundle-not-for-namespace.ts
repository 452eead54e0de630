import { strayReferencesOf } from '../../../inputs/olm/bundle-fit';
import { listed } from '../../../support/wording';
import { sitedExtensionsIn } from '../../../views/operators/extensions';
import { bundleToInstall } from '../../../views/operators/lookups';
import { type IRule, Severity } from '../../rule';
import { MOVING_DELETES_DATA } from './avoidable-power';

export const bundleNotForNamespace: IRule = {
  id: 'bundle-not-for-namespace',
  severity: Severity.WARNING,
  summary: "An extension's bundle looks for its own accounts and Services in the namespace that it is installed in.",
  check: (manifests) =>
    sitedExtensionsIn(manifests).flatMap((extension) => {
      const { object, fieldOf, namespace } = extension;
      const bundle = bundleToInstall(extension);
      const stray = bundle ? strayReferencesOf(bundle, extension) : [];
      if (!bundle || stray.length === 0) return [];
      const meant = listed([...new Set(stray.map((each) => each.namespace))], 3, 'or');
      return {
        object,
        field: fieldOf('namespace'),
        message: `${bundle.name} is written for the namespace ${meant}: ${listed([...new Set(stray.map(({ what }) => what))], 2)}. OLM does not change that, so that has no effect in ${namespace}.`,
        fix: `Set installNamespace to ${meant}. ${MOVING_DELETES_DATA}`,
      };
    }),
};
