import type { GroupKind } from '../kinds';
import type { CanonicalForm } from './form';

export const CLUSTER_API_FORMS: Readonly<Record<GroupKind, CanonicalForm>> = {};
