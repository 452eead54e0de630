import type { Component, Condition } from './setting';

/** A flag with which its program starts, but a cluster that kubeadm set up does not work. */
interface Harm {
  readonly flag: string;
  /** It does the harm while all of these hold. */
  readonly when: readonly Condition[];
  /** What follows "With this --flag,". */
  readonly harm: string;
  readonly fix: string;
}

const without = (flag: string, ...items: string[]): Condition[] => items.map((item) => `!${flag}=${item}`);
const withoutMode = (mode: string): Condition[] => [
  'authorization-mode',
  ...without('authorization-mode', mode, 'AlwaysAllow', 'Webhook', 'ABAC'),
];

const UNELECTED: Harm = {
  flag: 'leader-elect',
  when: ['leader-elect=false'],
  harm: 'all control plane machines act as the leader and work against each other, also the two of a rollout',
  fix: 'Remove the flag.',
};

export const HARMS: Readonly<Partial<Record<Component, readonly Harm[]>>> = {
  'kube-apiserver': [
    {
      flag: 'anonymous-auth',
      when: ['anonymous-auth=false'],
      harm: "the API server refuses kubeadm's probes, so the kubelet keeps restarting it, and no node can join by token",
      fix: 'Remove the flag. From 1.32, an AuthenticationConfiguration can limit anonymous requests to the paths that need them.',
    },
    {
      flag: 'authorization-mode',
      when: withoutMode('Node'),
      harm: 'no kubelet may read its Pods or report its node',
      fix: 'Keep Node,RBAC in the list.',
    },
    {
      flag: 'authorization-mode',
      when: withoutMode('RBAC'),
      harm: 'the controllers, the scheduler and joining nodes have no permissions',
      fix: 'Keep Node,RBAC in the list.',
    },
    {
      flag: 'enable-bootstrap-token-auth',
      when: ['enable-bootstrap-token-auth=false'],
      harm: 'no node can join, since Cluster API gives each a bootstrap token',
      fix: 'Remove the flag.',
    },
    {
      flag: 'allow-privileged',
      when: ['allow-privileged=false'],
      harm: 'the API server refuses the Pods of kube-proxy and of most CNIs',
      fix: 'Remove the flag, and limit Pods with podSecurity.',
    },
    {
      flag: 'bind-address',
      when: ['bind-address=127.0.0.1|bind-address=::1'],
      harm: 'no other host reaches the API server',
      fix: 'Remove the flag.',
    },
  ],
  'kube-controller-manager': [
    UNELECTED,
    {
      flag: 'controllers',
      when: without('controllers', '*', 'daemonset', 'daemonset-controller'),
      harm: 'only the controllers that it names run, so kube-proxy and the CNI get no Pods',
      fix: 'Start the list with *,bootstrapsigner,tokencleaner.',
    },
    {
      flag: 'controllers',
      when: ['controllers=*', ...without('controllers', 'bootstrapsigner', 'bootstrap-signer-controller')],
      harm: 'nothing signs cluster-info, so no node can join by token',
      fix: "Start the list with *,bootstrapsigner,tokencleaner, since it replaces kubeadm's.",
    },
  ],
  'kube-scheduler': [UNELECTED],
};
