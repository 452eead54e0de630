# For test clusters and editors. Never apply it over the provider's own CRD.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: preprovisionedclusters.infrastructure.cluster.konvoy.d2iq.io
  labels:
    cluster.x-k8s.io/v1beta1: v1alpha1
spec:
  group: infrastructure.cluster.konvoy.d2iq.io
  names:
    kind: PreprovisionedCluster
    listKind: PreprovisionedClusterList
    plural: preprovisionedclusters
    singular: preprovisionedcluster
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
          description: The infrastructure of a cluster on hosts that already exist.
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            spec:
              type: object
              description: How the control plane is reached.
              properties:
                controlPlaneEndpoint:
                  type: object
                  description: Where nodes and clients reach the API server.
                  properties:
                    host:
                      type: string
                      description: An IP address or DNS name.
                    port:
                      type: integer
                      description: The port of the endpoint, and of the API server on every host.
                      format: int32
                  required:
                    - host
                    - port
                virtualIP:
                  type: object
                  description: Makes the control plane hosts hold the endpoint address themselves.
                  properties:
                    interface:
                      type: string
                      description: The network interface that takes the address. Every control plane host needs it.
                  required:
                    - interface
              required:
                - controlPlaneEndpoint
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
