import type { Manifest } from '../manifests/manifest';
import { clusterObjects } from '../manifests/order/needs';
import { compareText } from '../support/json';
import { shellWord } from '../support/shell';
import { clusterOf } from '../views/clusters';
import type { Fleet } from './fleet';

/** Asks the kubeconfig, and no server, where kubectl's arguments lead. */
const FIND_SERVER = `refuse() {
  printf 'Nothing was applied to %s: %s\\n' "$cluster" "$1" >&2
  exit 1
}
kubeconfig='' named='' server='' previous=''
for word in "$@"; do
  case $previous in --kubeconfig | --context | --server | -s) word=$previous=$word ;; esac
  case $word in
    --kubeconfig=*) kubeconfig=\${word#*=} ;;
    --context=*) named=\${word#*=} ;;
    --server=* | -s=*) server=\${word#*=} ;;
    -s?*) server=\${word#-s} ;;
    --cluster | --cluster=*) refuse 'name a context with --context, in place of --cluster.' ;;
  esac
  previous=$word
done
config() { kubectl \${kubeconfig:+--kubeconfig "$kubeconfig"} config "$@"; }
context=\${named:-$(config current-context 2>/dev/null || true)}
[ -n "$server$context" ] || refuse 'kubectl has no current context. Name one with --context or --kubeconfig.'
named=$named$kubeconfig$server
[ -n "$server" ] || server=$(config view --minify --context="$context" -o 'jsonpath={.clusters[0].cluster.server}')
address=$(printf %s "\${server%/}" | tr '[:upper:]' '[:lower:]')
address=\${address%:443}
# The current context can change while the script waits.
[ -z "$context" ] || set -- "$@" --context="$context"
`;

const OR_CONFIRM = 'If it does lead to $cluster, set CONFIRM=$cluster@$server.';

const CHECK_ENDPOINT = `  [ "$address" = "$endpoint" ] ||
    refuse "the context $context leads to $server, not to $endpoint. Use --context or --kubeconfig. ${OR_CONFIRM}"`;

/** Where the program does not know the address, the user names the cluster, and it may be no other of the fleet. */
const CHECK_NAME = `  other="the context $context, at $server, is another cluster of this fleet. ${OR_CONFIRM}"
  if printf '%s\\n' "$others" | grep -qxF -e "$address"; then refuse "$other"; fi
  if grep -qsxF -e "endpoint=$address" -e "endpoint='$address'" -- "$dir"/../*/apply.sh; then refuse "$other"; fi
  if [ "\${context##*@}" != "$cluster" ]; then
    if [ -n "\${context##*@}" ] && [ -d "$dir/../\${context##*@}" ]; then refuse "$other"; fi
    [ -n "$named" ] || refuse "the current context is $context. Name the cluster with --context or --kubeconfig."
  fi`;

/** Shell commands that end the script unless kubectl's arguments lead to the target. They need `$dir`. */
export function clusterGuard(fleet: Fleet, target: string): string {
  const addressOf = (name: string | undefined): string | undefined =>
    serverAddress(fleet, clusterObjects(fleet.manifests).get(name));
  const endpoint = addressOf(target);
  const others = fleet.unitsOf(target).flatMap(({ creates }) => addressOf(creates) ?? []);
  // An address a line, so that two branches that each add a cluster merge.
  const known = endpoint
    ? `endpoint=${shellWord(endpoint)}`
    : `others=${shellWord(['', ...others.sort(compareText), ''].join('\n'))}`;
  return [
    `cluster=${shellWord(target)}`,
    known,
    `${FIND_SERVER}if [ "\${CONFIRM:-}" != "$cluster@$server" ]; then`,
    endpoint ? CHECK_ENDPOINT : CHECK_NAME,
    'fi\n',
  ].join('\n');
}

/** The server in the kubeconfig that Cluster API makes for a cluster, spelt as the script spells `$address`. */
function serverAddress({ manifests }: Fleet, cluster: Manifest | undefined): string | undefined {
  const endpoint = cluster && clusterOf(manifests, cluster)?.endpoint;
  if (!endpoint?.port) return undefined;
  const { host, port } = endpoint;
  return `https://${host.includes(':') ? `[${host}]` : host}${port === 443 ? '' : `:${port}`}`.toLowerCase();
}
