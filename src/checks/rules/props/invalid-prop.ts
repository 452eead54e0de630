import { type IRule, Severity } from '../../rule';
import { noted } from './noted';

export const invalidProp: IRule = {
  id: 'invalid-prop',
  severity: Severity.ERROR,
  summary: 'A prop must have a value that can be written as it was meant.',
  check: (manifests) => noted(manifests, 'invalid-prop'),
};
