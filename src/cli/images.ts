import { InputError } from '../files/input-error';
import { type ImageList, listImages, type Puller } from '../images';
import { describeObject } from '../manifests/manifest';
import { redacted } from '../support/credentials';
import { safeLine } from '../support/printable';
import { listed } from '../support/wording';
import { loadManifests } from '../trees/load';
import { type Command, formatOption, type Outcome } from './command';

const FORMATS: Readonly<Record<string, (list: ImageList) => Outcome>> = {
  text: (list) => ({ stdout: list.images.map(([image]) => `${image}\n`).join(''), stderr: gapsText(list) }),
  json: ({ images, unknown }) => {
    const json = {
      images: images.map(([image, pullers]) => ({ image, neededBy: pullers.map(pullerJson) })),
      unknown: unknown.map(([message, pullers]) => ({ message: redacted(message), neededBy: pullers.map(pullerJson) })),
    };
    return { stdout: `${JSON.stringify(json, undefined, 2)}\n` };
  },
};

export const images: Command = {
  summary: 'List the container images that the clusters pull, and name what cannot be known from the files.',
  operands: 'PATH...',
  details: [
    'It prints one image a line, sorted, each once and as it is written. What it cannot know goes to standard error, with the objects that need it.',
    "For control planes and pools it lists what `kubeadm config images list` would, with your repositories and tags, less an external etcd and skipped addons. It adds static Pods, kubeadm patches, containerd's pause image, and full names in scripts that pull. It cannot know the vendor's own images, its kube-vip among them, or the tags of CoreDNS, etcd and pause for a patch release that is not in its table. It then lists those that the patches before and after share, and says so.",
    'For addons, workloads and custom resources it lists containers, image volumes, and tagged images in variables, flags and fields that are named for one. It cannot know Helm charts, encrypted addons, placeholders, or what a controller adds.',
    "For operators it lists catalogs, and each bundle's Deployments and related images, those of `upgradesFrom` included. It adds the bundle's own image if its catalog has `contents`. It cannot know an operator with neither a bundle nor such a catalog, the later versions of a range, or the images of OLM and OpenShift.",
  ],
  options: { format: formatOption(...Object.keys(FORMATS)) },
  exitCodes: { 0: 'the list was printed, even if it has gaps', 2: 'a bad call, unreadable input or no object' },
  json: {
    images:
      'each with `image` and `neededBy`, a list of `cluster` and `object` (`apiVersion`, `kind`, `namespace`, `name`)',
    unknown: 'what the text form prints to standard error, each with `message` and `neededBy`',
  },
  run: ({ paths, options }) => {
    const loaded = loadManifests(paths);
    if (loaded.manifests.objects.length === 0) throw new InputError(paths.join(', '), 'there is no object to read.');
    return FORMATS[options.format[0]](listImages(loaded));
  },
};

function pullerJson({ cluster, object: { json, kind, namespace, name } }: Puller): object {
  return { cluster, object: { apiVersion: json.apiVersion, kind, namespace, name } };
}

function gapsText({ unknown }: ImageList): string {
  const lines = unknown.flatMap(([message, pullers]) => {
    const distinct = (of: (puller: Puller) => string): string => listed([...new Set(pullers.map(of))]);
    return [
      `- ${message}`,
      `  For ${distinct(({ object }) => describeObject(object))}, on ${distinct(({ cluster }) => cluster)}.`,
    ];
  });
  return lines.length > 0 ? redacted(`Not in this list:\n${lines.map(safeLine).join('\n')}\n`) : '';
}
