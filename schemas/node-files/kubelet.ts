import { integer, map, required, type Schema } from '../schema';
import { all, document, DURATION, FLAG, listOf, object, oneOf, openObject, TEXT, TEXTS, whole } from './parts';

const TEXT_MAP = map(undefined, TEXT);

const kubelet = document({
  ...all(
    FLAG,
    `cgroupsPerQOS cpuCFSQuota enableContentionProfiling enableControllerAttachDetach enableDebugFlagsHandler
    enableDebuggingHandlers enableProfilingHandler enableServer enableSystemLogHandler enableSystemLogQuery failCgroupV1
    failSwapOn kernelMemcgNotification localStorageCapacityIsolation makeIPTablesUtilChains mergeDefaultEvictionSettings
    protectKernelDefaults registerNode rotateCertificates runOnce seccompDefault serializeImagePulls serverTLSBootstrap
    singleProcessOOMKill`,
  ),
  ...all(
    TEXT,
    `address cgroupRoot clusterDomain containerRuntimeEndpoint contentType healthzBindAddress
    imagePullCredentialsVerificationPolicy imageServiceEndpoint kubeletCgroups kubeReservedCgroup memoryReservationPolicy
    podCIDR podLogsDir providerID reservedSystemCPUs resolvConf showHiddenMetricsForVersion staticPodPath staticPodURL
    systemCgroups systemReservedCgroup tlsCertFile tlsPrivateKeyFile volumePluginDir containerLogMaxSize`,
  ),
  ...all(
    DURATION,
    `containerLogMonitorInterval cpuCFSQuotaPeriod cpuManagerReconcilePeriod evictionPressureTransitionPeriod
    fileCheckFrequency httpCheckFrequency imageMaximumGCAge imageMinimumGCAge nodeStatusReportFrequency
    nodeStatusUpdateFrequency runtimeRequestTimeout shutdownGracePeriod shutdownGracePeriodCriticalPods
    streamingConnectionIdleTimeout syncFrequency volumeStatsAggPeriod`,
  ),
  ...all(
    whole(0),
    `eventBurst eventRecordQPS kubeAPIBurst kubeAPIQPS maxPods nodeLeaseDurationSeconds podsPerCore registryBurst
    registryPullQPS`,
  ),
  ...all(whole(0, 100), 'imageGCHighThresholdPercent imageGCLowThresholdPercent'),
  ...all(whole(0, 31), 'iptablesDropBit iptablesMasqueradeBit'),
  ...all(whole(0, 65_535), 'healthzPort port readOnlyPort'),
  ...all(whole(1), 'containerLogMaxWorkers maxParallelImagePulls'),
  ...all(TEXTS, 'allowedUnsafeSysctls clusterDNS preloadedImagesVerificationAllowlist tlsCipherSuites'),
  ...all(
    TEXT_MAP,
    `cpuManagerPolicyOptions defaultPodSysctls evictionHard evictionMinimumReclaim evictionSoft evictionSoftGracePeriod
    kubeReserved qosReserved systemReserved topologyManagerPolicyOptions`,
  ),
  ...all(openObject(), 'logging tracing'),
  ...all(listOf(openObject()), 'registerWithTaints reservedMemory'),
  authentication: object({
    anonymous: object({ enabled: FLAG }),
    webhook: object({ cacheTTL: DURATION, enabled: FLAG }),
    x509: object({ clientCAFile: TEXT }),
  }),
  authorization: object({
    mode: oneOf('AlwaysAllow', 'Webhook'),
    webhook: object(all(DURATION, 'cacheAuthorizedTTL cacheUnauthorizedTTL')),
  }),
  cgroupDriver: TEXT,
  configMapAndSecretChangeDetectionStrategy: oneOf('Cache', 'Get', 'Watch'),
  containerLogMaxFiles: whole(2),
  cpuManagerPolicy: oneOf('none', 'static'),
  crashLoopBackOff: object({ maxContainerRestartPeriod: DURATION }),
  enforceNodeAllocatable: listOf(
    oneOf(
      'none',
      'pods',
      'kube-reserved',
      'kube-reserved-compressible',
      'system-reserved',
      'system-reserved-compressible',
    ),
  ),
  evictionMaxPodGracePeriod: whole(),
  featureGates: map(undefined, FLAG),
  hairpinMode: oneOf('hairpin-veth', 'none', 'promiscuous-bridge'),
  maxOpenFiles: integer(undefined, { minimum: 0 }),
  memoryManagerPolicy: oneOf('None', 'Static'),
  memorySwap: object({ swapBehavior: TEXT }),
  memoryThrottlingFactor: { type: 'number', minimum: 0, maximum: 1 },
  nodeStatusMaxImages: whole(-1),
  oomScoreAdj: whole(-1000, 1000),
  podPidsLimit: integer(),
  shutdownGracePeriodByPodPriority: listOf(object({ priority: whole(), shutdownGracePeriodSeconds: integer() })),
  staticPodURLHeader: map(undefined, TEXTS),
  tlsCurvePreferences: listOf(whole()),
  tlsMinVersion: oneOf('VersionTLS10', 'VersionTLS11', 'VersionTLS12', 'VersionTLS13'),
  topologyManagerPolicy: oneOf('best-effort', 'none', 'restricted', 'single-numa-node'),
  topologyManagerScope: oneOf('container', 'pod'),
  userNamespaces: object({ idsPerPod: integer() }),
});

const credentialProvider = object({
  apiVersion: required(TEXT),
  args: TEXTS,
  defaultCacheDuration: required(DURATION),
  env: listOf(object({ name: TEXT, value: TEXT })),
  matchImages: required(listOf(TEXT, 1)),
  name: required(TEXT),
  tokenAttributes: openObject(),
});

export const KUBELET_FILES = {
  CredentialProviderConfig: document({ providers: required(listOf(credentialProvider, 1)) }),
  KubeletConfiguration: kubelet,
} satisfies Record<string, Schema>;
