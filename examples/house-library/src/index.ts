export { CisHardening } from './cis-hardening';
export { GpuPool, type GpuPoolProps } from './gpu-pool';
export { HouseRules } from './house-rules';
export { Site, type SiteProps } from './site';
