import type { IRule } from '../../rule';
import { invalidProp } from './invalid-prop';
import { sshLogin } from './ssh-login';
import { unsupportedProp } from './unsupported-prop';

export const propsRules: readonly IRule[] = [invalidProp, sshLogin, unsupportedProp];
