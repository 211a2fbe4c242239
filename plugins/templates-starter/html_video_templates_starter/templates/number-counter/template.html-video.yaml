spec_version: 1
id: number-counter
name: Number Counter
description: >-
  One large number that counts up or down to its exact value, with a headline, a caption and an
  optional goal.
version: 1.0.0
engine: html
source_entry: source/index.html
category: data-viz
tags: [number, counter, count-up, milestone, statistic, kpi, goal, announcement, big-number, progress]
best_for:
  - Celebrating a milestone, such as users, downloads or followers
  - One headline statistic
  - Progress towards a fundraising or sales goal
  - A big number ticking up to a total or a record
not_for:
  - Several metrics at once
  - Trends over time
  - Rankings
output:
  formats: [mp4, webm, webm-alpha, mov, gif, apng, png-sequence]
  default_format: mp4
  resolution:
    default: { width: 1920, height: 1080 }
    supported_aspects: ["16:9", "9:16", "1:1"]
  fps: { default: 30 }
  duration: { type: variable, min_sec: 2, max_sec: 30 }
  alpha: false
inputs:
  schema:
    $schema: https://json-schema.org/draft/2020-12/schema
    type: object
    additionalProperties: false
    allOf:
      - $ref: /@starter/common.schema.json
      - $ref: /@starter/number.schema.json
    required: [value]
    properties:
      value:
        description: The number that the count ends on.
        type: number
      from:
        description: The number that the count starts from.
        type: number
        default: 0
      goal:
        description: A target. The gauge under the number then fills only to the share reached.
        type: number
        exclusiveMinimum: 0
      title:
        description: What the number is, shown above it.
        type: string
        maxLength: 160
      subtitle:
        description: A line of context, shown below it.
        type: string
        maxLength: 200
      badge:
        description: A short remark that appears as the count lands, such as the change on last year.
        type: string
        maxLength: 80
      source:
        description: A credit or note at the foot of the frame, shown as written.
        type: string
        maxLength: 240
  examples:
    - title: Downloads this year
      value: 1284500
      subtitle: Thank you to everyone who built something with us
      badge: ↑ 38% on last year
      source: Sample data
    - title: Raised for the new library
      value: 86420
      goal: 100000
      prefix: $
      subtitle: Nine days to go
      source: Sample data
      theme: light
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
    duration_sec: 6.0
    render_wall_clock_sec: 1.99
    machine: 2 cores, x86_64, Linux
