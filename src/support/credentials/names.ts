import { remembered } from '../on-first-use';

/** What a setting's name says of its value. One that ends in `secret` can as well hold the name of a Secret. */
export type NameKind = 'password' | 'token' | 'secret' | 'other';

/** These match a name in lower case, with `_` between its words. */
const NAME_KINDS: readonly (readonly [NameKind, RegExp])[] = [
  ['other', /(^|_)(no|use|has|ask|skip|allow|enable|disable|require|prompt|existing)_|nopasswd$|_(first|second)_pass$/],
  // A digest that rolls Pods, a path in Vault, etcd's name for a cluster, and the special words of a language model.
  ['other', /^(checksum|sha\d*)_|_agent_inject_|(^|_)(initial_cluster|bos|eos|pad|unk|sep|cls|mask|stop)_token$/],
  ['password', /pass(word|wd|phrase)$|(^|_|ssh|peer|bind|store|require)pass$|_pwd$|(bind|root)_?pw$|authtok$/],
  [
    'token',
    /token$|(api|auth|secret_access|certificate|encryption|licen[sc]e|activation|account|preshared)_?key$|client_key_data$|(client|shared|api|app|jwt)_?secret$|(^|_)psk$|secret_key_base$|erlang_cookie$/,
  ],
  ['secret', /secret(_?key)?$|(access|private)_?key$|credentials?$|(^|_)auth$/],
];

/** What tells one of several credentials from the others, as in `DB_PASSWORD_PROD`. */
const WHICH = String.raw`_(?:prod|production|staging|dev|test|old|new|\d{1,2})`;
const LAST_WHICH = new RegExp(`${WHICH}$`, 'i');

/** Every name that `kindOfName` knows ends in one of these. */
export const NAME_ENDS = `(?:pass(?:word|wd|phrase)?|pwd?|token|secret|key(?:[-_]?data|_base)?|auth(?:tok)?|psk|cookie)(?:${WHICH})?`;

function wordsOf(name: string): string {
  return name
    .slice(-80)
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/[\W_]+/g, '_')
    .toLowerCase();
}

export const kindOfName = remembered((fullName): NameKind => {
  const name = fullName.replace(LAST_WHICH, '');
  // As `secretKey` it mostly names a key of a Secret.
  if (/secret_key$/i.test(name)) return 'token';
  const words = wordsOf(name);
  return NAME_KINDS.find(([, pattern]) => pattern.test(words))?.[0] ?? 'other';
});

/** What an example has where its reader is to put a value. `changeme` is not one, since programs take it as a default. */
export const TO_BE_REPLACED =
  /^((CHANGE|REPLACE)[-_]ME|<(your|YOUR|insert|INSERT)([-_ ][A-Za-z\d]{1,12}){1,5}>|<(password|token|secret|PASSWORD|TOKEN|SECRET)>)$/;

const STAND_INS: readonly RegExp[] = [
  // A variable or a template.
  /^\\?\$([A-Za-z_]\w*($|[$/.:@-])|[\d@*]$)|\$(__[a-z]+)?[{(]|\$[A-Z_]{3}|\{[{%]|^\{\w*\}|^<[^>]*(>|$)|^%(\(|[sv]$|\w+%$)|^`|^__\w+__$|^@\w+@$/,
  TO_BE_REPLACED,
  // What is hidden or encrypted already.
  /^(\(hidden\)|ENC\[|\$ANSIBLE_VAULT|[*!.]+$)/,
  // A file, or a place in a secret store.
  /^(@|~|\.{1,2})?\/[\w.@-]{1,30}(\/[\w.@-]*)*$|^[\w./-]+\.(key|pem|crt|txt|json|ya?ml)$/,
  /^(file|env|vault|secret|arn|op|ref\+\w+):|^os\.environ\/\w+$|^https?:\/\/[^@]*$/,
  /^[A-Za-z\d-]+@azurekeyvault(\?[\w.-]+)?$/,
  // The name of a variable.
  /^([A-Z][A-Z\d]*_)+(PASSWORD|TOKEN|KEY|SECRET)$/,
];

/** Whether a value only says where the real one comes from. */
export function isStandIn(value: string): boolean {
  const start = value.slice(0, 256);
  return STAND_INS.some((pattern) => pattern.test(start));
}

const SWITCH =
  /^(true|false|yes|no|on|off|none|null|nil|~|\d{1,3}|string|required|optional|(en|dis)abled?|files|compat)$/i;

/** Whether a value is no name that a person would give to a Secret or to one of its keys. */
function looksGenerated(value: string): boolean {
  if (/\s/.test(value)) return false;
  if (value.length >= 8 && /\w[!#%^&*]/.test(value)) return true;
  if (value.length < 12) return false;
  if (/^[\w+/]+=+$/.test(value)) return true;
  return /\d/.test(value) && (/[a-z\d]{20}/i.test(value) || (/[a-z]/.test(value) && /[A-Z]/.test(value)));
}

/** Whether a value is a few short words, as a person writes a label or the key of a Secret. */
export function isPlainWords(value: string): boolean {
  return /^[a-z]{1,14}([-_.]([a-z]{1,14}|\d{1,2})){0,3}$/.test(value);
}

/** Whether a value only spells its setting's name, as in `userPassword: user-password`. It names the key of a Secret. */
export function spellsName(name: string, value: string): boolean {
  return /[-_]/.test(value) && wordsOf(value) === wordsOf(name);
}

/** Whether a value is a credential, given what its name says. */
export function isCredentialValue(kind: NameKind, value: string): boolean {
  if (kind === 'other' || value === '' || SWITCH.test(value) || isStandIn(value)) return false;
  if (kind === 'password') return true;
  return kind === 'token' ? value.length >= 8 && !/\s/.test(value) : looksGenerated(value);
}
