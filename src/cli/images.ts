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
  options: { format: formatOption(...Object.keys(FORMATS)) },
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
