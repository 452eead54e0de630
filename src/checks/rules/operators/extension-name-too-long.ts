import { CLUSTER_EXTENSION } from '../../../kubernetes/kinds';
import { type IRule, Severity } from '../../rule';

const MAX_RELEASE_NAME = 53;

export const extensionNameTooLong: IRule = {
  id: 'extension-name-too-long',
  severity: Severity.ERROR,
  summary: `A ClusterExtension's name has at most ${MAX_RELEASE_NAME} characters.`,
  check: (manifests) =>
    manifests
      .ofKind(CLUSTER_EXTENSION)
      .filter(({ name }) => name.length > MAX_RELEASE_NAME)
      .map((object) => ({
        object,
        field: 'metadata.name',
        message: `The name has ${object.name.length} characters. The API server takes it, but it names a Helm release, so the install fails.`,
        fix: `Use at most ${MAX_RELEASE_NAME}.`,
      })),
};
