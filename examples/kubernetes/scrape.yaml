---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: scrape
  namespace: pprof
---
# With --namespace, a Role in each of those is enough.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: pprof-scrape
rules:
  - apiGroups: [""]
    resources: [pods]
    verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: pprof-scrape
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: pprof-scrape}
subjects:
  - {kind: ServiceAccount, name: scrape, namespace: pprof}
---
# It opens no port, so it has no probe.  --listen would serve metrics that name the targets, with no login.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: scrape
  namespace: pprof
spec:
  # One at a time, since Go profiles its CPU for one caller.
  replicas: 1
  strategy: {type: Recreate}
  selector:
    matchLabels: {app.kubernetes.io/name: scrape}
  template:
    metadata:
      labels: {app.kubernetes.io/name: scrape}
    spec:
      serviceAccountName: scrape
      securityContext:
        runAsUser: 65534
        runAsGroup: 65534
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: scrape
          image: registry.example/pprof:1.2
          command: [pgpprof, scrape, --no-password, --no-maintain, --kubernetes]
          env:
            - {name: PGHOST, value: postgres}
            - {name: PGDATABASE, value: profiles}
            - {name: PGUSER, value: agent}
            - name: PGPASSWORD
              valueFrom:
                secretKeyRef: {name: passwords, key: AGENT_PASSWORD}
          resources:
            requests: {cpu: 100m, memory: 256Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
