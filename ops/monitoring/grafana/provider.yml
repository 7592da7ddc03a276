apiVersion: 1
providers:
  - name: Grantline
    type: file
    options:
      path: /etc/grafana/dashboards
