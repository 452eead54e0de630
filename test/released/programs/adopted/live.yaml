# What `adopt` read to write main.ts. No template's name ends in a hash.
apiVersion: cluster.x-k8s.io/v1beta1
kind: Cluster
metadata:
  name: mill
  namespace: plants
  labels: { konvoy.d2iq.io/cluster-name: mill, konvoy.d2iq.io/provider: preprovisioned }
spec:
  clusterNetwork:
    pods: { cidrBlocks: [10.244.0.0/16] }
    services: { cidrBlocks: [10.96.0.0/12] }
  controlPlaneEndpoint: { host: mill.example.com, port: 6443 }
  controlPlaneRef: { apiVersion: controlplane.cluster.x-k8s.io/v1beta1, kind: KubeadmControlPlane, name: mill-control-plane, namespace: plants }
  infrastructureRef: { apiVersion: infrastructure.cluster.konvoy.d2iq.io/v1alpha1, kind: PreprovisionedCluster, name: mill, namespace: plants }
---
apiVersion: infrastructure.cluster.konvoy.d2iq.io/v1alpha1
kind: PreprovisionedCluster
metadata: { name: mill, namespace: plants }
spec:
  controlPlaneEndpoint: { host: mill.example.com, port: 6443 }
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: KubeadmControlPlane
metadata: { name: mill-control-plane, namespace: plants }
spec:
  replicas: 3
  version: v1.34.3
  rolloutStrategy: { type: RollingUpdate, rollingUpdate: { maxSurge: 0 } }
  machineTemplate:
    infrastructureRef: { apiVersion: infrastructure.cluster.konvoy.d2iq.io/v1alpha1, kind: PreprovisionedMachineTemplate, name: mill-control-plane }
  kubeadmConfigSpec:
    format: cloud-config
    initConfiguration:
      nodeRegistration: { criSocket: /run/containerd/containerd.sock, kubeletExtraArgs: { provider-id: '{{ .ProviderID }}' } }
    joinConfiguration:
      nodeRegistration: { criSocket: /run/containerd/containerd.sock, kubeletExtraArgs: { provider-id: '{{ .ProviderID }}' } }
---
apiVersion: infrastructure.cluster.konvoy.d2iq.io/v1alpha1
kind: PreprovisionedInventory
metadata:
  name: mill-control-plane
  namespace: plants
  labels: { cluster.x-k8s.io/cluster-name: mill }
spec:
  hosts: [{ address: 192.0.2.11 }, { address: 192.0.2.12 }, { address: 192.0.2.13 }]
  sshConfig: { port: 22, user: ops, privateKeyRef: { name: mill-ssh-key, namespace: plants } }
---
apiVersion: infrastructure.cluster.konvoy.d2iq.io/v1alpha1
kind: PreprovisionedMachineTemplate
metadata: { name: mill-control-plane, namespace: plants }
spec:
  template:
    spec:
      inventoryRef: { name: mill-control-plane, namespace: plants }
---
apiVersion: infrastructure.cluster.konvoy.d2iq.io/v1alpha1
kind: PreprovisionedInventory
metadata:
  name: mill-saws
  namespace: plants
  labels: { cluster.x-k8s.io/cluster-name: mill }
spec:
  hosts: [{ address: 192.0.2.21 }, { address: 192.0.2.22 }]
  sshConfig: { port: 22, user: ops, privateKeyRef: { name: mill-ssh-key, namespace: plants } }
---
apiVersion: infrastructure.cluster.konvoy.d2iq.io/v1alpha1
kind: PreprovisionedMachineTemplate
metadata: { name: mill-saws, namespace: plants }
spec:
  template:
    spec:
      inventoryRef: { name: mill-saws, namespace: plants }
      overrideRef: { name: mill-overrides }
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
kind: KubeadmConfigTemplate
metadata: { name: mill-saws-v3, namespace: plants }
spec:
  template:
    spec:
      format: cloud-config
      files:
        - { path: /etc/motd, permissions: '0644', content: "Saw line\n" }
      preKubeadmCommands: [swapoff -a]
      ntp: { enabled: true, servers: [time.example.com] }
      joinConfiguration:
        discovery: { timeout: 7m30s }
        nodeRegistration:
          criSocket: /run/containerd/containerd.sock
          imagePullPolicy: IfNotPresent
          kubeletExtraArgs: { provider-id: '{{ .ProviderID }}', max-pods: '60' }
          taints: []
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineDeployment
metadata: { name: mill-saws, namespace: plants }
spec:
  clusterName: mill
  replicas: 2
  selector: { matchLabels: { cluster.x-k8s.io/cluster-name: mill, cluster.x-k8s.io/deployment-name: mill-saws } }
  strategy: { type: RollingUpdate, rollingUpdate: { maxSurge: 0, maxUnavailable: 1 } }
  template:
    metadata:
      labels: { cluster.x-k8s.io/cluster-name: mill, cluster.x-k8s.io/deployment-name: mill-saws }
    spec:
      clusterName: mill
      version: v1.34.3
      bootstrap:
        configRef: { apiVersion: bootstrap.cluster.x-k8s.io/v1beta1, kind: KubeadmConfigTemplate, name: mill-saws-v3 }
      infrastructureRef: { apiVersion: infrastructure.cluster.konvoy.d2iq.io/v1alpha1, kind: PreprovisionedMachineTemplate, name: mill-saws }
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
kind: KubeadmConfigTemplate
metadata: { name: mill-shared, namespace: plants }
spec:
  template:
    spec:
      joinConfiguration:
        nodeRegistration:
          kubeletExtraArgs: { provider-id: '{{ .ProviderID }}' }
          taints: []
---
apiVersion: infrastructure.cluster.konvoy.d2iq.io/v1alpha1
kind: PreprovisionedInventory
metadata:
  name: mill-kiln
  namespace: plants
  labels: { cluster.x-k8s.io/cluster-name: mill }
spec:
  hosts: [{ address: 192.0.2.31 }]
  sshConfig: { port: 22, user: ops, privateKeyRef: { name: mill-ssh-key, namespace: plants } }
---
apiVersion: infrastructure.cluster.konvoy.d2iq.io/v1alpha1
kind: PreprovisionedMachineTemplate
metadata: { name: mill-kiln, namespace: plants }
spec:
  template:
    spec:
      inventoryRef: { name: mill-kiln, namespace: plants }
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineDeployment
metadata: { name: mill-kiln, namespace: plants }
spec:
  clusterName: mill
  replicas: 1
  selector: { matchLabels: { cluster.x-k8s.io/cluster-name: mill, cluster.x-k8s.io/deployment-name: mill-kiln } }
  strategy: { type: RollingUpdate, rollingUpdate: { maxSurge: 0, maxUnavailable: 1 } }
  template:
    metadata:
      labels: { cluster.x-k8s.io/cluster-name: mill, cluster.x-k8s.io/deployment-name: mill-kiln }
    spec:
      clusterName: mill
      version: v1.34.3
      bootstrap:
        configRef: { apiVersion: bootstrap.cluster.x-k8s.io/v1beta1, kind: KubeadmConfigTemplate, name: mill-shared }
      infrastructureRef: { apiVersion: infrastructure.cluster.konvoy.d2iq.io/v1alpha1, kind: PreprovisionedMachineTemplate, name: mill-kiln }
---
apiVersion: infrastructure.cluster.konvoy.d2iq.io/v1alpha1
kind: PreprovisionedInventory
metadata:
  name: mill-yard
  namespace: plants
  labels: { cluster.x-k8s.io/cluster-name: mill }
spec:
  hosts: [{ address: 192.0.2.41 }]
  sshConfig: { port: 22, user: ops, privateKeyRef: { name: mill-ssh-key, namespace: plants } }
---
apiVersion: infrastructure.cluster.konvoy.d2iq.io/v1alpha1
kind: PreprovisionedMachineTemplate
metadata: { name: mill-yard, namespace: plants }
spec:
  template:
    spec:
      inventoryRef: { name: mill-yard, namespace: plants }
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineDeployment
metadata: { name: mill-yard, namespace: plants }
spec:
  clusterName: mill
  replicas: 1
  selector: { matchLabels: { cluster.x-k8s.io/cluster-name: mill, cluster.x-k8s.io/deployment-name: mill-yard } }
  strategy: { type: RollingUpdate, rollingUpdate: { maxSurge: 0, maxUnavailable: 1 } }
  template:
    metadata:
      labels: { cluster.x-k8s.io/cluster-name: mill, cluster.x-k8s.io/deployment-name: mill-yard }
    spec:
      clusterName: mill
      version: v1.34.3
      bootstrap:
        configRef: { apiVersion: bootstrap.cluster.x-k8s.io/v1beta1, kind: KubeadmConfigTemplate, name: mill-shared }
      infrastructureRef: { apiVersion: infrastructure.cluster.konvoy.d2iq.io/v1alpha1, kind: PreprovisionedMachineTemplate, name: mill-yard }
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: { name: camera.example.com }
spec:
  selectors: [{ cel: { expression: 'device.driver == "camera.example.com"' } }]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: { name: camera, namespace: plants }
spec:
  spec:
    devices:
      requests:
        - { name: camera, exactly: { deviceClassName: camera.example.com, allocationMode: ExactCount, count: 1 } }
      config:
        - opaque: { driver: camera.example.com, parameters: { mode: line-scan, filters: [] } }
