apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: chess-service
spec:
  maxUnavailable: 25%
  selector:
    matchLabels:
      app.kubernetes.io/name: chess-service
