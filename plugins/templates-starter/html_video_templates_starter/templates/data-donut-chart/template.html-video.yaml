spec_version: 1
id: data-donut-chart
name: Donut Chart
description: >-
  A ring that fills slice by slice to show the parts of a whole, with the total in its centre and
  each part's value and percentage beside it.
version: 1.0.0
engine: html
source_entry: source/index.html
category: data-viz
tags: [chart, donut, doughnut, pie, ring, share, percentage, proportion, breakdown, composition, split]
best_for:
  - Shares of a whole, as in a pie chart
  - Market share, or the split of a vote
  - Where a budget, spending or time goes
  - A percentage breakdown of traffic, revenue or customers
not_for:
  - Trends over time
  - Negative values
  - Amounts that do not add up to one total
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
        description: One row for each part of the whole.
        x-table: true
        type: array
        minItems: 1
        items:
          type: object
          additionalProperties: false
          required: [label, value]
          properties:
            label:
              description: The name of the part. An ISO date is written for the locale.
              type: [string, number]
              maxLength: 120
            value:
              description: >-
                The size of the part; its percentage is worked out. With the suffix %, the values
                must add up to 100, give or take 2 for rounding.
              type: number
              minimum: 0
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
        description: >-
          The label of a slice that stands out and has its value in the centre, in place of the
          total. With the suffix %, it is the largest unless you choose.
        type: [string, number]
      sort:
        description: Put the largest slice first. Turn it off to keep the order of the rows.
        type: boolean
        default: true
      max_slices:
        description: With more rows than this, the smallest are added up into one last slice.
        type: integer
        minimum: 2
        maximum: 10
        default: 7
      other_label:
        description: The name of that last slice. A row with this label becomes part of it.
        type: string
        minLength: 1
        maxLength: 40
        default: Other
      total_label:
        description: The caption under the total.
        type: string
        maxLength: 40
        default: Total
  examples:
    - title: Search brings in four visits out of ten
      subtitle: Website visits last quarter, by channel
      source: Sample data
      total_label: Visits
      data:
        - { label: Search, value: 50430 }
        - { label: Direct, value: 29520 }
        - { label: Social, value: 20910 }
        - { label: Email, value: 13530 }
        - { label: Referrals, value: 8610 }
    - title: Where each donation goes
      subtitle: Share of spending last year
      source: Sample data
      theme: editorial
      suffix: "%"
      data:
        - { label: Programmes, value: 64 }
        - { label: Research, value: 17 }
        - { label: Fundraising, value: 11 }
        - { label: Administration, value: 8 }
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
    duration_sec: 7.5
    render_wall_clock_sec: 2.24
    machine: 2 cores, x86_64, Linux
