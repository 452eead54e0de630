# For test clusters and editors. Never apply it over the provider's own CRD.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: preprovisionedinventories.infrastructure.cluster.konvoy.d2iq.io
  labels:
    cluster.x-k8s.io/v1beta1: v1alpha1
spec:
  group: infrastructure.cluster.konvoy.d2iq.io
  names:
    kind: PreprovisionedInventory
    listKind: PreprovisionedInventoryList
    plural: preprovisionedinventories
    singular: preprovisionedinventory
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
          description: The hosts that one pool draws its machines from.
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            spec:
              type: object
              description: The hosts, and how to log in to them.
              properties:
                hosts:
                  type: array
                  description: The hosts that machines can take, one each.
                  items:
                    type: object
                    description: One host.
                    properties:
                      address:
                        type: string
                        description: The IP address or DNS name that SSH connects to.
                sshConfig:
                  type: object
                  description: The login, which is the same on every host.
                  properties:
                    port:
                      type: integer
                      description: The SSH port.
                    privateKeyRef:
                      type: object
                      description: The Secret that holds an unencrypted key under `ssh-privatekey`.
                      properties:
                        name:
                          type: string
                          description: The name of the Secret.
                        namespace:
                          type: string
                          description: The namespace of the Secret.
                    user:
                      type: string
                      description: Root, or a user who can sudo without a password.
                  required:
                    - port
                    - privateKeyRef
                    - user
              required:
                - hosts
                - sshConfig
            status:
              type: object
              description: The provider reports nothing here.
              properties: {}
