import { carrying, type Fields, flag, shape, struct, text as textShape, within } from '../../core/prop-shape';
import { readText } from '../../files/text-file';
import { damageTo } from '../../kubernetes/cloud-config-text';
import type { FileModel } from '../model';

/** What starts an expression, statement or comment in the template that bootstrap data passes through. */
const TEMPLATE_MARK = /\{[{%#]/;

/**
 * Options of any file on a node.
 */
export interface NodeFileOptions {
  /**
   * The mode, in octal, such as `0600`. A script that is run by its path needs one such as `0700`.
   *
   * @default - cloud-init's `0644`, or `0600` for a file from a Secret
   */
  readonly permissions?: string;

  /**
   * The user and group, such as `root:root`.
   *
   * @default - root
   */
  readonly owner?: string;

  /**
   * Whether to add to a file that the host already has, instead of replacing it.
   *
   * @default false
   */
  readonly append?: boolean;
}

/**
 * Options of a file whose text is in the program.
 */
export interface InlineNodeFileOptions extends NodeFileOptions {
  /**
   * Whether the provider may expand placeholders such as `{{ .ProviderID }}` in the text. Otherwise a text that
   * looks like a template is written in base64, so that it reaches the host as it is.
   *
   * @default false
   */
  readonly expandPlaceholders?: boolean;
}

const FILE: Fields<NodeFileOptions> = {
  permissions: shape('a string, such as "0644"', (value) => typeof value === 'string'),
  owner: textShape,
  append: flag,
};
const secretFileShape = struct<NodeFileOptions>(FILE);
const inlineFileShape = struct<InlineNodeFileOptions>({ ...FILE, expandPlaceholders: flag });

/**
 * A file that is written to a host before kubeadm runs.
 */
export class NodeFile {
  /**
   * A file with the given text, of at most 10,240 characters. It arrives with exactly one final newline. Cluster API
   * pastes it into YAML, so a text that starts with spaces or has a control character is sent in base64, byte for
   * byte.
   *
   * @param path the absolute path on the host
   */
  public static fromText(path: string, text: string, options: InlineNodeFileOptions = {}): NodeFile {
    const unknown = within(`The file ${path}`, () => [
      ...textShape(text, 'text'),
      ...inlineFileShape(options, 'options'),
    ]);
    const { permissions, owner, append, expandPlaceholders } = options;
    // Placeholders are not expanded in base64. The checks report such a text if it would be damaged.
    const isEncoded = TEMPLATE_MARK.test(text) ? !expandPlaceholders : damageTo(text) !== undefined;
    const body = isEncoded
      ? { content: Buffer.from(text).toString('base64'), encoding: 'base64' as const }
      : { content: text };
    return carrying(
      new NodeFile({ path, permissions, owner, append: append || undefined, ...body } satisfies FileModel),
      unknown,
    );
  }

  /**
   * A file with the text of a local one, which is read now.
   *
   * @param path the absolute path on the host
   */
  public static fromFile(path: string, localPath: string, options: InlineNodeFileOptions = {}): NodeFile {
    return NodeFile.fromText(path, readText(localPath), options);
  }

  /**
   * A file whose content stays out of git, in a Secret in the cluster's namespace. Editing the Secret replaces no
   * machine: only new ones see it. Cluster API pastes its text into YAML as it is, and the checks cannot see it.
   *
   * @param path the absolute path on the host
   */
  public static fromSecret(path: string, secretName: string, key: string, options: NodeFileOptions = {}): NodeFile {
    const unknown = within(`The file ${path}`, () => secretFileShape(options, 'options'));
    const { permissions = '0600', owner, append } = options;
    const contentFrom = { secret: { name: secretName, key } };
    return carrying(
      new NodeFile({ path, permissions, owner, append: append || undefined, contentFrom } satisfies FileModel),
      unknown,
    );
  }

  /** @internal */
  public readonly _model: FileModel;

  private constructor(model: unknown) {
    this._model = model as FileModel;
  }
}
