export { OlmRelease, type OlmReleaseOptions } from '../inputs/olm/olm-release';
