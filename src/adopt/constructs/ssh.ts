import { InputError } from '../../files/input-error';
import { readEncryptedSecret } from '../../inputs/encrypted-secret';
import { durationSeconds } from '../../kubernetes/duration';
import { SECRET } from '../../kubernetes/kinds';
import type { Manifest } from '../../manifests/manifest';
import type { ManifestSet } from '../../manifests/manifest-set';
import { referencesOf, resolveReference } from '../../manifests/references';
import { secretProducer } from '../../manifests/secret-producers';
import { textAt } from '../../support/fields';
import { isSame } from '../../support/json';
import { groupBy } from '../../support/maps';
import { derived } from '../../support/on-first-use';
import type { Adoption } from '../adoption';
import { call, type Code, library } from '../program/code';
import { duration, filled, unless, wholeAt } from './values';

/** How an inventory logs in. */
export interface Login {
  readonly user?: string;
  readonly port?: number;
  readonly privateKeySecretName?: string;
}

/** The `ssh` prop, and the object that its `privateKey` writes. */
export interface Ssh {
  readonly code: Code;
  readonly keyObject?: Manifest;
}

export function loginOf({ json }: Manifest): Login {
  return {
    user: textAt(json, 'spec.sshConfig.user'),
    port: wholeAt(json, 'spec.sshConfig.port') ?? 22,
    privateKeySecretName: textAt(json, 'spec.sshConfig.privateKeyRef.name'),
  };
}

/** What an inventory's login has beyond the one that it inherits. */
export function sshOf(adoption: Adoption, inventory: Manifest, inherited: Login, ownsKey: boolean): Ssh {
  const login = loginOf(inventory);
  const name = unless(login.privateKeySecretName, inherited.privateKeySecretName);
  const key = ownsKey || name !== undefined ? keyOf(adoption, inventory) : undefined;
  const code = filled({
    user: unless(login.user, inherited.user),
    port: unless(login.port, inherited.port),
    privateKeySecretName: name,
    privateKey: key?.code,
  });
  return { code, keyObject: key?.keyObject };
}

function keyOf(adoption: Adoption, inventory: Manifest): Ssh | undefined {
  const reference = referencesOf(inventory).find(({ groupKind }) => groupKind === SECRET);
  if (!reference || reference.namespace !== inventory.namespace) return undefined;
  const keyObject = resolveReference(adoption.wanted, reference) ?? secretProducer(adoption.wanted, reference);
  if (keyObject?.name !== reference.name) return undefined;
  const code = keyObject.kind === 'ExternalSecret' ? externalKey(keyObject) : encryptedKey(adoption, keyObject);
  return code ? { code, keyObject } : undefined;
}

function externalKey({ json, apiVersion }: Manifest): Code {
  const storeName = textAt(json, 'spec.secretStoreRef.name');
  const remoteKey = textAt(json, 'spec.data[0].remoteRef.key');
  if (!storeName || !remoteKey || apiVersion !== 'external-secrets.io/v1') return undefined;
  return call(library('SshKey.fromExternalSecret'), {
    storeName,
    clusterStore: textAt(json, 'spec.secretStoreRef.kind') === 'ClusterSecretStore' || undefined,
    remoteKey,
    remoteProperty: textAt(json, 'spec.data[0].remoteRef.property'),
    refreshInterval: duration(durationSeconds(textAt(json, 'spec.refreshInterval') ?? '')),
  });
}

const objectsByFile = derived(({ objects }: ManifestSet) => groupBy(objects, ({ _source }) => _source.file));

/** Only a file that holds nothing but the encrypted object can be copied. */
function encryptedKey({ program, input }: Adoption, { name, json, _source: { file = '' } }: Manifest): Code {
  // A dump of a whole fleet must not be read again for each cluster.
  if (objectsByFile(input.manifests).get(file)?.length !== 1) return undefined;
  try {
    const secret = readEncryptedSecret(file);
    if (!isSame(secret.json, json)) return undefined;
    return call(library('SshKey.fromEncryptedFile'), program.files.add(['encrypted', `${name}.yaml`], secret.bytes));
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
