// The kinds of OLM and of addons, and those of operators that many clusters run.
import { listedVersions } from '../../inputs/olm/version-range';
import * as kinds from '../../kubernetes/kinds';
import { EXTENSION_FIELDS } from '../../manifests/canonical/olm';
import { referencesOf, resolveReference } from '../../manifests/references';
import { listed } from '../../support/wording';
import { clustersSelectedBy } from '../../views/clusters';
import { type Extension, extensionOf } from '../../views/operators/extensions';
import { keyOf } from '../membership';
import { neighboursOf } from './pods';
import { type Decision, harmless, type KindRow, on, REFUSED, risky, SAFE, type Subject } from './row';

/** The extensions that run on a catalog's cluster before and after. */
function extensionsBeside({ object, comparison }: Subject): Extension[] {
  return neighboursOf(comparison.after, object)
    .filter((each) => each.groupKind === kinds.CLUSTER_EXTENSION && comparison.pairs.otherOf(each))
    .map(extensionOf);
}

const namesOf = (extensions: readonly Extension[]): string => listed(extensions.map(({ object }) => object.name));

function newContents(subject: Subject): Decision {
  const floating = extensionsBeside(subject).filter(({ range }) => !range || !listedVersions(range));
  return risky(
    'unchecked-upgrade',
    floating.length > 0 && `It may offer an upgrade to ${namesOf(floating)}, whose version is not pinned.`,
  );
}

function withdrawn(subject: Subject): Decision {
  const extensions = extensionsBeside(subject);
  return risky('still-needed', extensions.length > 0 && `The package of ${namesOf(extensions)} may come from it.`);
}

const CATALOG: KindRow = {
  added: newContents,
  removed: withdrawn,
  fields: [
    on('spec', 'source.image.pollIntervalMinutes', SAFE),
    on('spec', 'availabilityMode', (edit) => (edit.after === undefined ? newContents : withdrawn)(edit)),
    on('spec', 'priority source.image.ref', newContents),
  ],
};

const EXTENSION: KindRow = {
  added: SAFE,
  fields: [
    on('', EXTENSION_FIELDS.namespace, REFUSED),
    // From OLM 1.11 the account is optional, and may be set or cleared.
    on('spec', 'serviceAccount.name', ({ before, after }) =>
      before && after ? REFUSED : risky('broader-rbac', !after && 'OLM now installs it with its own rights.'),
    ),
    on('', EXTENSION_FIELDS.packageName, ({ object }) => (object.apiVersion.endsWith('/v1alpha1') ? SAFE : REFUSED)),
    on('', `${EXTENSION_FIELDS.policy} ${EXTENSION_FIELDS.crdSafety}`, ({ after }) =>
      risky('unchecked-upgrade', after !== undefined && 'OLM drops one of its checks for every later upgrade.'),
    ),
    // Which bundle OLM moves to is judged in `impacts/extensions`.
    on('spec', 'source.catalog', SAFE),
  ],
};

function selectsOnlyNew({ object, comparison }: Subject): boolean {
  const clusters = clustersSelectedBy(comparison.after, object);
  return clusters.length > 0 && clusters.every(({ name }) => comparison.isNewCluster(name));
}

/** What the parts of an addon hold is judged in `impacts/addons`, if they are here. */
function newParts({ object, comparison }: Subject): Decision {
  const { after, pairs } = comparison;
  const former = pairs.otherOf(object);
  const had = former ? referencesOf(former).map(keyOf) : [];
  const unseen = referencesOf(object).filter(
    (part) => !had.includes(keyOf(part)) && resolveReference(after, part)?.provided !== false,
  );
  return risky(
    'unseen-objects',
    unseen.length > 0 &&
      !selectsOnlyNew({ object, comparison }) &&
      `It applies ${listed(unseen.map(({ name }) => name))}, which is not here.`,
  );
}

const SECRET_SOURCE = 'data dataFrom encryptedData refreshInterval secretStoreRef';

export const OPERATOR_ROWS: Readonly<Record<string, KindRow>> = {
  [kinds.CLUSTER_CATALOG]: CATALOG,
  [kinds.CLUSTER_CATALOG_V1ALPHA1]: CATALOG,
  [kinds.CLUSTER_EXTENSION]: EXTENSION,

  'Certificate.cert-manager.io': harmless(on('spec', 'duration renewBefore', SAFE)),
  'ClusterIssuer.cert-manager.io': { added: SAFE, fields: [] },
  [kinds.CLUSTER_RESOURCE_SET]: {
    added: newParts,
    fields: [on('spec', 'clusterSelector strategy', REFUSED), on('spec', 'resources', newParts)],
  },
  'ClusterSecretStore.external-secrets.io': { added: SAFE, fields: [] },
  [kinds.EXTERNAL_SECRET]: harmless(on('spec', SECRET_SOURCE, SAFE)),
  'HelmChartProxy.addons.cluster.x-k8s.io': {
    added: (subject) => (selectsOnlyNew(subject) ? SAFE : undefined),
    fields: [],
  },
  'Issuer.cert-manager.io': { added: SAFE, fields: [] },
  'PodMonitor.monitoring.coreos.com': harmless(on('', 'spec', SAFE)),
  'PrometheusRule.monitoring.coreos.com': harmless(on('', 'spec', SAFE)),
  'SealedSecret.bitnami.com': harmless(on('spec', SECRET_SOURCE, SAFE)),
  'SecretStore.external-secrets.io': { added: SAFE, fields: [] },
  'ServiceMonitor.monitoring.coreos.com': harmless(on('', 'spec', SAFE)),
};
