import type { ReferenceRow } from './row';

export const DEVICE_REFERENCES: readonly ReferenceRow[] = [];
