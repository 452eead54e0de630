import { freeform } from '../schema';

/** Only the fields that a fleet's tree uses are spelt out. The others pass unchecked. */
export const OPEN = { 'x-kubernetes-preserve-unknown-fields': true };

export const status = freeform('Written by the controller.');
