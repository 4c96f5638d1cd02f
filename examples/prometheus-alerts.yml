# Alerting rules for the /metrics of pgpprof serve and pgpprof scrape.
# The metrics name no service of the store. For that, run: SELECT * FROM profiles.problems
groups:
  - name: pgpprof-store
    rules:
      - alert: ProfileStoreUnwatched
        expr: absent(pgpprof_store_series)
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: No pgpprof can read the store's health, so the other rules of this group cannot fire.
      - alert: ProfileStoreNotMaintained
        expr: pgpprof_store_problems{problem="no_maintenance"} > 0
        for: 15m
        labels: {severity: critical}
        annotations:
          summary: Nothing maintains the store, so its disk will fill.
      - alert: ProfileMaintenanceCutShort
        expr: pgpprof_store_problems{problem="cut_short"} > 0
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: Runs of maintenance keep being cut short.
      - alert: ProfileMaintenanceFailing
        expr: pgpprof_store_problems{problem="failing_step"} > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: A step of maintenance keeps failing.
      - alert: ProfileRollupsBehind
        expr: pgpprof_store_rollup_lag_seconds > 3600
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: Rollups are more than an hour behind.
      - alert: ProfileSeriesRefused
        expr: pgpprof_store_problems{problem="max_series"} > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The store is at max_series, and refuses new series of its largest services.
      - alert: ProfileLabelUnbounded
        expr: pgpprof_store_problems{problem="unbounded_label"} > 0
        for: 1h
        labels: {severity: info}
        annotations:
          summary: Rollups leave out a label whose values do not repeat.
      - alert: ProfiledServiceSilent
        expr: pgpprof_store_problems{problem="silent_service"} > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: A service has stopped sending profiles.
      - alert: ProfileStoreUnpacked
        expr: pgpprof_store_problems{problem="unpacked"} > 0
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: Rows are not being packed, so they take more disk.
      - alert: ProfileStoreMembersMissed
        expr: pgpprof_store_problems{problem="misses_members"} > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Something is built on a table that lacks the members' rows.
      - alert: ProfilePublicationIncomplete
        expr: pgpprof_store_problems{problem="publication"} > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: A publication cannot keep a copy of the store.
  - name: pgpprof
    rules:
      - alert: ProfileTargetDown
        expr: pgpprof_target_up == 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.target }} does not answer the scraper."
      - alert: ProfilesWaiting
        expr: min_over_time(pgpprof_queue_length[10m]) > 20
        labels: {severity: warning}
        annotations:
          summary: Profiles have been waiting for the database for ten minutes.
      - alert: ProfilesDropped
        expr: increase(pgpprof_queue_dropped_total[15m]) > 0
        labels: {severity: critical}
        annotations:
          summary: Queued profiles were lost. The log says why.
      - alert: ProfilePushesRefused
        expr: sum by (instance, route) (rate(pgpprof_requests_total{route=~".*(ingest|Push|profiles)", status=~"4.."}[15m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Pushes are being refused. The log says why.
