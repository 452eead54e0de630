// Shell functions of `apply.sh`, without which a server-side apply can fail to remove a setting from a cluster.
import { clusterApiShape } from '../kubernetes/cluster-api-shapes';
import { KUBEADM_CONTROL_PLANE, MACHINE_DEPLOYMENT } from '../kubernetes/kinds';
import type { Manifest } from '../manifests/manifest';
import { shellWord } from '../support/shell';

/** Prints a line for each object with such owners. The patch removes the last one first, so that indexes hold. */
const OWNERS = [
  '{{define "one"}}{{$patch := ""}}{{range $i, $each := .metadata.managedFields}}',
  '{{if and (eq .operation "Update") (not .subresource) (index .fieldsV1 "f:spec")',
  ' (ne .manager "manager") (ne .manager "kubectl-client-side-apply")}}',
  '{{$path := printf "/metadata/managedFields/%d" $i}}',
  '{{$patch = printf `,{"op":"test","path":"%s/manager","value":%q},{"op":"remove","path":%q}%s`',
  ' $path .manager $path $patch}}{{end}}{{end}}',
  '{{if $patch}}{{println .kind .apiVersion .metadata.namespace .metadata.name $patch}}{{end}}{{end}}',
  '{{if eq .kind "List"}}{{range .items}}{{template "one" .}}{{end}}{{else}}{{template "one" .}}{{end}}',
];

const TAKE_OVER = `
# A setting that leaves the files stays on the server while the tool that created or edited its object owns it too.
# This ends such claims on a cluster's objects, and changes no value.
owners='${OWNERS.join("'\\\n'")}'
take_over() {
  files=$1 && shift
  # If a controller writes to an object between the reading and the patch, the patch fails and changes nothing.
  for _ in 1 2 3 4 5; do
    kubectl "$@" get --ignore-not-found -f "$files" -o "go-template=$owners" 2>/dev/null |
      (while read -r kind api namespace name patch; do
        case $api in *cluster.x-k8s.io/* | *.konvoy.d2iq.io/*)
          kubectl "$@" patch "$kind.\${api#*/}.\${api%/*}/$name" --namespace="$namespace" --type=json -p "[\${patch#,}]" || exit 1 ;;
        esac
      done) && return
  done
  return 1
}
`;

const removeSections = (apply: string): string => `
# The server refuses to apply a v1beta1 control plane that loses the last setting of a section, and calls the section
# null. This removes such sections with a merge patch, unless the update has another fault, and applies again.
remove_sections() {
  files=$1 namespace=$2 object=kubeadmcontrolplane.v1beta1.controlplane.cluster.x-k8s.io/$3 && shift 3
  sections=$(${apply} --dry-run=server -f "$files" 2>&1 |
    grep -oE 'spec\\.(kubeadmConfigSpec|machineTemplate)\\.[A-Za-z.]+: Invalid value: "null"' | cut -d: -f1 | sort -u)
  [ -n "$sections" ] || return 1
  if kubectl "$@" replace --dry-run=server -f "$files" 2>&1 | grep 'KubeadmControlPlane.* is invalid' >&2; then return 1; fi
  for section in $sections; do
    echo "Removing $section first." >&2
    patch=null rest=.$section
    while [ -n "$rest" ]; do patch="{\\"\${rest##*.}\\":$patch}" rest=\${rest%.*}; done
    kubectl "$@" patch "$object" \${namespace:+--namespace="$namespace"} --type=merge -p "$patch"
  done
  ${apply} -f "$files"
}
`;

/** The functions that the commands for these objects call. */
export function removalFunctions(objects: readonly Manifest[], apply: string): string {
  return (objects.some(hasMachines) ? TAKE_OVER : '') + (objects.some(canBeRefused) ? removeSections(apply) : '');
}

/** The commands that apply a file or folder, which holds `objects`. */
export function applyWithRemovals(path: string, objects: readonly Manifest[], apply: string): string[] {
  const [controlPlane, ...others] = objects.filter(canBeRefused);
  // With several, the server's answer would have to be told apart.
  const words = controlPlane && others.length === 0 && [controlPlane.namespace ?? '', controlPlane.name];
  return [
    ...(objects.some(hasMachines) ? [`take_over ${path} "$@"`] : []),
    `${apply} -f ${path}${words ? ` ||\n  remove_sections ${path} ${words.map(shellWord).join(' ')} "$@"` : ''}`,
  ];
}

function hasMachines({ groupKind }: Manifest): boolean {
  return groupKind === KUBEADM_CONTROL_PLANE || groupKind === MACHINE_DEPLOYMENT;
}

function canBeRefused(object: Manifest): boolean {
  return object.groupKind === KUBEADM_CONTROL_PLANE && clusterApiShape(object).unremovableSections !== undefined;
}
