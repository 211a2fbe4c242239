spec_version: 1
id: data-bar-chart-race
name: Bar Chart Race
description: >-
  Ranked bars that grow and overtake each other as time runs, ending on the final standings.
version: 1.0.0
engine: html
source_entry: source/index.html
category: data-viz
tags: [chart, bar, race, ranking, leaderboard, top-10, competition, time-series, standings, overtake]
best_for:
  - A ranking that changes over time
  - Countries, companies, teams or products overtaking each other
  - A leaderboard or league table through a season
  - The most popular or the biggest, year by year
not_for:
  - One metric changing over time
  - A comparison at a single moment
  - Shares of a whole
output:
  formats: [mp4, webm, webm-alpha, mov, gif, apng, png-sequence]
  default_format: mp4
  resolution:
    default: { width: 1920, height: 1080 }
    supported_aspects: ["16:9", "9:16", "1:1"]
  fps: { default: 30 }
  duration: { type: variable, min_sec: 4, max_sec: 180 }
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
        description: One row for each name at each time.
        x-table: true
        type: array
        minItems: 1
        items:
          type: object
          additionalProperties: false
          required: [time, name, value]
          properties:
            time:
              description: >-
                A number, an ISO date (2024-03 or 2024-03-15) or any text. Numbers and dates are
                sorted and spaced to scale; text keeps the order of the rows.
              type: [string, number]
            name:
              description: Who or what the bar stands for.
              type: [string, number]
            value:
              description: The length of the bar. Null, or no row, takes the name out at that time.
              type: [number, "null"]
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
      top:
        description: How many of the largest values to show at once.
        type: integer
        minimum: 1
        maximum: 15
        default: 10
      highlight:
        description: The one name to draw in the accent colour, with the others in grey.
        type: string
  examples:
    - title: Cold brew came from behind
      subtitle: Cups sold each year, by drink
      source: Sample data
      data:
        - { time: 2020, name: Espresso, value: 42060 }
        - { time: 2020, name: Latte, value: 38430 }
        - { time: 2020, name: Cappuccino, value: 35150 }
        - { time: 2020, name: Filter, value: 30080 }
        - { time: 2020, name: Flat white, value: 9090 }
        - { time: 2020, name: Mocha, value: 21160 }
        - { time: 2020, name: Cold brew, value: 4410 }
        - { time: 2020, name: Matcha, value: 2400 }
        - { time: 2021, name: Espresso, value: 48990 }
        - { time: 2021, name: Latte, value: 50220 }
        - { time: 2021, name: Cappuccino, value: 41080 }
        - { time: 2021, name: Filter, value: 31460 }
        - { time: 2021, name: Flat white, value: 19260 }
        - { time: 2021, name: Mocha, value: 24160 }
        - { time: 2021, name: Cold brew, value: 12960 }
        - { time: 2021, name: Matcha, value: 5400 }
        - { time: 2022, name: Espresso, value: 53610 }
        - { time: 2022, name: Latte, value: 61700 }
        - { time: 2022, name: Cappuccino, value: 45390 }
        - { time: 2022, name: Filter, value: 34460 }
        - { time: 2022, name: Flat white, value: 36600 }
        - { time: 2022, name: Mocha, value: 26850 }
        - { time: 2022, name: Cold brew, value: 24750 }
        - { time: 2022, name: Matcha, value: 11330 }
        - { time: 2023, name: Espresso, value: 57920 }
        - { time: 2023, name: Latte, value: 70560 }
        - { time: 2023, name: Cappuccino, value: 52630 }
        - { time: 2023, name: Filter, value: 35840 }
        - { time: 2023, name: Flat white, value: 55560 }
        - { time: 2023, name: Mocha, value: 29850 }
        - { time: 2023, name: Cold brew, value: 43710 }
        - { time: 2023, name: Matcha, value: 20190 }
        - { time: 2024, name: Espresso, value: 60920 }
        - { time: 2024, name: Latte, value: 78110 }
        - { time: 2024, name: Cappuccino, value: 55630 }
        - { time: 2024, name: Filter, value: 39150 }
        - { time: 2024, name: Flat white, value: 72900 }
        - { time: 2024, name: Mocha, value: 30230 }
        - { time: 2024, name: Cold brew, value: 66910 }
        - { time: 2024, name: Matcha, value: 35910 }
        - { time: 2025, name: Espresso, value: 64230 }
        - { time: 2025, name: Latte, value: 85350 }
        - { time: 2025, name: Cappuccino, value: 59940 }
        - { time: 2025, name: Filter, value: 41840 }
        - { time: 2025, name: Flat white, value: 91860 }
        - { time: 2025, name: Mocha, value: 33230 }
        - { time: 2025, name: Cold brew, value: 98900 }
        - { time: 2025, name: Matcha, value: 52250 }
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
    duration_sec: 10.0
    render_wall_clock_sec: 4.33
    machine: 2 cores, x86_64, Linux
