import type { ApiObject } from 'cdk8s';
import * as catalogd from '../../../imports/catalogd_v1alpha1';
import * as olm from '../../../imports/olm_v1alpha1';
import { noteProblems } from '../../core/prop-problems';
import { orMoveTo, type Release } from '../../inputs/olm/releases';
import type { Renderer } from './renderer';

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
    return noting(extension, site.release, [
      ['a second channel', channels[1]],
      ['catalogLabels', spec.catalogLabels],
      ['watchNamespace', spec.watchNamespace, (release) => release.watchNamespace],
      ['deploymentConfig', spec.deploymentConfig, (release) => release.deploymentConfig],
    ]);
  },

  catalog(scope, { release, metadata, image, pollMinutes, priority }) {
    const pollInterval = pollMinutes === undefined ? undefined : `${pollMinutes}m`;
    const catalog = new catalogd.ClusterCatalog(scope, 'catalog', {
      metadata,
      spec: { source: { type: catalogd.SourceType.IMAGE, image: { ref: image, pollInterval } } },
    });
    return noting(catalog, release, [['priority', priority]]);
  },
};

/** A prop without a field here: its name, its value, and the releases that have one, where not all with v1 do. */
type Unwritten = readonly [prop: string, value: unknown, availableIn?: (release: Release) => unknown];

function noting(object: ApiObject, release: Release, props: readonly Unwritten[]): ApiObject {
  const given = props.filter(([, value]) => value !== undefined);
  noteProblems(
    object,
    given.map(([prop, , availableIn = ({ api }: Release) => api === 'v1']) => ({
      rule: 'unsupported-prop',
      field: '',
      message: `${release.label} serves v1alpha1, which has no field for ${prop}.`,
      fix: `Leave it out${orMoveTo(release, availableIn)}.`,
    })),
  );
  return object;
}
