apiVersion: infrastructure.cluster.konvoy.d2iq.io/v1alpha1
kind: PreprovisionedCluster
metadata:
  name: lab
  namespace: default
spec:
  controlPlaneEndpoint:
    host: api.example.com
    port: 6443
---
apiVersion: infrastructure.cluster.konvoy.d2iq.io/v1alpha1
kind: PreprovisionedInventory
metadata:
  labels:
    cluster.x-k8s.io/cluster-name: lab
    clusterctl.cluster.x-k8s.io/move: ""
  name: lab-control-plane
  namespace: default
spec:
  hosts:
    - address: 192.0.2.11
  sshConfig:
    port: 22
    privateKeyRef:
      name: lab-ssh-key
      namespace: default
    user: konvoy
---
apiVersion: infrastructure.cluster.konvoy.d2iq.io/v1alpha1
kind: PreprovisionedMachineTemplate
metadata:
  name: lab-control-plane-4a0cb614
  namespace: default
spec:
  template:
    spec:
      inventoryRef:
        name: lab-control-plane
        namespace: default
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: KubeadmControlPlane
metadata:
  name: lab-control-plane
  namespace: default
spec:
  kubeadmConfigSpec:
    clusterConfiguration:
      controllerManager:
        extraArgs:
          cloud-provider: ""
    initConfiguration:
      nodeRegistration:
        criSocket: unix:///run/containerd/containerd.sock
        ignorePreflightErrors:
          - SystemVerification
        kubeletExtraArgs:
          cloud-provider: ""
          provider-id: "{{ .ProviderID }}"
    joinConfiguration:
      nodeRegistration:
        criSocket: unix:///run/containerd/containerd.sock
        ignorePreflightErrors:
          - SystemVerification
        kubeletExtraArgs:
          cloud-provider: ""
          provider-id: "{{ .ProviderID }}"
  machineTemplate:
    infrastructureRef:
      apiVersion: infrastructure.cluster.konvoy.d2iq.io/v1alpha1
      kind: PreprovisionedMachineTemplate
      name: lab-control-plane-4a0cb614
      namespace: default
  replicas: 1
  rolloutStrategy:
    rollingUpdate:
      maxSurge: 1
    type: RollingUpdate
  version: v1.34.3
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: Cluster
metadata:
  labels:
    konvoy.d2iq.io/cluster-name: lab
    konvoy.d2iq.io/provider: preprovisioned
  name: lab
  namespace: default
spec:
  clusterNetwork:
    pods:
      cidrBlocks:
        - 192.168.0.0/16
    services:
      cidrBlocks:
        - 10.96.0.0/12
  controlPlaneEndpoint:
    host: api.example.com
    port: 6443
  controlPlaneRef:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    kind: KubeadmControlPlane
    name: lab-control-plane
    namespace: default
  infrastructureRef:
    apiVersion: infrastructure.cluster.konvoy.d2iq.io/v1alpha1
    kind: PreprovisionedCluster
    name: lab
    namespace: default
---
apiVersion: infrastructure.cluster.konvoy.d2iq.io/v1alpha1
kind: PreprovisionedInventory
metadata:
  labels:
    cluster.x-k8s.io/cluster-name: lab
    clusterctl.cluster.x-k8s.io/move: ""
  name: lab-general
  namespace: default
spec:
  hosts:
    - address: 192.0.2.21
    - address: 192.0.2.22
  sshConfig:
    port: 22
    privateKeyRef:
      name: lab-ssh-key
      namespace: default
    user: konvoy
---
apiVersion: infrastructure.cluster.konvoy.d2iq.io/v1alpha1
kind: PreprovisionedMachineTemplate
metadata:
  name: lab-general-8b6aacc8
  namespace: default
spec:
  template:
    spec:
      inventoryRef:
        name: lab-general
        namespace: default
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
kind: KubeadmConfigTemplate
metadata:
  name: lab-general-4e73ab05
  namespace: default
spec:
  template:
    spec:
      joinConfiguration:
        nodeRegistration:
          criSocket: unix:///run/containerd/containerd.sock
          ignorePreflightErrors:
            - SystemVerification
          kubeletExtraArgs:
            cloud-provider: ""
            provider-id: "{{ .ProviderID }}"
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineDeployment
metadata:
  labels:
    cluster.x-k8s.io/cluster-name: lab
  name: lab-general
  namespace: default
spec:
  clusterName: lab
  replicas: 2
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: lab
      cluster.x-k8s.io/deployment-name: lab-general
  strategy:
    rollingUpdate:
      maxSurge: 0
      maxUnavailable: 1
    type: RollingUpdate
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: lab
        cluster.x-k8s.io/deployment-name: lab-general
    spec:
      bootstrap:
        configRef:
          apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
          kind: KubeadmConfigTemplate
          name: lab-general-4e73ab05
          namespace: default
      clusterName: lab
      infrastructureRef:
        apiVersion: infrastructure.cluster.konvoy.d2iq.io/v1alpha1
        kind: PreprovisionedMachineTemplate
        name: lab-general-8b6aacc8
        namespace: default
      version: v1.34.3
