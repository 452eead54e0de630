# For test clusters and editors. Never apply it over the provider's own CRD.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: preprovisionedmachinetemplates.infrastructure.cluster.konvoy.d2iq.io
  labels:
    cluster.x-k8s.io/v1beta1: v1alpha1
spec:
  group: infrastructure.cluster.konvoy.d2iq.io
  names:
    kind: PreprovisionedMachineTemplate
    listKind: PreprovisionedMachineTemplateList
    plural: preprovisionedmachinetemplates
    singular: preprovisionedmachinetemplate
  scope: Namespaced
  versions:
    - name: v1alpha1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          description: What Cluster API copies to make each machine of a pool.
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            spec:
              type: object
              description: The template.
              properties:
                template:
                  type: object
                  description: The machine to make.
                  properties:
                    spec:
                      type: object
                      description: The spec of each machine.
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
                  required:
                    - spec
              required:
                - template
