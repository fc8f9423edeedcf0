apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: chess-service
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: chess-service
  minReplicas: 2
  maxReplicas: 50
  metrics:
    - type: Resource
      resource:
        name: cpu
        target:
          type: Utilization
          averageUtilization: 60
