# Redis, for live games. While it restarts, rooms answer 503 and all other routes go on.
apiVersion: v1
kind: ConfigMap
metadata:
  name: chess-rooms
data:
  CHESS_ROOMS: redis://chess-rooms:6379/0
---
apiVersion: v1
kind: Service
metadata:
  name: chess-rooms
spec:
  selector:
    app.kubernetes.io/name: chess-rooms
  ports:
    - name: redis
      port: 6379
      targetPort: redis
---
# It has no password, so only the service may reach it.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: chess-rooms
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: chess-rooms
  ingress:
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/name: chess-service
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: chess-rooms
spec:
  serviceName: chess-rooms
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: chess-rooms
  template:
    metadata:
      labels:
        app.kubernetes.io/name: chess-rooms
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        runAsGroup: 1000
        fsGroup: 1000
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: redis
          image: docker.io/library/redis:7.4-alpine
          # A move is on disk before it is answered. The memory holds CHESS_MAX_ROOMS of the
          # longest games.
          args: [redis-server, --appendonly, "yes", --appendfsync, always, --save, "",
                 --maxmemory, 2gb, --maxmemory-policy, noeviction]
          ports:
            - name: redis
              containerPort: 6379
          volumeMounts:
            - name: data
              mountPath: /data
          resources:
            requests:
              cpu: 250m
              memory: 512Mi
            # Rewriting its log can take as much memory again.
            limits:
              memory: 4Gi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          readinessProbe:
            exec:
              command: [sh, -c, "redis-cli ping | grep -q PONG"]
            periodSeconds: 2
          livenessProbe:
            tcpSocket: { port: redis }
            periodSeconds: 10
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          # The log grows to twice the data, and a rewrite stands beside it.
          requests:
            storage: 8Gi
