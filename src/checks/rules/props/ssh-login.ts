import { type IRule, Severity } from '../../rule';
import { noted } from './noted';

export const sshLogin: IRule = {
  id: 'ssh-login',
  severity: Severity.ERROR,
  summary: 'The hosts of a pool need one SSH user and one port.',
  check: (manifests) => noted(manifests, 'ssh-login'),
};
