spec_version: 1
id: process-flow
name: Process Flow
description: >-
  A flow diagram of two to six numbered cards, joined by arrows that draw from each to the next.
version: 1.0.0
engine: motion-canvas
source_entry: source/project.ts
category: explainer
tags: [flowchart, flow, diagram, pipeline, workflow, arrows, boxes, architecture]
best_for:
  - A flowchart of how a system works
  - The path of a request, an order or data through a pipeline
not_for:
  - Branches and decisions
  - Dated events and roadmaps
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
    required: [title, steps]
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
      steps:
        description: The steps, in order.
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
              description: The name of the step, in a word or three.
              type: string
              pattern: \S
              maxLength: 32
            detail:
              description: What happens in it, in one short sentence.
              type: [string, "null"]
              maxLength: 90
      source:
        description: A credit or note at the foot of the frame, shown as written.
        type: string
        maxLength: 120
  examples:
    - title: How a web page reaches you
      subtitle: Four things happen between the click and the first pixel
      steps:
        - { label: Look up, detail: DNS turns the site's name into an address }
        - { label: Connect, detail: Browser and server agree on keys for the session }
        - { label: Request, detail: "The server sends HTML, styles and scripts" }
        - { label: Render, detail: The browser lays out the page and paints it }
      source: Simplified
network: []
license:
  spdx: Apache-2.0
  commercial_use: true
  attribution_required: false
  redistribution_allowed: true
author: { name: html-video }
preview: { poster: preview.png, poster_at: 0.95 }
