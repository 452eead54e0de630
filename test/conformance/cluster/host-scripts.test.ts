import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { condaTool } from '../../support/conda-tool';
import { scratchFolder } from '../../support/scratch';
import { objectsOf, stackWithEveryProp } from '../../support/stack';

const { kubeadmConfigSpec: spec } = objectsOf(stackWithEveryProp()).find(
  ({ kind }) => kind === 'KubeadmControlPlane',
).spec;
const scripts: { path: string; content: string }[] = spec.files.filter(({ path }: any) => path.endsWith('.sh'));
const commands: string[] = [...spec.preKubeadmCommands, ...spec.postKubeadmCommands];

/** A scratch folder that stands for a host's root. Its name has what a careless script would trip over. */
function host(files: Record<string, string>) {
  const odd = "a host's $root";
  const root = join(
    scratchFolder(
      Object.fromEntries(Object.entries({ '.keep': '', ...files }).map(([path, text]) => [join(odd, path), text])),
    ),
    odd,
  );
  for (const path of Object.keys(files).filter((each) => each.startsWith('bin/'))) chmodSync(join(root, path), 0o755);
  return {
    read: (path: string) => readFileSync(join(root, path), 'utf8'),
    has: (path: string) => existsSync(join(root, path)),
    /** Runs the stack's own command that matches, with the paths that its script assigns moved below the root. */
    run(pattern: RegExp) {
      const [path, ...args] = commands.find((command) => pattern.test(command))!.split(' ');
      const script = join(root, basename(path));
      const { content } = scripts.find((each) => each.path === path)!;
      writeFileSync(script, content.replace(/^(\w+)=\//gm, '$1=$ROOT/'), { mode: 0o700 });
      const env = { ROOT: root, PATH: `${root}/bin:${process.env.PATH}` };
      return spawnSync(script, args, { env, encoding: 'utf8' });
    },
  };
}

test('every script and command passes shellcheck', () => {
  expect(scripts).toHaveLength(3);
  const shellcheck = condaTool('shellcheck');
  for (const input of [...scripts.map(({ content }) => content), commands.join('\n')]) {
    expect(execFileSync(shellcheck, ['--shell=sh', '--severity=style', '-'], { input, encoding: 'utf8' })).toBe('');
  }
});

describe('the kube-vip switch', () => {
  const MANIFEST = 'etc/kubernetes/manifests/kube-vip.yaml';
  const pod = (hostPath: string) => `volumeMounts:
  - mountPath: /etc/kubernetes/admin.conf
env: [{name: note, value: "100% & \\1 #admin.conf"}]
volumes:
  - hostPath:
      path: ${hostPath}
`;

  test.each([
    ['run/kubeadm/kubeadm.yaml', ''],
    ['etc/kubeadm.yml', '"'],
  ])('changes the host path alone and changes it back, with the init config in %s', (config, quote) => {
    const original = pod(`${quote}/etc/kubernetes/admin.conf${quote}`);
    const first = host({ [MANIFEST]: original, [config]: 'kind: InitConfiguration\n' });
    for (let attempt = 0; attempt < 2; attempt++) expect(first.run(/ super-admin/).status).toBe(0);
    expect(first.read(MANIFEST)).toBe(pod(`${quote}/etc/kubernetes/super-admin.conf${quote}`));
    expect(first.run(/ admin/).status).toBe(0);
    expect(first.read(MANIFEST)).toBe(original);
  });

  test('leaves a joining node alone, and a host without the manifest', () => {
    const original = pod('/etc/kubernetes/admin.conf');
    const joining = host({ [MANIFEST]: original, 'etc/kubeadm.yml': 'kind: JoinConfiguration\n' });
    expect(joining.run(/ super-admin/).status).toBe(0);
    expect(joining.read(MANIFEST)).toBe(original);

    const bare = host({ 'run/kubeadm/kubeadm.yaml': 'kind: InitConfiguration\n' });
    expect(bare.run(/ super-admin/).status).toBe(0);
    expect(bare.has(MANIFEST)).toBe(false);
  });
});

describe("the edit of containerd's config", () => {
  const CONFIG = 'etc/containerd/config.toml';
  const config_path = '/etc/containerd/certs.d';
  const edited = (files: Record<string, string>) => {
    const node = host({ 'etc/containerd/.keep': '', ...files });
    expect(node.run(/registry-hosts/)).toMatchObject({ status: 0, stderr: '' });
    const once = node.read(CONFIG);
    node.run(/registry-hosts/);
    expect(node.read(CONFIG)).toBe(once);
    const toJson = 'import json, sys, tomllib; print(json.dumps(tomllib.loads(sys.stdin.read())))';
    return JSON.parse(execFileSync('python3', ['-c', toJson], { input: once, encoding: 'utf8' }));
  };

  test('drops inline mirrors and TLS settings, and keeps logins and all else', () => {
    const cri = 'plugins."io.containerd.grpc.v1.cri"';
    const original = `version = 2
[${cri}]
  sandbox_image = "pause"
  [${cri}.registry] # hosts
    config_path = ""
    [${cri}.registry.mirrors]
    [${cri}.registry.mirrors."docker.io"]
      endpoint = [
        "https://old.example.com",
      ]
    [${cri}.registry.configs."a.example.com".tls]
      insecure_skip_verify = true
    [${cri}.registry.configs."a.example.com".auth]
      password = "50% [of] $it \\\\n"
[metrics]
  address = "127.0.0.1:1338"
`;
    const configs = { 'a.example.com': { auth: { password: '50% [of] $it \\n' } } };
    expect(edited({ [CONFIG]: original })).toEqual({
      version: 2,
      plugins: { 'io.containerd.grpc.v1.cri': { sandbox_image: 'pause', registry: { config_path, configs } } },
      metrics: { address: '127.0.0.1:1338' },
    });
  });

  test.each([
    ['no file', {}, 'io.containerd.grpc.v1.cri'],
    ['no last line end', { [CONFIG]: 'version = 2' }, 'io.containerd.grpc.v1.cri'],
    [
      'format 3',
      { [CONFIG]: "version = 3\n[plugins.'io.containerd.cri.v1.images'.registry]\n" },
      'io.containerd.cri.v1.images',
    ],
  ])('sets the path with %s', (_, files, plugin) => {
    expect(edited(files).plugins).toEqual({ [plugin]: { registry: { config_path } } });
  });
});

describe("containerd's restart", () => {
  const logging = (exit: string) => `#!/bin/sh\necho "$(basename "$0") $*" >>"$ROOT/log"\n${exit}\n`;
  const tools = { 'bin/systemctl': logging(''), 'bin/sleep': '#!/bin/sh\n' };

  test('waits until it answers', () => {
    const node = host({ ...tools, 'bin/ctr': logging('[ "$(grep -c ctr "$ROOT/log")" -ge 2 ]') });
    expect(node.run(/restart/).status).toBe(0);
    expect(node.read('log')).toBe('systemctl daemon-reload\nsystemctl restart containerd\nctr version\nctr version\n');
  });

  test('fails when it never does', () => {
    const result = host({ ...tools, 'bin/ctr': logging('exit 1') }).run(/restart/);
    expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('did not come back') });
  });
});
