# Push the image where the cluster can pull it, put its name below, then:
#   kubectl apply -f docker/kubernetes.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: tengen
spec:
  replicas: 2
  strategy:
    rollingUpdate:
      maxUnavailable: 0
  selector:
    matchLabels:
      app.kubernetes.io/name: tengen
  template:
    metadata:
      labels:
        app.kubernetes.io/name: tengen
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec:
      # Otherwise the Service below would set TENGEN_PORT=tcp://... in every pod.
      enableServiceLinks: false
      automountServiceAccountToken: false
      # The drain delay, the drain timeout, and 10 s to deliver the last answers.
      terminationGracePeriodSeconds: 40
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: tengen
          image: tengen
          imagePullPolicy: IfNotPresent
          ports:
            - name: http
              containerPort: 8080
          env:
            # Requests keep arriving until every node has heard that the pod is going.
            - name: TENGEN_DRAIN_DELAY_MS
              value: "10000"
            - name: TENGEN_DRAIN_TIMEOUT_MS
              value: "20000"
          resources:
            # The CPU limit is also the number of workers.
            requests: { cpu: "2", memory: 512Mi }
            limits: { cpu: "2", memory: 512Mi }
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 2
            failureThreshold: 2
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 10
            timeoutSeconds: 3
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
---
apiVersion: v1
kind: Service
metadata:
  name: tengen
spec:
  selector:
    app.kubernetes.io/name: tengen
  ports:
    - name: http
      port: 80
      targetPort: http
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: tengen
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: tengen
