# For `promtool test rules`. Each alert must fire for the bad series, and not for the good ones.
rule_files: [../config/alerts.yml]

tests:
  - interval: 1m
    input_series:
      - series: up{job="themekeep", instance="bad"}
        values: 0x10
      - series: up{job="themekeep", instance="good"}
        values: 1x9 0
    alert_rule_test:
      - alertname: ThemekeepNodeDown
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: critical, job: themekeep, instance: bad }
            exp_annotations:
              summary: "bad is down, or refuses the scraper's token."

  - interval: 1m
    input_series:
      - series: themekeep_http_responses_total{instance="bad", status="5xx"}
        values: 0+10x15
      - series: themekeep_http_responses_total{instance="bad", status="2xx"}
        values: 0+90x15
      - series: themekeep_http_responses_total{instance="good", status="5xx"}
        values: 0+1x15
      - series: themekeep_http_responses_total{instance="good", status="2xx"}
        values: 0+99x15
    alert_rule_test:
      - alertname: ThemekeepServerErrors
        eval_time: 15m
        exp_alerts:
          - exp_labels: { severity: critical, instance: bad }
            exp_annotations:
              summary: Over 5% of requests fail. Check the database, then the node's log.

  - interval: 1m
    input_series:
      - series: themekeep_lock_breaker_open{instance="bad"}
        values: 0x5 1 0 1 0 1
      - series: themekeep_lock_breaker_open{instance="good"}
        values: 0x9 1
    alert_rule_test:
      - alertname: ThemekeepRedisDown
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: warning, instance: bad }
            exp_annotations:
              summary: Redis is down or flapping. Edits are safe, but slower between nodes.

  - interval: 1m
    input_series:
      - series: themekeep_lock_requests_total{instance="bad", lock="template", outcome="busy"}
        values: 0+5x15
      - series: themekeep_lock_requests_total{instance="bad", lock="template", outcome="acquired"}
        values: 0+95x15
      - series: themekeep_lock_requests_total{instance="good", lock="template", outcome="busy"}
        values: 0x15
      - series: themekeep_lock_requests_total{instance="good", lock="template", outcome="broken"}
        values: 0+100x15
    alert_rule_test:
      - alertname: ThemekeepLocksBusy
        eval_time: 15m
        exp_alerts:
          - exp_labels: { severity: warning, instance: bad, lock: template }
            exp_annotations:
              summary: Edits give up waiting for a lock. GET /api/v1/locks shows who has it.

  - interval: 1m
    input_series:
      - series: themekeep_lock_wait_seconds_bucket{instance="bad", lock="template", le="1.024"}
        values: 0+90x20
      - series: themekeep_lock_wait_seconds_bucket{instance="bad", lock="template", le="4.096"}
        values: 0+100x20
      - series: themekeep_lock_wait_seconds_bucket{instance="bad", lock="template", le="+Inf"}
        values: 0+100x20
      - series: themekeep_lock_wait_seconds_bucket{instance="good", lock="template", le="1.024"}
        values: 0+100x20
      - series: themekeep_lock_wait_seconds_bucket{instance="good", lock="template", le="+Inf"}
        values: 0+100x20
    alert_rule_test:
      - alertname: ThemekeepLockWaitHigh
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: warning, instance: bad, lock: template }
            exp_annotations:
              summary: Edits wait over a second for their lock. Check how long commits take.

  - interval: 1m
    input_series:
      - series: themekeep_lock_leases_lost_total{instance="bad"}
        values: 0+1x15
      - series: themekeep_lock_leases_lost_total{instance="good"}
        values: 0x7 1x7
    alert_rule_test:
      - alertname: ThemekeepLeasesLost
        eval_time: 15m
        exp_alerts:
          - exp_labels: { severity: warning, instance: bad }
            exp_annotations:
              summary: Locks end before their work. Look for evictions, pauses or too short a lease.

  - interval: 1m
    input_series:
      - series: themekeep_edits_total{instance="bad", outcome="overloaded"}
        values: 0+3x15
      - series: themekeep_edits_total{instance="good", outcome="conflict"}
        values: 0+50x15
    alert_rule_test:
      - alertname: ThemekeepEditsShed
        eval_time: 15m
        exp_alerts:
          - exp_labels: { severity: warning, instance: bad, outcome: overloaded }
            exp_annotations:
              summary: Edit queues are full, and edits are being refused.

  - interval: 1m
    input_series:
      - series: themekeep_room_edits_total{instance="bad", outcome="overloaded"}
        values: 0+3x15
      - series: themekeep_room_edits_total{instance="good", outcome="conflict"}
        values: 0+50x15
      # A sale may be over within a minute.
      - series: themekeep_claims_total{instance="bad", outcome="overloaded"}
        values: 0x13 900x1
      - series: themekeep_claims_total{instance="good", outcome="sold_out"}
        values: 0+900x15
    alert_rule_test:
      - alertname: ThemekeepRoomEditsShed
        eval_time: 15m
        exp_alerts:
          - exp_labels: { severity: warning, instance: bad, outcome: overloaded }
            exp_annotations:
              summary: The rooms' queue is full, and their edits are being refused.
      - alertname: ThemekeepClaimsShed
        eval_time: 15m
        exp_alerts:
          - exp_labels: { severity: warning, instance: bad, outcome: overloaded }
            exp_annotations:
              summary: An edition's queue is full, and claims are being refused.

  - interval: 1m
    input_series:
      - series: themekeep_upload_jobs{job="bad", state="queued"}
        values: 2x130
      - series: themekeep_upload_jobs{job="good", state="queued"}
        values: 2x60 0 2x69
    alert_rule_test:
      - alertname: ThemekeepUploadsWaiting
        eval_time: 130m
        exp_alerts:
          - exp_labels: { severity: warning, job: bad }
            exp_annotations:
              summary: The upload queue has not emptied for two hours. Check holds and the object store.

  - interval: 1m
    input_series:
      - series: themekeep_upload_attempts_total{instance="bad", outcome="retried"}
        values: 0+1x15
      - series: themekeep_upload_attempts_total{instance="good", outcome="failed"}
        values: 0+1x15
    alert_rule_test:
      - alertname: ThemekeepUploadsRetried
        eval_time: 15m
        exp_alerts:
          - exp_labels: { severity: warning, instance: bad }
            exp_annotations:
              summary: Upload jobs keep starting over. Check the object store and the database.

  - interval: 1m
    input_series:
      - series: themekeep_webhooks_failing{job="bad"}
        values: 1x20
      - series: themekeep_webhooks_failing{job="good"}
        values: 1x9 0 1x9
      - series: themekeep_webhook_dropped_total{job="bad"}
        values: 0x15 7x4
      - series: themekeep_webhook_dropped_total{job="good"}
        values: 7x20
    alert_rule_test:
      - alertname: ThemekeepWebhookFailing
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: warning, job: bad }
            exp_annotations:
              summary: A webhook's receiver keeps failing. GET /api/v1/webhooks shows which.
      - alertname: ThemekeepWebhookMessagesDropped
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: critical, job: bad }
            exp_annotations:
              summary: A webhook's backlog is full, and its oldest messages are being lost.
