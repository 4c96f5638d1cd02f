---
apiVersion: v1
kind: Service
metadata:
  name: serve
  namespace: pprof
spec:
  selector: {app.kubernetes.io/name: serve}
  ports:
    - {name: http, port: 4040, targetPort: http}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: serve
  namespace: pprof
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: serve}
  template:
    metadata:
      labels: {app.kubernetes.io/name: serve}
    spec:
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 40
      securityContext:
        runAsUser: 65534
        runAsGroup: 65534
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: serve
          image: registry.example/pprof:1.2
          command: [pgpprof, serve, --no-password, --auth, "--listen=0.0.0.0:4040"]
          env:
            - {name: PGHOST, value: postgres}
            - {name: PGDATABASE, value: profiles}
            # For maintenance and metrics alone.  Each request brings a login of its own.
            - {name: PGUSER, value: owner}
            - name: PGPASSWORD
              valueFrom:
                secretKeyRef: {name: passwords, key: OWNER_PASSWORD}
          resources:
            requests: {cpu: 100m, memory: 256Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          ports:
            - {name: http, containerPort: 4040}
          startupProbe:
            httpGet: {path: /ready, port: http}
            timeoutSeconds: 15
            failureThreshold: 60
          # Not /ready: while the database is away, pushes must still reach the queue, and a restart would lose it.
          readinessProbe:
            tcpSocket: {port: http}
          livenessProbe:
            tcpSocket: {port: http}
          # The Service sends pushes for a moment after a pod is told to stop, and few agents retry.
          lifecycle:
            preStop:
              exec:
                command: [sleep, "5"]
