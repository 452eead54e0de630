import { Construct } from 'constructs';
import { Checks } from '../checks/checks';
import { provide } from '../core/notes';
import { noteUnknownProps, within } from '../core/prop-shape';
import { InputError } from '../files/input-error';
import { manifestFiles, objectsInFile } from '../trees/manifest-files';
import { dumpShape } from './prop-shapes';

/**
 * Props of `ResourceSliceDump`.
 */
export interface ResourceSliceDumpProps {
  /**
   * A file or folder with the output of `kubectl get resourceslices,deviceclasses -o yaml`.
   */
  readonly path: string;
}

/**
 * The devices that a cluster has. It writes nothing, and lets the checks try the cluster's claims against them.
 */
export class ResourceSliceDump extends Construct {
  constructor(scope: Construct, id: string, props: ResourceSliceDumpProps) {
    super(scope, id);
    noteUnknownProps(
      this,
      within(this, () => dumpShape(props, '')),
    );
    const objects = manifestFiles([props.path]).flatMap(objectsInFile);
    if (!objects.some(({ json }) => json.kind === 'ResourceSlice')) {
      throw new InputError(props.path, 'holds no ResourceSlice. Save `kubectl get resourceslices -o yaml` in it.');
    }
    provide(this, { objects: () => objects });
    Checks.of(this);
  }
}
