import { refuseMisfit, struct, text } from '../core/prop-shape';
import { InputError } from '../files/input-error';
import { type Bundle, crdsOf } from '../inputs/olm/bundle';
import { readBundle } from '../inputs/olm/bundle-reader';
import { readCatalog } from '../inputs/olm/catalog-reader';
import { addressOf } from '../inputs/olm/installer-needs';
import { type OlmRelease, olmShape } from '../inputs/olm/olm-release';
import { type Release, releaseOf } from '../inputs/olm/releases';
import { renderBundle } from '../inputs/olm/render';
import type { ObjectRef } from '../manifests/manifest';
import { nearest } from '../support/nearest';

/**
 * Where, and by which OLM, a bundle is installed.
 */
export interface BundleInstallOptions {
  /**
   * The release of OLM, on which the names of generated roles depend.
   */
  readonly olm: OlmRelease;

  /**
   * The namespace that the operator runs in.
   */
  readonly installNamespace: string;

  /**
   * The one namespace that the operator watches.
   *
   * @default - all namespaces
   */
  readonly watchNamespace?: string;
}

const installShape = struct<BundleInstallOptions>(
  { olm: olmShape, installNamespace: text, watchNamespace: text },
  'olm',
  'installNamespace',
);

/**
 * One version of an operator, read from disk. However many clusters use it, its files are read once.
 */
export class OperatorBundle {
  /**
   * An unpacked bundle image.
   *
   * @param path the folder that holds `manifests/` and `metadata/`
   */
  public static fromDirectory(path: string): OperatorBundle {
    return new OperatorBundle(readBundle(path));
  }

  /**
   * A bundle whose manifests a catalog embeds, as those for OpenShift 4.16 and earlier do.
   *
   * @param path the output of `opm render`, or the folder of a file-based catalog
   * @param packageName the package
   * @param version the exact version
   */
  public static fromCatalog(path: string, packageName: string, version: string): OperatorBundle {
    const { packages } = readCatalog(path);
    const bundles = [...(packages.get(packageName)?.bundles.values() ?? [])];
    const refuse = (what: string, meant: string | undefined): never => {
      throw new InputError(path, `this catalog has no ${what}.${meant ? ` Did you mean ${meant}?` : ''}`);
    };
    if (bundles.length === 0) refuse(`package ${packageName}`, nearest(packageName, packages.keys()));
    const versions = bundles.map((bundle) => bundle.version.text);
    const found = bundles[versions.indexOf(version)] ?? refuse(`${packageName} ${version}`, nearest(version, versions));
    if (!found.embedded) {
      const advice = 'Unpack its image and use OperatorBundle.fromDirectory().';
      throw new InputError(path, `this catalog lists ${found.name} but does not embed its manifests. ${advice}`);
    }
    return new OperatorBundle(found.open());
  }

  /**
   * The package, as catalogs name it.
   */
  public readonly packageName: string;

  /**
   * The version, such as `0.6.0`.
   */
  public readonly version: string;

  /** @internal */
  public readonly _bundle: Bundle;

  private constructor(bundle: unknown) {
    this._bundle = bundle as Bundle;
    this.packageName = this._bundle.packageName;
    this.version = this._bundle.version.text;
  }

  /**
   * A copy of its CustomResourceDefinitions, as JSON.
   */
  public get crds(): Record<string, unknown>[] {
    return crdsOf(this._bundle.manifests).map(({ json }) => structuredClone(json));
  }

  /**
   * The objects that OLM creates for it, under the names that OLM generates.
   */
  public objects(options: BundleInstallOptions): ObjectRef[] {
    refuseMisfit('OperatorBundle.objects', installShape, options);
    const { olm, installNamespace: namespace, watchNamespace } = options;
    const objects = renderBundle(this._bundle, { release: releaseOf(olm.id) as Release, namespace, watchNamespace });
    return objects.map((object) => {
      const address = addressOf(object, objects);
      const { apiVersion, kind } = object.json as { apiVersion: string; kind: string };
      return { apiVersion, kind, namespace: address.namespace, name: address.name };
    });
  }
}
