import { APPLICATION, KUSTOMIZATION } from '../../kubernetes/kinds';
import { harmless, type KindRow, on, risky, SAFE } from './row';

const TIMING = on('spec', 'dependsOn healthCheckExprs healthChecks interval retryInterval timeout wait', SAFE);
const RETRY = on('spec', 'syncPolicy.retry', SAFE);

/** For the objects that deliver the tree itself. What they apply and prune is in the plan, object by object. */
export const OWN_DELIVERY: KindRow = harmless(
  TIMING,
  on(
    'spec',
    'destination kubeConfig ref.branch source.repoURL sourceRef url',
    risky('unseen-objects', 'It reads another source or writes to another place, and prunes what it does not find.'),
  ),
  on('metadata', 'finalizers', SAFE),
  on('spec', 'decryption deletionPolicy path ref secretRef', SAFE),
  on('spec', 'destinations project source.directory source.path source.targetRevision sourceRepos syncPolicy', SAFE),
);

const UNSEEN = risky('unseen-objects', 'It applies objects that the plan does not see.');
const APPLIER: KindRow = { added: UNSEEN, fields: [TIMING, RETRY, on('', 'spec', UNSEEN)] };
const SOURCE: KindRow = { ...APPLIER, added: SAFE };

/** For Flux's and Argo CD's objects that a user writes. */
export const DELIVERY_ROWS: Readonly<Record<string, KindRow>> = {
  [APPLICATION]: APPLIER,
  'ApplicationSet.argoproj.io': APPLIER,
  'AppProject.argoproj.io': { added: SAFE, fields: [] },
  'Bucket.source.toolkit.fluxcd.io': SOURCE,
  'GitRepository.source.toolkit.fluxcd.io': SOURCE,
  'HelmRelease.helm.toolkit.fluxcd.io': APPLIER,
  'HelmRepository.source.toolkit.fluxcd.io': SOURCE,
  [KUSTOMIZATION]: APPLIER,
  'OCIRepository.source.toolkit.fluxcd.io': SOURCE,
};
