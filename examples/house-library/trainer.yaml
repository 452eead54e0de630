apiVersion: batch/v1
kind: Job
metadata:
  name: trainer
  namespace: training
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: train
          image: registry.example.com/trainer:1.4
