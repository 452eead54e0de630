import type { ApiObject, ApiObjectMetadata } from 'cdk8s';
import type { Construct } from 'constructs';
import type { Release } from '../../inputs/olm/releases';
import type { Site } from '../../inputs/olm/render';
import type { OperatorExtensionProps } from '../operator-extension-props';

/** An extension's props, with the defaults filled in. */
export interface ExtensionSpec extends OperatorExtensionProps {
  readonly name: string;
  readonly packageName: string;
  readonly site: Site;
  readonly accountName?: string;
}

export interface CatalogSpec {
  readonly release: Release;
  readonly metadata: ApiObjectMetadata;
  readonly image: string;
  readonly pollMinutes?: number;
  readonly priority?: number;
}

/** Writes the objects of one API version. */
export interface Renderer {
  extension(scope: Construct, spec: ExtensionSpec): ApiObject;
  catalog(scope: Construct, spec: CatalogSpec): ApiObject;
}
