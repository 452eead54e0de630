import { KUSTOMIZATION, SECRET } from '../../../kubernetes/kinds';
import { isSopsEncrypted } from '../../../inputs/encrypted-secret';
import { describeObject, type Manifest } from '../../../manifests/manifest';
import { groupBy } from '../../../support/maps';
import { type IRule, Severity, type Violation } from '../../rule';

export const missingDecryption: IRule = {
  id: 'missing-decryption',
  severity: Severity.WARNING,
  summary: 'The Flux Kustomization or Argo CD Application that applies a SOPS-encrypted Secret can decrypt it.',
  check(manifests) {
    const encrypted = manifests.ofKind(SECRET).filter(({ json }) => isSopsEncrypted(json));
    return [...groupBy(encrypted, ({ _source }) => _source.route?.applier)].flatMap(([applier, [secret]]) =>
      applier && !applier.valueAt('spec.decryption') ? undecrypted(applier, secret) : [],
    );
  },
};

function undecrypted(object: Manifest, secret: Manifest): Violation {
  const what = `It applies ${describeObject(secret)} (${secret.originOf()}), which SOPS has encrypted`;
  if (object.groupKind === KUSTOMIZATION) {
    const message = `${what}, and has no decryption. That of the Kustomization above it does not count.`;
    return { object, field: 'spec.decryption', message, fix: 'Set decryption, with provider: sops.' };
  }
  return {
    object,
    message: `${what}. Argo CD decrypts only through a plugin.`,
    fix: 'Read the file with a plugin such as KSOPS.',
  };
}
