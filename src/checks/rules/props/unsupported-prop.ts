import { type IRule, Severity } from '../../rule';
import { noted } from './noted';

export const unsupportedProp: IRule = {
  id: 'unsupported-prop',
  severity: Severity.ERROR,
  summary: 'A prop must be one that the chosen API version can express.',
  check: (manifests) => noted(manifests, 'unsupported-prop'),
};
