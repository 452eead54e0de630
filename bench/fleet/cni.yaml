# Shaped like a small CNI's manifest. It installs nothing real.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: cni-agent
  namespace: kube-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: cni-agent
rules:
  - apiGroups:
      - ''
    resources:
      - namespaces
      - nodes
      - pods
      - services
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - ''
    resources:
      - nodes/status
    verbs:
      - patch
  - apiGroups:
      - networking.k8s.io
    resources:
      - networkpolicies
    verbs:
      - list
      - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: cni-agent
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: cni-agent
subjects:
  - kind: ServiceAccount
    name: cni-agent
    namespace: kube-system
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: cni-settings
  namespace: kube-system
data:
  network.conflist: |
    {
      "name": "pods",
      "cniVersion": "1.0.0",
      "plugins": [
        { "type": "overlay", "mtu": 1450, "hairpinMode": true, "isDefaultGateway": true },
        { "type": "portmap", "capabilities": { "portMappings": true } },
        { "type": "bandwidth", "capabilities": { "bandwidth": true } }
      ]
    }
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: cni-agent
  namespace: kube-system
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: cni-agent
  updateStrategy:
    type: RollingUpdate
    rollingUpdate:
      maxUnavailable: 1
  template:
    metadata:
      labels:
        app.kubernetes.io/name: cni-agent
    spec:
      hostNetwork: true
      priorityClassName: system-node-critical
      serviceAccountName: cni-agent
      nodeSelector:
        kubernetes.io/os: linux
      tolerations:
        - operator: Exists
      initContainers:
        - name: install-plugin
          image: registry.example.com/cni/plugin:1.0.0
          command:
            - cp
            - /overlay
            - /opt/cni/bin/overlay
          volumeMounts:
            - name: binaries
              mountPath: /opt/cni/bin
        - name: install-settings
          image: registry.example.com/cni/agent:1.0.0
          command:
            - cp
            - /etc/agent/network.conflist
            - /etc/cni/net.d/10-pods.conflist
          volumeMounts:
            - name: networks
              mountPath: /etc/cni/net.d
            - name: settings
              mountPath: /etc/agent
      containers:
        - name: agent
          image: registry.example.com/cni/agent:1.0.0
          args:
            - --masquerade
            - --health-port=9099
          env:
            - name: NODE_NAME
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
          readinessProbe:
            httpGet:
              path: /ready
              port: 9099
            periodSeconds: 10
          resources:
            requests:
              cpu: 100m
              memory: 64Mi
          securityContext:
            capabilities:
              add:
                - NET_ADMIN
                - NET_RAW
          volumeMounts:
            - name: state
              mountPath: /run/agent
            - name: settings
              mountPath: /etc/agent
      volumes:
        - name: binaries
          hostPath:
            path: /opt/cni/bin
        - name: networks
          hostPath:
            path: /etc/cni/net.d
        - name: state
          hostPath:
            path: /run/agent
        - name: settings
          configMap:
            name: cni-settings
