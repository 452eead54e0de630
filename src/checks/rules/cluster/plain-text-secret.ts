import { CONFIG_MAP, SECRET } from '../../../kubernetes/kinds';
import type { Fault } from '../../../manifests/fault';
import type { Manifest } from '../../../manifests/manifest';
import { childField, textAt, valuesAt } from '../../../support/fields';
import { type IRule, Severity } from '../../rule';
import { dataEntries } from '../../schema/data-entries';
import { faultsIn } from '../../schema/faults';
import { kubeadmFaults } from './kubeadm-faults';

const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----\r?\n[\w+/]/;
const KUBEADM_SECRETS = [
  'users[].passwd',
  'initConfiguration.bootstrapTokens[].token',
  'joinConfiguration.discovery.bootstrapToken.token',
];
const ENCRYPTION_KEY = /^kind: *EncryptionConfiguration[^]*\bsecret: *\S/m;
const URL_PASSWORD = /\bhttps?:\/\/[^\s/:@"']{1,256}:(?![${])[^\s/@"']{1,256}@/;

export const plainTextSecret: IRule = {
  id: 'plain-text-secret',
  severity: Severity.WARNING,
  summary: 'No private key, password or other secret value is written where git would keep it.',
  check: (manifests) => [
    ...faultsIn(manifests.ofKind(SECRET), readableSecret),
    ...faultsIn(manifests.ofKind(CONFIG_MAP), (object) =>
      dataEntries(object)
        .filter(({ text }) => PRIVATE_KEY.test(text))
        .map(({ map, key }) => misplaced(childField(map, key))),
    ),
    ...kubeadmFaults(manifests, ({ spec }) =>
      [
        ...KUBEADM_SECRETS.flatMap((pattern) => valuesAt(spec, pattern)).filter(({ value }) => value !== ''),
        ...valuesAt(spec, 'files[]').flatMap(({ field, value }) =>
          holdsKey(value) ? { field: `${field}.content` } : [],
        ),
      ].map(({ field }) => misplaced(field)),
    ),
  ],
};

function readableSecret(secret: Manifest): Fault[] {
  const entry = dataEntries(secret).find(({ text }) => text !== '' && !text.startsWith('ENC['));
  if (!entry) return [];
  return [
    {
      field: childField(entry.map, entry.key),
      message: `Whoever can read this file can read the Secret${entry.encoding === 'base64' ? ', since base64 hides nothing' : ''}.`,
      fix: 'Keep it out of git: create it on the cluster, or use an ExternalSecret, a SealedSecret or SOPS.',
    },
  ];
}

function holdsKey(file: unknown): boolean {
  const content = textAt(file, 'content') ?? '';
  const text = textAt(file, 'encoding') === 'base64' ? Buffer.from(content, 'base64').toString() : content;
  return PRIVATE_KEY.test(text) || ENCRYPTION_KEY.test(text) || URL_PASSWORD.test(text);
}

function misplaced(field: string): Fault {
  return {
    field,
    message: 'This holds a key or password that whoever can read the object can read too.',
    fix: 'Keep it in a Secret, and refer to that.',
  };
}
