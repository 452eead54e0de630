import * as olm from '../../../imports/olm_v1';
import { WATCH_ANNOTATION } from '../../inputs/olm/releases';
import { CATALOG_NAME_LABEL } from '../../manifests/canonical/olm';
import type { ExtensionSpec, Renderer } from './renderer';

export const v1: Renderer = {
  extension(scope, spec) {
    const { name, site, accountName, deploymentConfig } = spec;
    const annotated = site.release.watchNamespace === 'annotation' ? site.watchNamespace : undefined;
    const watchNamespace = annotated ? undefined : site.watchNamespace;
    const inline = watchNamespace || deploymentConfig ? { watchNamespace, deploymentConfig } : undefined;
    const unchecked = { preflight: { crdUpgradeSafety: { enforcement: olm.CrdUpgradeSafetyEnforcement.NONE } } };
    return new olm.ClusterExtension(scope, 'extension', {
      metadata: { name, annotations: annotated ? { [WATCH_ANNOTATION]: annotated } : undefined },
      spec: {
        namespace: site.namespace,
        serviceAccount: accountName === undefined ? undefined : { name: accountName },
        source: { sourceType: olm.SourceType.CATALOG, catalog: catalogFilter(spec) },
        config: inline && { configType: olm.ConfigType.INLINE, inline },
        install: spec.crdUpgradeSafety === false ? unchecked : undefined,
      },
    });
  },

  catalog: (scope, { metadata, image, pollMinutes, priority }) =>
    new olm.ClusterCatalog(scope, 'catalog', {
      metadata,
      spec: {
        priority,
        source: { type: olm.CatalogSourceType.IMAGE, image: { ref: image, pollIntervalMinutes: pollMinutes } },
      },
    }),
};

function catalogFilter(spec: ExtensionSpec): olm.CatalogFilter {
  const { packageName, version, channels, catalog, catalogLabels, selfCertified } = spec;
  const matchLabels = { ...catalogLabels, ...(catalog && { [CATALOG_NAME_LABEL]: catalog.name }) };
  return {
    packageName,
    version,
    channels: channels?.length ? channels : undefined,
    selector: Object.keys(matchLabels).length > 0 ? { matchLabels } : undefined,
    upgradeConstraintPolicy: selfCertified ? olm.UpgradeConstraintPolicy.SELF_CERTIFIED : undefined,
  };
}
