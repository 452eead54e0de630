import { NodeFile, PreprovisionedClusterStack } from 'cdk8s-preprovisioned';
import { Construct } from 'constructs';

const CIPHER_SUITES = ['ECDSA', 'RSA']
  .flatMap((key) => [`TLS_ECDHE_${key}_WITH_AES_128_GCM_SHA256`, `TLS_ECDHE_${key}_WITH_AES_256_GCM_SHA384`])
  .join(',');

/** With `protect-kernel-defaults`, the kubelet no longer sets these itself, and needs to find them. */
const KERNEL_SETTINGS = `kernel.keys.root_maxbytes = 25000000
kernel.keys.root_maxkeys = 1000000
kernel.panic = 10
kernel.panic_on_oops = 1
vm.overcommit_memory = 1
vm.panic_on_oom = 0
`;
const KERNEL_FILE = '/etc/sysctl.d/90-kubelet.conf';

/**
 * Gives the stack that it is in the CIS settings that NKP documents, and an audit log. Later pools get them too.
 */
export class CisHardening extends Construct {
  constructor(scope: Construct, id: string) {
    super(scope, id);
    const stack = PreprovisionedClusterStack.of(this);
    stack.configure({
      kubeletArgs: { 'protect-kernel-defaults': 'true', 'event-qps': '0', 'tls-cipher-suites': CIPHER_SUITES },
      files: [NodeFile.fromText(KERNEL_FILE, KERNEL_SETTINGS)],
      preKubeadmCommands: [`sysctl --load ${KERNEL_FILE}`],
      postKubeadmCommands: ['chmod 600 /lib/systemd/system/kubelet.service /var/lib/kubelet/config.yaml'],
    });
    stack.controlPlane.configure({
      apiServerArgs: {
        profiling: 'false',
        // This flag replaces kubeadm's own, which turns NodeRestriction on.
        'enable-admission-plugins': 'NodeRestriction,AlwaysPullImages',
        'tls-cipher-suites': CIPHER_SUITES,
      },
      controllerManagerArgs: { profiling: 'false', 'terminated-pod-gc-threshold': '12500' },
      schedulerArgs: { profiling: 'false' },
      auditLog: {},
    });
  }
}
