schema: olm.package
name: backup-operator
defaultChannel: stable
---
schema: olm.channel
package: backup-operator
name: stable
entries:
  - name: backup-operator.v1.0.0
  - name: backup-operator.v1.1.0
    replaces: backup-operator.v1.0.0
---
schema: olm.bundle
package: backup-operator
name: backup-operator.v1.0.0
image: registry.example.com/backup-operator-bundle:1.0.0
properties:
  - type: olm.package
    value: { packageName: backup-operator, version: 1.0.0 }
---
schema: olm.bundle
package: backup-operator
name: backup-operator.v1.1.0
image: registry.example.com/backup-operator-bundle:1.1.0
properties:
  - type: olm.package
    value: { packageName: backup-operator, version: 1.1.0 }
