spec_version: 1
id: data-line-chart
name: Line Chart
description: >-
  One to ten lines drawn from left to right, each led by its running value and ending on the last
  one given.
version: 1.0.0
engine: html
source_entry: source/index.html
category: data-viz
tags: [chart, line, graph, trend, growth, time-series, history, metrics, curve, area-chart]
best_for:
  - One metric changing over time, such as stars, revenue, users or a price
  - Growth or decline over days, months or years
  - Comparing the trends of a few series
  - The history of a stock price, a temperature or website traffic
not_for:
  - Rankings
  - Shares of a whole
  - A single number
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
        description: One row for each point, in up to ten series.
        x-table: true
        type: array
        minItems: 1
        items:
          type: object
          additionalProperties: false
          required: [label, value]
          properties:
            label:
              description: >-
                A number, an ISO date (2024-03 or 2024-03-15) or any text. Numbers and dates are
                sorted and spaced to scale; text keeps the order of the rows.
              type: [string, number]
            value:
              description: The height of the point. Null leaves a gap in the line.
              type: [number, "null"]
            series:
              description: The name of the line that the point belongs to.
              type: [string, number]
      title:
        description: The headline. A finding reads better than a topic.
        type: string
        maxLength: 160
      subtitle:
        description: What is measured, and in what unit.
        type: string
        maxLength: 200
      source:
        description: A credit or note at the foot of the frame, shown as written.
        type: string
        maxLength: 240
      highlight:
        description: The one series to draw in the accent colour, with the others in grey.
        type: string
      zero_baseline:
        description: Include zero on the value axis. Turn it off to magnify small changes.
        type: boolean
        default: true
  examples:
    - title: From 420 to 12,480 stars in just over a year
      subtitle: Total stars on the repository, by month
      source: Sample data
      data:
        - { label: "2024-01", value: 420 }
        - { label: "2024-02", value: 610 }
        - { label: "2024-03", value: 790 }
        - { label: "2024-04", value: 1180 }
        - { label: "2024-05", value: 1420 }
        - { label: "2024-06", value: 1690 }
        - { label: "2024-07", value: 3150 }
        - { label: "2024-08", value: 4020 }
        - { label: "2024-09", value: 4610 }
        - { label: "2024-10", value: 5480 }
        - { label: "2024-11", value: 7260 }
        - { label: "2024-12", value: 8940 }
        - { label: "2025-01", value: 10150 }
        - { label: "2025-02", value: 12480 }
    - title: Mobile overtook desktop in 2024
      subtitle: Monthly visits by device
      source: Sample data
      theme: editorial
      suffix: M
      data:
        - { label: 2020, series: Mobile, value: 1.2 }
        - { label: 2021, series: Mobile, value: 1.6 }
        - { label: 2022, series: Mobile, value: 2.3 }
        - { label: 2023, series: Mobile, value: 3.4 }
        - { label: 2024, series: Mobile, value: 4.9 }
        - { label: 2025, series: Mobile, value: 6.8 }
        - { label: 2020, series: Desktop, value: 3.8 }
        - { label: 2021, series: Desktop, value: 4.0 }
        - { label: 2022, series: Desktop, value: 4.1 }
        - { label: 2023, series: Desktop, value: 4.3 }
        - { label: 2024, series: Desktop, value: 4.2 }
        - { label: 2025, series: Desktop, value: 4.4 }
        - { label: 2020, series: Tablet, value: 0.9 }
        - { label: 2021, series: Tablet, value: 1.1 }
        - { label: 2022, series: Tablet, value: 1.4 }
        - { label: 2023, series: Tablet, value: 1.3 }
        - { label: 2024, series: Tablet, value: 1.5 }
        - { label: 2025, series: Tablet, value: 1.6 }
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
    duration_sec: 8.0
    render_wall_clock_sec: 2.51
    machine: 2 cores, x86_64, Linux
