# Prometheus alerts for Themekeep, scraped as the job "themekeep". Add this file to `rule_files`.
# Each is about speed or availability; none of these conditions can lose an edit.
groups:
  - name: themekeep
    rules:
      - alert: ThemekeepNodeDown
        expr: up{job="themekeep"} == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} is down, or refuses the scraper's token."

      - alert: ThemekeepServerErrors
        expr: |
          sum without (status) (rate(themekeep_http_responses_total{status="5xx"}[5m]))
            / sum without (status) (rate(themekeep_http_responses_total[5m])) > 0.05
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: Over 5% of requests fail. Check the database, then the node's log.

      - alert: ThemekeepRedisDown
        expr: avg_over_time(themekeep_lock_breaker_open[5m]) > 0.3
        labels: { severity: warning }
        annotations:
          summary: Redis is down or flapping. Edits are safe, but slower between nodes.

      - alert: ThemekeepLocksBusy
        expr: |
          sum without (outcome) (rate(themekeep_lock_requests_total{lock="template", outcome="busy"}[5m]))
            / sum without (outcome) (rate(themekeep_lock_requests_total{lock="template"}[5m])) > 0.01
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Edits give up waiting for a lock. GET /api/v1/locks shows who has it.

      - alert: ThemekeepLockWaitHigh
        expr: histogram_quantile(0.99, rate(themekeep_lock_wait_seconds_bucket{lock="template"}[5m])) > 1.1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Edits wait over a second for their lock. Check how long commits take.

      - alert: ThemekeepLeasesLost
        expr: increase(themekeep_lock_leases_lost_total[15m]) > 3
        labels: { severity: warning }
        annotations:
          summary: Locks end before their work. Look for evictions, pauses or too short a lease.

      - alert: ThemekeepEditsShed
        expr: increase(themekeep_edits_total{outcome="overloaded"}[5m]) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Edit queues are full, and edits are being refused.

      - alert: ThemekeepRoomEditsShed
        expr: increase(themekeep_room_edits_total{outcome="overloaded"}[5m]) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: The rooms' queue is full, and their edits are being refused.

      - alert: ThemekeepClaimsShed
        expr: increase(themekeep_claims_total{outcome="overloaded"}[5m]) > 0
        labels: { severity: warning }
        annotations:
          summary: An edition's queue is full, and claims are being refused.

      - alert: ThemekeepUploadsWaiting
        expr: max by (job) (themekeep_upload_jobs{state="queued"}) > 0
        for: 2h
        labels: { severity: warning }
        annotations:
          summary: The upload queue has not emptied for two hours. Check holds and the object store.

      - alert: ThemekeepUploadsRetried
        expr: sum without (outcome) (increase(themekeep_upload_attempts_total{outcome=~"retried|lost"}[15m])) > 3
        labels: { severity: warning }
        annotations:
          summary: Upload jobs keep starting over. Check the object store and the database.

      - alert: ThemekeepWebhookFailing
        expr: max by (job) (themekeep_webhooks_failing) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: A webhook's receiver keeps failing. GET /api/v1/webhooks shows which.

      - alert: ThemekeepWebhookMessagesDropped
        expr: sum by (job) (increase(themekeep_webhook_dropped_total[15m])) > 0
        labels: { severity: critical }
        annotations:
          summary: A webhook's backlog is full, and its oldest messages are being lost.
