import type { IRule } from '../../rule';
import { emptyPool } from './empty-pool';
import { invalidProp } from './invalid-prop';
import { sshLogin } from './ssh-login';
import { unknownProp } from './unknown-prop';
import { unsupportedProp } from './unsupported-prop';

export const propsRules: readonly IRule[] = [invalidProp, sshLogin, unsupportedProp, unknownProp, emptyPool];
