apiVersion: apps/v1
kind: Deployment
metadata:
  name: chess-service
spec:
  # No `replicas`: the autoscaler owns that number, and each apply would reset it.
  selector:
    matchLabels:
      app.kubernetes.io/name: chess-service
  strategy:
    rollingUpdate:
      maxUnavailable: 0
      maxSurge: 25%
  template:
    metadata:
      labels:
        app.kubernetes.io/name: chess-service
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8000"
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # The pause below, and then the service's 25 seconds for requests in hand.
      terminationGracePeriodSeconds: 35
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: chess-service
      containers:
        - name: chess-service
          image: chess-service
          ports:
            - name: http
              containerPort: 8000
          env:
            - name: CHESS_WORKERS
              valueFrom:
                resourceFieldRef:
                  resource: requests.cpu
          # A later source wins, so your own settings can name other proxies or another store.
          envFrom:
            - configMapRef:
                name: chess-defaults
            - configMapRef:
                name: chess-rooms
                optional: true
            - configMapRef:
                name: chess-service
                optional: true
            - secretRef:
                name: chess-service
                optional: true
          resources:
            requests:
              cpu: "2"
              memory: 384Mi
            # A spent CPU quota stops the rules routes too, so it lies above what searches can use.
            limits:
              cpu: "4"
              memory: 640Mi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          startupProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 1
            failureThreshold: 60
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 10
            timeoutSeconds: 5
          lifecycle:
            # Requests keep arriving until every proxy has heard that the pod is leaving.
            preStop:
              exec:
                command: [sleep, "5"]
