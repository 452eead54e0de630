apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata:
  name: backup-operator.v1.0.0
spec:
  displayName: Backup operator (an example, with no image behind it)
  version: 1.0.0
  installModes:
    - { type: AllNamespaces, supported: true }
    - { type: SingleNamespace, supported: true }
  customresourcedefinitions:
    owned:
      - { name: backups.backup.example.com, kind: Backup, version: v1 }
  install:
    strategy: deployment
    spec:
      permissions:
        - serviceAccountName: backup-operator
          rules:
            - { apiGroups: [backup.example.com], resources: [backups], verbs: [get, list, watch] }
            - { apiGroups: [batch], resources: [cronjobs], verbs: [get, create, update] }
      deployments:
        - name: backup-operator
          spec:
            selector:
              matchLabels: { app: backup-operator }
            template:
              metadata:
                labels: { app: backup-operator }
              spec:
                serviceAccountName: backup-operator
                containers:
                  - name: manager
                    image: registry.example.com/backup-operator:1.0.0
