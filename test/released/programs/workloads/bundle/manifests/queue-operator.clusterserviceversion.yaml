# A made-up operator, cut down to what OLM reads.
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata:
  name: queue-operator.v1.2.0
spec:
  version: 1.2.0
  installModes:
    - { type: AllNamespaces, supported: true }
  install:
    strategy: deployment
    spec:
      clusterPermissions:
        - serviceAccountName: queue-operator
          rules:
            - { apiGroups: [batch], resources: [jobs], verbs: [get, list, watch, patch] }
      deployments:
        - name: queue-operator
          spec:
            selector:
              matchLabels: { app: queue-operator }
            template:
              metadata:
                labels: { app: queue-operator }
              spec:
                serviceAccountName: queue-operator
                containers:
                  - { name: manager, image: registry.example.com/queue-operator:1.2.0 }
