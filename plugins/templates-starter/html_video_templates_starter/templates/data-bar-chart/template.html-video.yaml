spec_version: 1
id: data-bar-chart
name: Bar Chart
description: >-
  Columns or horizontal bars that grow one after another to their exact values, singly or in groups,
  to compare categories side by side.
version: 1.0.0
engine: html
source_entry: source/index.html
category: data-viz
tags: [chart, bar, column, graph, comparison, categories, grouped, histogram, survey, benchmark, ranking]
best_for:
  - Comparing amounts across categories, such as sales by region or by product
  - Survey or poll results, and benchmark scores
  - This year against last year, or before and after, side by side
  - A top ten or a ranking at one moment
  - Profit and loss by quarter or by month
not_for:
  - A ranking that changes over time
  - Shares of a whole
  - A long trend with many points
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
        description: One row for each bar, in up to six series.
        x-table: true
        type: array
        minItems: 1
        maxItems: 60
        items:
          type: object
          additionalProperties: false
          required: [label, value]
          properties:
            label:
              description: >-
                The category: any text, a number or an ISO date (2024-03 or 2024-03-15). Numbers and
                dates are put in order; text keeps the order of the rows.
              type: [string, number]
              maxLength: 120
            value:
              description: The length of the bar, from zero. Null shows a dash and no bar.
              type: [number, "null"]
            series:
              description: Rows that share a label stand side by side, in a colour for each series.
              type: [string, number, "null"]
              maxLength: 120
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
      orientation:
        description: Vertical columns or horizontal bars. Auto picks the one in which the text reads best.
        type: string
        enum: [auto, vertical, horizontal]
        default: auto
      sort:
        description: Orders the labels by their value, or by their total if there are several series.
        type: string
        enum: [none, descending, ascending]
        default: none
      highlight:
        description: >-
          The one label, or one of two series, to draw in the accent colour, with the rest in grey.
        type: [string, number]
  examples:
    - title: Every region grew, and Asia grew fastest
      subtitle: Revenue by region, in millions of dollars
      source: Sample data
      prefix: $
      data:
        - { label: North America, series: Last year, value: 42 }
        - { label: Europe, series: Last year, value: 31 }
        - { label: Asia, series: Last year, value: 18 }
        - { label: Latin America, series: Last year, value: 12 }
        - { label: Africa, series: Last year, value: 7 }
        - { label: North America, series: This year, value: 51 }
        - { label: Europe, series: This year, value: 38 }
        - { label: Asia, series: This year, value: 44 }
        - { label: Latin America, series: This year, value: 17 }
        - { label: Africa, series: This year, value: 11 }
    - title: Search is the feature people want most
      subtitle: Share of customers who asked for each
      source: Sample data
      theme: light
      suffix: "%"
      sort: descending
      highlight: Faster search
      data:
        - { label: Offline mode, value: 47 }
        - { label: Faster search, value: 68 }
        - { label: Shared workspaces, value: 39 }
        - { label: Calendar sync, value: 31 }
        - { label: Custom themes, value: 18 }
        - { label: Voice notes, value: 12 }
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
    render_wall_clock_sec: 2.14
    machine: 2 cores, x86_64, Linux
