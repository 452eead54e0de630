import type { ApiObject } from 'cdk8s';
import type { Construct, IConstruct } from 'constructs';
import { CreationPolicy, ExternalSecret, StoreKind } from '../../imports/externalsecrets_v1';
import { KubeObject } from '../core/kube-object';
import { fieldOrigins, share, verbatimFile } from '../core/notes';
import { noteProblems, type PropProblem } from '../core/prop-problems';
import type { EncryptedSecret } from '../inputs/encrypted-secret';
import { formatDuration } from '../kubernetes/duration';
import { MOVE_LABEL } from '../kubernetes/labels';
import { placementOf } from '../manifests/target';
import { textAt } from '../support/fields';
import type { JsonObject } from '../support/json';
import { entryOf } from '../support/maps';
import { derived } from '../support/on-first-use';
import { UserError } from '../support/user-error';
import type { SshOptions } from './ssh';
import type { ExternalSshKeyOptions } from './ssh-key';

/** The Secret that an inventory names, and the object that brings it about if the app writes one. */
export interface KeySecret {
  readonly name: string;
  readonly object?: ApiObject;
}

/** A signature covers the whole file, so the chart's labels and patches must stay off it. */
class EncryptedObject extends KubeObject {
  constructor(
    scope: Construct,
    private readonly file: EncryptedSecret,
  ) {
    const shape = { apiVersion: textAt(file.json, 'apiVersion') ?? '', kind: String(file.json.kind), namespaced: true };
    super(scope, 'SshKey', shape, { metadata: { name: file.name } });
    verbatimFile.attach(this, file.bytes);
    fieldOrigins.attach(this, file.originOf);
  }

  public override addJsonPatch(): void {
    throw new UserError(`${this.node.path}: an encrypted file is copied as it is. Change the file instead.`);
  }

  public override toJson(): JsonObject {
    return this.file.json;
  }
}

function encryptedObject(scope: Construct, file: EncryptedSecret, name: string, namespace: string): ApiObject {
  const object = new EncryptedObject(scope, file);
  const problems = Object.entries({ name, namespace }).flatMap(([key, wanted]): PropProblem[] => {
    const written = textAt(file.json, `metadata.${key}`);
    if (written === wanted) return [];
    const message = `The cluster looks for its SSH key under the ${key} ${wanted}, but the file has ${written ?? 'none'}.`;
    const fix = `Set the ${key} to ${wanted} and encrypt it again; the ciphertext is bound to it.`;
    return [{ rule: 'invalid-prop', field: `metadata.${key}`, message, fix }];
  });
  noteProblems(object, problems);
  return object;
}

function externalSpec(options: ExternalSshKeyOptions, name: string): ConstructorParameters<typeof ExternalSecret>[2] {
  const { storeName, clusterStore, remoteKey, remoteProperty, refreshInterval } = options;
  return {
    metadata: { name },
    spec: {
      data: [{ secretKey: 'ssh-privatekey', remoteRef: { key: remoteKey, property: remoteProperty } }],
      refreshInterval: refreshInterval && formatDuration(refreshInterval.toSeconds()),
      secretStoreRef: { kind: clusterStore ? StoreKind.CLUSTER_SECRET_STORE : StoreKind.SECRET_STORE, name: storeName },
      // `clusterctl move` leaves behind a Secret whose owner it does not move, whatever its labels.
      target: { name, creationPolicy: CreationPolicy.ORPHAN, template: { metadata: { labels: { [MOVE_LABEL]: '' } } } },
    },
  };
}

const writtenKeys = derived<IConstruct, Map<string, ApiObject>>(() => new Map());

/** Writes what `ssh.privateKey` asks for, once however many stacks and pools share it. */
export function keySecret(scope: Construct, ssh: SshOptions, namespace: string, defaultName: string): KeySecret {
  if (ssh.privateKey === undefined) return { name: ssh.privateKeySecretName ?? defaultName };
  const source = ssh.privateKey._source;
  const name = ssh.privateKeySecretName ?? ('file' in source ? source.file.name : defaultName);
  const content = 'file' in source ? source.file.json : externalSpec(source.external, name);
  const identity = JSON.stringify([placementOf(scope).target, namespace, name, content]);
  const object = entryOf(writtenKeys(scope.node.root), identity, () =>
    'file' in source
      ? encryptedObject(scope, source.file, name, namespace)
      : new ExternalSecret(scope, 'SshKey', externalSpec(source.external, name)),
  );
  share(object, scope);
  return { name, object };
}
