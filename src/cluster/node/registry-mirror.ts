import { groupBy } from '../../support/maps';
import { UserError } from '../../support/user-error';
import { localText } from './local-text';
import { NodeFile } from './node-file';
import { type NodeSetup, SCRIPT_FOLDER } from './setup';

/**
 * A registry that the hosts try before an image's own.
 */
export interface RegistryMirror {
  /**
   * The mirror, such as `https://registry.example.com`. A path is taken for a project, as Harbor has them.
   */
  readonly url: string;

  /**
   * The registry that it mirrors, such as `docker.io`.
   *
   * @default - every registry that no other mirror names
   */
  readonly registry?: string;

  /**
   * A local PEM file with the certificate authority to trust for the mirror.
   *
   * @default - the host's own authorities
   */
  readonly caFile?: string;
}

const HOSTS_FOLDER = '/etc/containerd/certs.d';
const REGISTRY = /^[a-z\d]([a-z\d.-]*[a-z\d])?(:\d+)?$/i;

const SCRIPT_PATH = `${SCRIPT_FOLDER}/containerd-registry-hosts.sh`;
const SCRIPT = String.raw`#!/bin/sh
# Makes containerd read its registry hosts from files. It refuses inline mirrors and TLS settings beside them.
set -eu
config=/etc/containerd/config.toml

[ -f "$config" ] || echo 'version = 2' >"$config"
plugin=io.containerd.grpc.v1.cri
if grep -Eq '^ *version *= *[3-9]' "$config"; then plugin=io.containerd.cri.v1.images; fi
cp -p "$config" "$config.new"
awk -v plugin="$plugin" -v setting='config_path = "${HOSTS_FOLDER}"' '
  /^[ \t]*\[+[A-Za-z]/ {
    table = $0
    gsub(/#.*|[][ \t\r"\047]/, "", table)
    own = table == "plugins." plugin ".registry"
    inline = table ~ /\.registry\.mirrors(\.|$)/ || table ~ /\.registry\.configs\..*\.tls$/
    if (own) { print; print setting; found = 1; next }
  }
  inline || (own && /^[ \t]*config_path[ \t]*=/) { next }
  { print }
  END { if (!found) printf "[plugins.\"%s\".registry]\n%s\n", plugin, setting }
' "$config" >"$config.new"
mv "$config.new" "$config"
`;

/** Points containerd at the mirrors through its own host files, so that no vendor image has to be pulled first. */
export function mirrorSetup(mirrors: readonly RegistryMirror[]): NodeSetup {
  const files = [...groupBy(mirrors, folderOf)].flatMap(([folder, ofRegistry]) => {
    const authorities: NodeFile[] = [];
    const hosts = ofRegistry.map(({ url, caFile }, index) => {
      const { origin, pathname } = parseUrl(url);
      const project = pathname.replace(/^\/v2(?=\/|$)/, '').replace(/\/+$/, '');
      const lines = [
        `[host.${JSON.stringify(project ? `${origin}/v2${project}` : origin)}]`,
        'capabilities = ["pull", "resolve"]',
      ];
      if (project) lines.push('override_path = true');
      if (caFile !== undefined) {
        const path = `${folder}/ca-${index + 1}.crt`;
        authorities.push(NodeFile.fromText(path, localText(caFile)));
        lines.push(`ca = "${path}"`);
      }
      return `${lines.join('\n  ')}\n`;
    });
    return [NodeFile.fromText(`${folder}/hosts.toml`, hosts.join('\n')), ...authorities];
  });
  return {
    files: [...files, NodeFile.fromText(SCRIPT_PATH, SCRIPT, { permissions: '0700' })],
    preKubeadmCommands: [SCRIPT_PATH],
    restartsContainerd: true,
  };
}

function folderOf({ registry }: RegistryMirror): string {
  if (registry !== undefined && !REGISTRY.test(registry)) {
    throw new UserError(`A mirror's registry is a host such as docker.io, not ${JSON.stringify(registry)}.`);
  }
  return `${HOSTS_FOLDER}/${registry?.toLowerCase() ?? '_default'}`;
}

function parseUrl(url: string): URL {
  const parsed = /^https?:\/\//.test(url) && URL.canParse(url) ? new URL(url) : undefined;
  // The URL is not repeated, since it may be the password that is wrong with it.
  if (!parsed) throw new UserError("A mirror's url starts with https:// or http:// and a host.");
  if (parsed.username || parsed.password)
    throw new UserError("A mirror's url cannot hold a login. Put it in the overrides Secret.");
  return parsed;
}
