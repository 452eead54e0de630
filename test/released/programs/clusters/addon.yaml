apiVersion: v1
kind: ConfigMap
metadata: { name: greeting, namespace: kube-system }
data: { text: 'hello ${name}' }
