export * as catalogd_v1alpha1 from './catalogd_v1alpha1';
export * as core_v1 from './core_v1';
export * as olm_v1 from './olm_v1';
export * as olm_v1alpha1 from './olm_v1alpha1';
export * as preprovisioned_v1alpha1 from './preprovisioned_v1alpha1';
export * as rbac_v1 from './rbac_v1';
