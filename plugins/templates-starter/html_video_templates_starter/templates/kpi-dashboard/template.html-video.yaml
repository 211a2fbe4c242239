spec_version: 1
id: kpi-dashboard
name: KPI Dashboard
description: >-
  Up to nine cards of key numbers that count up together, each with its own unit and an arrow for
  how much it rose or fell.
version: 1.0.0
engine: html
source_entry: source/index.html
category: data-viz
tags: [kpi, dashboard, metrics, statistics, numbers, scorecard, results, report, summary, recap, cards]
best_for:
  - Several key metrics at once, with their change on the last period
  - Quarterly results, an earnings summary or an investor update
  - A weekly or monthly business report at a glance
  - A year in review or a campaign recap, by the numbers
not_for:
  - A single number
  - Trends over time
  - Shares of a whole
output:
  formats: [mp4, webm, webm-alpha, mov, gif, apng, png-sequence]
  default_format: mp4
  resolution:
    default: { width: 1920, height: 1080 }
    supported_aspects: ["16:9", "9:16", "1:1"]
  fps: { default: 30 }
  duration: { type: variable, min_sec: 3, max_sec: 60 }
  alpha: false
inputs:
  schema:
    $schema: https://json-schema.org/draft/2020-12/schema
    type: object
    additionalProperties: false
    allOf:
      - $ref: /@starter/common.schema.json
      - $ref: /@starter/number.schema.json
    required: [data]
    properties:
      data:
        description: One row for each card, with the most important first.
        x-table: true
        type: array
        minItems: 1
        maxItems: 9
        items:
          type: object
          additionalProperties: false
          required: [label, value]
          properties:
            label:
              description: The name of the metric.
              type: [string, number]
              maxLength: 100
            value:
              description: The number that the card counts up to. Null shows a dash.
              type: [number, "null"]
            change:
              description: The change in percent, so 12.5 is shown as +12.5%.
              type: [number, "null"]
            previous:
              description: >-
                The earlier value, from which the change is worked out if there is none. It is a
                percentage, or a difference where the suffix is %, a value is negative or this is 0.
              type: [number, "null"]
            prefix:
              description: Text before this card's number, in place of the shared prefix.
              type: [string, "null"]
              maxLength: 12
            suffix:
              description: Text after this card's number, in place of the shared suffix.
              type: [string, "null"]
              maxLength: 24
            lower_is_better:
              description: Shows a fall in green and a rise in red, as for costs or churn.
              type: [boolean, "null"]
      title:
        description: The headline. A finding reads better than a topic.
        type: string
        maxLength: 160
      subtitle:
        description: The period or the scope of the numbers.
        type: string
        maxLength: 200
      source:
        description: A credit or note at the foot of the frame, shown as written.
        type: string
        maxLength: 240
      comparison:
        description: What the changes are measured against, shown beside each, such as vs last year.
        type: string
        maxLength: 40
      points_label:
        description: The unit for the difference between two percentages.
        type: string
        maxLength: 16
        default: pts
  examples:
    - title: Our strongest quarter yet
      subtitle: Key results for the third quarter
      source: Sample data
      comparison: vs Q2
      data:
        - { label: Revenue, value: 4.82, previous: 4.07, prefix: $, suffix: M }
        - { label: Active customers, value: 12840, previous: 11460 }
        - { label: Gross margin, value: 71.4, previous: 69.1, suffix: "%" }
        - { label: Monthly churn, value: 1.8, previous: 2.4, suffix: "%", lower_is_better: true }
        - { label: Average order, value: 375, previous: 382, prefix: $ }
        - { label: First reply, value: 14, previous: 22, suffix: min, lower_is_better: true }
    - title: The year in numbers
      source: Sample data
      theme: light
      comparison: on last year
      data:
        - { label: Meals delivered, value: 248600, change: 34 }
        - { label: Volunteers, value: 1920, change: 12.5 }
        - { label: Towns served, value: 46, change: 15 }
network: []
license:
  spdx: Apache-2.0
  commercial_use: true
  attribution_required: false
  redistribution_allowed: true
author: { name: html-video }
preview: { poster: preview.png }
performance:
  reference_render:
    duration_sec: 9.0
    render_wall_clock_sec: 2.5
    machine: 2 cores, x86_64, Linux
