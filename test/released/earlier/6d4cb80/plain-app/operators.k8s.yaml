apiVersion: v1
kind: Namespace
metadata:
  name: queue
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: queue-installer
  namespace: queue
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: queue-installer-cluster-admin
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: cluster-admin
subjects:
  - kind: ServiceAccount
    name: queue-installer
    namespace: queue
---
apiVersion: olm.operatorframework.io/v1alpha1
kind: ClusterExtension
metadata:
  name: queue
spec:
  installNamespace: queue
  packageName: queue-operator
  serviceAccount:
    name: queue-installer
