spec_version: 1
id: cycle-diagram
name: Cycle Diagram
description: >-
  A loop of two to six numbered stages. Arrows travel round a ring while a list explains each stage.
version: 1.0.0
engine: revideo
source_entry: source/project.tsx
category: explainer
tags: [cycle, loop, flywheel, lifecycle, circular, diagram, feedback, iteration]
best_for:
  - A feedback loop, a flywheel or a life cycle
  - A routine that ends where it began
not_for:
  - A sequence with a start and an end
  - Shares of a whole
output:
  formats: [mp4, webm, mov, gif, apng, png-sequence]
  default_format: mp4
  resolution:
    default: { width: 1920, height: 1080 }
    supported_aspects: ["16:9", "9:16", "1:1"]
  fps: { default: 30 }
  duration: { type: variable, min_sec: 3, max_sec: 120 }
  alpha: false
inputs:
  schema:
    $schema: https://json-schema.org/draft/2020-12/schema
    type: object
    additionalProperties: false
    allOf:
      - $ref: /@starter/common.schema.json
    required: [title, stages]
    properties:
      title:
        description: The headline.
        type: string
        pattern: \S
        maxLength: 100
      subtitle:
        description: A line of context, shown below the headline.
        type: string
        maxLength: 140
      stages:
        description: The stages, in order.
        x-table: true
        type: array
        minItems: 2
        maxItems: 6
        items:
          type: object
          additionalProperties: false
          required: [label]
          properties:
            label:
              description: The name of the stage, in a word or three.
              type: string
              pattern: \S
              maxLength: 32
            detail:
              description: What happens in it, in one short sentence.
              type: [string, "null"]
              maxLength: 90
      center:
        description: A few words for the middle of the ring.
        type: string
        maxLength: 40
      source:
        description: A credit or note at the foot of the frame, shown as written.
        type: string
        maxLength: 120
  examples:
    - title: The water cycle
      subtitle: The same water goes round, again and again
      center: Driven by the sun
      stages:
        - { label: Evaporation, detail: Warm seas and lakes give off vapour }
        - { label: Condensation, detail: "The vapour rises, cools and forms clouds" }
        - { label: Precipitation, detail: Droplets grow and fall as rain or snow }
        - { label: Collection, detail: Rivers and groundwater carry it back }
      source: Simplified
network: []
license:
  spdx: Apache-2.0
  commercial_use: true
  attribution_required: false
  redistribution_allowed: true
author: { name: html-video }
preview: { poster: preview.png, poster_at: 0.95 }
