# The live workers of the tutorial's cluster, for the manual's pages.
apiVersion: cluster.x-k8s.io/v1beta1
kind: Machine
metadata:
  name: prod-general-21
  namespace: default
  labels: { cluster.x-k8s.io/cluster-name: prod, cluster.x-k8s.io/deployment-name: prod-general }
spec: { clusterName: prod, providerID: 'preprovisioned:////192.0.2.21' }
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: Machine
metadata:
  name: prod-general-22
  namespace: default
  labels: { cluster.x-k8s.io/cluster-name: prod, cluster.x-k8s.io/deployment-name: prod-general }
spec: { clusterName: prod, providerID: 'preprovisioned:////192.0.2.22' }
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: Machine
metadata:
  name: prod-general-23
  namespace: default
  labels: { cluster.x-k8s.io/cluster-name: prod, cluster.x-k8s.io/deployment-name: prod-general }
spec: { clusterName: prod, providerID: 'preprovisioned:////192.0.2.23' }
