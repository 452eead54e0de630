import { APPLICATION, KUSTOMIZATION, SECRET } from '../../kubernetes/kinds';
import type { ReferenceRow } from './row';

const SOURCES = ['GitRepository', 'OCIRepository'].map((kind) => `${kind}.source.toolkit.fluxcd.io`);

export const GITOPS_REFERENCES: readonly ReferenceRow[] = [
  { from: KUSTOMIZATION, field: 'spec.sourceRef', to: SOURCES, anyKind: true, external: true },
  { from: KUSTOMIZATION, field: 'spec.dependsOn[]', to: [KUSTOMIZATION], external: true },
  { from: KUSTOMIZATION, field: 'spec.decryption.secretRef', to: [SECRET], external: true },
  { from: KUSTOMIZATION, field: 'spec.kubeConfig.secretRef', to: [SECRET], external: true },
  ...SOURCES.map((from) => ({ from, field: 'spec.secretRef', to: [SECRET], external: true })),
  {
    from: APPLICATION,
    field: 'spec.project',
    to: ['AppProject.argoproj.io'],
    external: true,
    // Argo CD makes this project itself.
    applies: (name) => name !== 'default',
  },
];
