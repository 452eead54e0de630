import type { ReferenceRow } from './row';

export const GITOPS_REFERENCES: readonly ReferenceRow[] = [];
