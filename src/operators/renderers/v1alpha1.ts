import type { ApiObject } from 'cdk8s';
import * as catalogd from '../../../imports/catalogd_v1alpha1';
import * as olm from '../../../imports/olm_v1alpha1';
import { type UnwrittenProp, unwrittenProps } from '../../inputs/olm/notes';
import type { Release } from '../../inputs/olm/releases';
import type { Renderer } from './renderer';

const inV1 = ({ api }: Release): boolean => api === 'v1';

export const v1alpha1: Renderer = {
  extension(scope, spec) {
    const { name, site, packageName, version, channels = [], accountName = '' } = spec;
    const extension = new olm.ClusterExtension(scope, 'extension', {
      metadata: { name },
      spec: {
        installNamespace: site.namespace,
        serviceAccount: { name: accountName },
        packageName,
        version,
        channel: channels[0],
        upgradeConstraintPolicy: spec.selfCertified ? olm.UpgradeConstraintPolicy.IGNORE : undefined,
        preflight: spec.crdUpgradeSafety === false ? { crdUpgradeSafety: { disabled: true } } : undefined,
      },
    });
    return noting(extension, [
      [channels[1], { prop: 'more than one channel', availableIn: inV1 }],
      [spec.catalogLabels, { prop: 'catalogLabels', availableIn: inV1 }],
      [spec.watchNamespace, { prop: 'watchNamespace', availableIn: (release) => !!release.watchNamespace }],
      [spec.deploymentConfig, { prop: 'deploymentConfig', availableIn: (release) => release.deploymentConfig }],
    ]);
  },

  catalog(scope, { metadata, image, pollMinutes, priority }) {
    const pollInterval = pollMinutes === undefined ? undefined : `${pollMinutes}m`;
    const catalog = new catalogd.ClusterCatalog(scope, 'catalog', {
      metadata,
      spec: { source: { type: catalogd.SourceType.IMAGE, image: { ref: image, pollInterval } } },
    });
    return noting(catalog, [[priority, { prop: 'priority', availableIn: inV1 }]]);
  },
};

/** Leaves the props that were given, but have no field here, for a rule to report. */
function noting(object: ApiObject, props: readonly [value: unknown, prop: UnwrittenProp][]): ApiObject {
  unwrittenProps.attach(
    object,
    props.flatMap(([value, prop]) => (value === undefined ? [] : [prop])),
  );
  return object;
}
