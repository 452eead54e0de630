// Deletions are read from the audit log. A watch would miss those of a kind that was installed a moment ago.

export interface Deletion {
  readonly uid: string;
  /** As kubectl names it: `configmaps`, `machines.cluster.x-k8s.io`. */
  readonly resource: string;
  readonly namespace?: string;
  readonly name: string;
  /** The program that asked, such as `kustomize-controller` or `kube-controller-manager`. */
  readonly by: string;
}

export const AUDIT_POLICY = {
  apiVersion: 'audit.k8s.io/v1',
  kind: 'Policy',
  omitStages: ['RequestReceived'],
  omitManagedFields: true,
  rules: [
    { level: 'None', resources: ['', 'events.k8s.io'].map((group) => ({ group, resources: ['events'] })) },
    { level: 'RequestResponse', verbs: ['delete', 'deletecollection'] },
  ],
};

/** The first deletion of each UID. When a CRD is deleted, the log has the CRD but not its objects. */
export function deletionsIn(log: string): Deletion[] {
  const found = new Map<string, Deletion>();
  // What follows the last line end is still being written.
  for (const line of log.split('\n').slice(0, -1)) {
    const { objectRef, requestURI, requestObject, responseObject, responseStatus, userAgent } = JSON.parse(line);
    if (responseStatus.code >= 300 || requestObject?.dryRun || requestURI.includes('dryRun=')) continue;
    const resource = [objectRef.resource, objectRef.apiGroup].filter(Boolean).join('.');
    // The answer is a list, the object while finalizers hold it, or else a Status.
    const answers = objectRef.name ? [responseObject] : (responseObject.items ?? []);
    for (const { details, metadata } of answers) {
      const { uid, name } = details ?? metadata;
      const namespace = resource === 'namespaces' ? undefined : objectRef.namespace;
      if (!found.has(uid)) found.set(uid, { uid, resource, namespace, name, by: userAgent?.split('/')[0] ?? 'tests' });
    }
  }
  return [...found.values()];
}
