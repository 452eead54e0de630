import type { GroupKind } from '../kinds';
import type { CanonicalForm } from './form';

export const DEVICE_FORMS: Readonly<Record<GroupKind, CanonicalForm>> = {};
