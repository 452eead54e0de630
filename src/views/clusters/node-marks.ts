import { COPIED_TO_NODE } from '../../kubernetes/labels';
import { listAt, objectAt, textAt, textsAt, valueAt } from '../../support/fields';
import type { JsonObject } from '../../support/json';
import { derived } from '../../support/on-first-use';
import type { Taint } from '../scheduling';
import type { Bootstrap } from './bootstrap';
import type { MachineGroup } from './machine-group';
import { programsOf } from './node';

/** The labels and taints that the nodes of a group are registered with. */
export interface NodeMarks {
  readonly labels: JsonObject;
  readonly taints: readonly Taint[];
  /** The commands and files of its hosts, which may set more labels. */
  readonly scripts: readonly string[];
}

const CONTROL_PLANE_ROLE = 'node-role.kubernetes.io/control-plane';
const TAINT = /(?:^|,)([^,=:]+)(?:=([^,:]*))?:(\w+)/g;

/** The marks of a group whose kubeadm spec the set writes. A control plane's hosts may differ by how they start. */
export const marksOf = derived(({ object, isControlPlane, kubeadm }: MachineGroup): NodeMarks[] | undefined => {
  const machine = objectAt(object.json, `spec.${isControlPlane ? 'machineTemplate' : 'template'}.metadata.labels`);
  const copied = Object.fromEntries(Object.entries(machine ?? {}).filter(([key]) => COPIED_TO_NODE.test(key)));
  return kubeadm && registered(kubeadm.shared).map((marks) => ({ ...marks, labels: { ...marks.labels, ...copied } }));
});

const registered = derived((bootstrap: Bootstrap): NodeMarks[] => {
  const { spec, isControlPlane } = bootstrap;
  const scripts = ['preKubeadmCommands[]', 'postKubeadmCommands[]', 'files[].content'].flatMap((each) =>
    textsAt(spec, each),
  );
  const kubelets = programsOf(bootstrap).filter(({ component }) => component === 'kubelet');
  return kubelets.map(({ field, flags }) => {
    const pairs = (flags.get('node-labels')?.value ?? '').split(',').map((pair) => pair.split('='));
    const labels = Object.fromEntries(pairs.map(([key, value = '']) => [key.trim(), value.trim()]));
    const own = valueAt(spec, field.replace(/\w+$/, 'taints'));
    const listed = listAt(own, '').map((each) => ({
      key: textAt(each, 'key') ?? '',
      value: textAt(each, 'value'),
      effect: textAt(each, 'effect') ?? '',
    }));
    const flagged = [...(flags.get('register-with-taints')?.value ?? '').matchAll(TAINT)].map(
      ([, key, value, effect]) => ({ key, value, effect }),
    );
    // kubeadm gives a worker's taints to the kubelet in this flag, and the user's own flag wins.
    if (!isControlPlane) return { labels, taints: flagged.length > 0 ? flagged : listed, scripts };
    const usual = [{ key: CONTROL_PLANE_ROLE, effect: 'NoSchedule' }];
    return {
      labels: { ...labels, [CONTROL_PLANE_ROLE]: '' },
      taints: [...(own ? listed : usual), ...flagged],
      scripts,
    };
  });
});
