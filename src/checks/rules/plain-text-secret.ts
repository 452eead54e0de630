import { verbatimFile } from '../../core/notes';
import type { Manifest } from '../../manifests/manifest';
import type { ManifestSet } from '../../manifests/manifest-set';
import { credentialsIn } from '../../support/credentials';
import { textAt } from '../../support/fields';
import { groupBy } from '../../support/maps';
import { type Credential, CredentialFinder, describeCredential, SECRET_VALUE } from '../../views/credentials';
import { appOf, settingsOf, standInFor } from '../app-settings';
import { type IRule, Severity, type Violation } from '../rule';
import { isFilledIn } from '../undecided';

export const plainTextSecret: IRule = {
  id: 'plain-text-secret',
  severity: Severity.ERROR,
  summary: 'No private key, password, token or value of a Secret is written where git would keep it.',
  check: (manifests) => {
    const finder = new CredentialFinder();
    return [
      ...manifests.objects.flatMap((object) => violationsOf(object, writtenWith(finder, object))),
      ...manifests.provided.flatMap((object) => violationsOf(object, recordedWith(finder, object))),
      ...inSettings(manifests),
    ];
  },
};

/** An encrypted file is written as it is, with its comments. */
function writtenWith(finder: CredentialFinder, object: Manifest): Credential[] {
  const found = finder.inObject(object).flatMap((each) => {
    // A Secret's value that is a template is judged like any other text.
    const text = (each.what === SECRET_VALUE && !each.place && textAt(object.json, each.field)) || '';
    return isFilledIn(object, text) ? finder.inText(text).map((inner) => ({ ...inner, field: each.field })) : each;
  });
  const bytes = found.length === 0 && verbatimFile.on(object._source.construct);
  return bytes ? finder.inText(Buffer.from(bytes).toString()).map((each) => ({ ...each, field: '' })) : found;
}

/** A tree's record has the names of what is provided. What an addon provides is judged with the addon. */
function recordedWith(
  finder: CredentialFinder,
  { apiVersion, kind, name, namespace, _source }: Manifest,
): Credential[] {
  if ((_source.file && !_source.construct) || finder.isHeld(_source.json)) return [];
  return finder.inJson({ apiVersion, kind, metadata: { name, namespace } });
}

/** One finding speaks for all the values of a Secret. */
function violationsOf(object: Manifest, credentials: readonly Credential[]): Violation[] {
  if (credentials.length === 0) return [];
  const distinct = groupBy(credentials, (each) => (each.what === SECRET_VALUE && !each.place ? SECRET_VALUE : each));
  return [...distinct.values()].map(([credential]) => ({
    object,
    held: credential.held,
    field: credential.field,
    message: `This holds ${describeCredential(credential)}. Whoever can read the file can read it.`,
    fix:
      credential.what === SECRET_VALUE
        ? 'Keep the Secret out of git: create it on the cluster, or use an ExternalSecret, a SealedSecret or SOPS.'
        : 'Keep it in a Secret and refer to that, as NodeFile.fromSecret and secretKeyRef do.',
  }));
}

/** The other texts of a tree's record. */
function inSettings(manifests: ManifestSet): Violation[] {
  const root = appOf(manifests);
  if (!root) return [];
  const texts = [
    ...manifests.targets.flatMap(({ name, kubernetesVersion = '' }) => [
      { scope: root, subject: "A cluster's name", text: name },
      { scope: root, subject: `The Kubernetes version of ${name}`, text: kubernetesVersion },
    ]),
    ...[...settingsOf(root).suppressions].flatMap(([scope, reasons]) =>
      [...reasons].map(([id, text]) => ({ scope, subject: `The reason for suppressing ${id}`, text })),
    ),
  ];
  return texts.flatMap(({ scope, subject, text }) =>
    credentialsIn(text).map(({ what }) => ({
      object: standInFor(scope),
      message: `${subject} holds ${what}, and is written to the tree's record.`,
      fix: 'Take it out.',
    })),
  );
}
