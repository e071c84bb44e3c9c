# Gates merge requests by alternating them with their base. Needs perfcheck on the runner.
performance:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  resource_group: benchmark-machine
  variables:
    PERFCHECK_BASE: $CI_MERGE_REQUEST_DIFF_BASE_SHA
    PERFCHECK_BUILD: make bench
  script:
    - perfcheck-ci ab ./bench
  artifacts:
    when: always
    paths: [perfcheck-reports]
    reports:
      junit: perfcheck-reports/report.xml
