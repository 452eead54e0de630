import { isObject } from '../../support/json';
import { derived } from '../../support/on-first-use';
import type { Bootstrap, ClusterView } from '../clusters';
import { type Documents, documentsIn } from '../clusters/documents';
import { filesUnder } from '../clusters/patches';
import { type Contents, heldObject, type Payload } from './payloads';

const contentsOf = derived(({ documents }: Documents): Contents => ({
  objects: documents.flatMap(({ value, originOf }) => (isObject(value) ? heldObject({ json: value, originOf }) : [])),
}));

const podFilesOf = derived((bootstrap: Bootstrap) =>
  filesUnder(bootstrap, '/etc/kubernetes/manifests').flatMap(({ field, text }) =>
    text === undefined ? [] : { field: `${field}.content`, contents: contentsOf(documentsIn(text)) },
  ),
);

/** The static Pods that a control plane's files add, which is how kube-vip is usually installed. */
export function staticPodsOf({ controlPlane }: ClusterView): Payload[] {
  const kubeadm = controlPlane?.kubeadm;
  if (!kubeadm) return [];
  return podFilesOf(kubeadm.shared).map(({ field, contents }) => ({
    holder: kubeadm.object,
    field: kubeadm.field(field),
    contents,
  }));
}
