import type { GroupKind } from '../kinds';
import type { CanonicalForm } from './form';

export const KUBERNETES_FORMS: Readonly<Record<GroupKind, CanonicalForm>> = {};
