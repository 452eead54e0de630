import type { GroupKind } from '../kinds';
import type { CanonicalForm } from './form';

export const OLM_FORMS: Readonly<Record<GroupKind, CanonicalForm>> = {};
