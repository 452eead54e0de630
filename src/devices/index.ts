export { DraFeature } from '../inputs/dra-releases';
