# For test clusters and editors. Never apply it over the provider's own CRD.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: preprovisionedmachines.infrastructure.cluster.konvoy.d2iq.io
  labels:
    cluster.x-k8s.io/v1beta1: v1alpha1
spec:
  group: infrastructure.cluster.konvoy.d2iq.io
  names:
    kind: PreprovisionedMachine
    listKind: PreprovisionedMachineList
    plural: preprovisionedmachines
    singular: preprovisionedmachine
  scope: Namespaced
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      schema:
        openAPIV3Schema:
          type: object
          description: The claim of one Cluster API Machine on one host.
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            spec:
              type: object
              description: Where a machine gets its host.
              properties:
                address:
                  type: string
                  description: The host that the provider took for this machine, as SSH reaches it.
                bootstrapped:
                  type: boolean
                  description: Whether kubeadm has run on the host.
                inventoryRef:
                  type: object
                  description: The inventory to take a host from.
                  properties:
                    name:
                      type: string
                      description: The name of the inventory.
                    namespace:
                      type: string
                      description: The namespace of the inventory.
                overrideRef:
                  type: object
                  description: A Secret with image builder variables under `overrides.yaml`.
                  properties:
                    name:
                      type: string
                      description: The name of the Secret, in the same namespace.
                providerID:
                  type: string
                  description: 'What ties the Node to this machine: `preprovisioned:////` and the address.'
              required:
                - inventoryRef
            status:
              type: object
              description: What the provider reports.
              properties:
                conditions:
                  type: array
                  description: The observations behind `ready`.
                  items:
                    type: object
                    description: One thing that the provider has observed.
                    properties:
                      lastTransitionTime:
                        type: string
                        description: When the status last changed.
                        format: date-time
                      message:
                        type: string
                        description: The details, for people.
                      reason:
                        type: string
                        description: Why the status last changed, as one CamelCase word.
                      severity:
                        type: string
                        description: 'How bad a False status is: Error, Warning or Info.'
                      status:
                        type: string
                        description: True, False or Unknown.
                      type:
                        type: string
                        description: What was observed.
                    required:
                      - lastTransitionTime
                      - status
                      - type
                ready:
                  type: boolean
                  description: Whether the provider has finished its part.
              required:
                - ready
